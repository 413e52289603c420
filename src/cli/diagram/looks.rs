//! The options of `diagram` that say how a board looks.

use std::path::PathBuf;

use clap::builder::TypedValueParser;

use crate::cli::choices::{choice, one_of};
use crate::commands::diagram::Bottom;
use crate::render::diagram::{Mark, Pieces, Rgb, SIZES, Style, Theme};

#[derive(clap::Args)]
#[command(next_help_heading = "Looks")]
pub(super) struct Looks {
    /// The side at the bottom; turn is the side to move [default: a study's own, a puzzle's solver, or white]
    #[arg(long, value_name = "SIDE", value_parser = choice::<Bottom>())]
    pub orientation: Option<Bottom>,
    /// The width in pixels
    #[arg(long, value_name = "N", default_value_t = 400)]
    #[arg(value_parser = clap::value_parser!(u32).range(i64::from(*SIZES.start())..=i64::from(*SIZES.end())))]
    size: u32,
    /// The colours; print is hatched black and white
    #[arg(long, default_value = "brown", value_parser = theme())]
    theme: Theme,
    /// The colour of the light squares, such as '#eed9b6'
    #[arg(long, value_name = "RGB", hide_short_help = true)]
    light: Option<Rgb>,
    /// The colour of the dark squares
    #[arg(long, value_name = "RGB", hide_short_help = true)]
    dark: Option<Rgb>,
    /// A folder with the pictures wK.svg to bP.svg
    #[arg(long, value_name = "DIR", hide_short_help = true)]
    pieces: Option<PathBuf>,
    /// Leave out the letters and numbers around the board
    #[arg(long, hide_short_help = true)]
    no_coordinates: bool,
    /// Put the letters and numbers inside the outer squares
    #[arg(long, conflicts_with = "no_coordinates", hide_short_help = true)]
    inner_coordinates: bool,
    /// Leave at least this many pixels around the board, up to a quarter of its width
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true, hide_short_help = true)]
    margin: u32,
    /// Leave what is around the board transparent, in SVG and PNG
    #[arg(long, visible_alias = "transparent", hide_short_help = true)]
    clear_margin: bool,
    /// Show whose move it is
    #[arg(long, hide_short_help = true)]
    turn_marker: bool,
    /// Do not highlight the last move and a check
    #[arg(long, hide_short_help = true)]
    no_highlights: bool,
    /// Leave out the arrows and marks in a game's comments
    #[arg(long, hide_short_help = true)]
    pub no_annotations: bool,
    /// Draw arrows, such as g1f3 or g1f3:red
    #[arg(long, value_name = "SQUARES", value_delimiter = ',')]
    arrow: Vec<Mark>,
    /// Mark squares, such as e4 or e4:blue
    #[arg(long, value_name = "SQUARE", value_delimiter = ',', hide_short_help = true)]
    mark: Vec<Mark>,
    /// Text under the board; names in braces are filled in as for -o
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub caption: Option<String>,
}

pub(in crate::cli) fn theme() -> impl TypedValueParser<Value = Theme> {
    one_of([0, 1, 2, 3], |index| Theme::NAMES[index]).map(|index| Theme::ALL[index])
}

impl Looks {
    pub fn style(&self) -> std::io::Result<Style> {
        let (light, dark) = (self.light.unwrap_or(self.theme.light), self.dark.unwrap_or(self.theme.dark));
        Ok(Style {
            theme: Theme { light, dark, hatched: self.theme.hatched && self.dark.is_none() },
            size: self.size,
            coordinates: !self.no_coordinates,
            inner_coordinates: self.inner_coordinates,
            least_margin: self.margin,
            clear_margin: self.clear_margin,
            turn_marker: self.turn_marker,
            highlights: !self.no_highlights,
            pieces: self.pieces.as_deref().map_or(Ok(Pieces::Own), Pieces::load)?,
        })
    }

    pub fn marks(&self) -> Vec<Mark> {
        [&self.mark[..], &self.arrow].concat()
    }
}
