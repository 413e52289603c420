//! `arbiter publish`.

use std::io;
use std::path::PathBuf;

use super::choices::{choice, one_of};
use super::common::HELP;
use super::diagram::looks::theme;
use super::format;
use super::ranking::RankingArgs;
use super::reading::{Reading, language};
use super::select::Select;
use crate::chess::notation::{Language, Notation};
use crate::chess::rules::Color;
use crate::commands::publish::{Format, Options};
use crate::commands::{self, Report};
use crate::render::diagram::{Paper, Pieces, Style, Svg, Theme};
use crate::render::publish::{Design, Diagrams, Nesting};
use crate::run::session::{Error, Session};
use crate::support::text::printable;

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter publish games.pgn --title 'Great games' -o games.pdf
  arbiter publish club.pgn --round 3 --standings -o bulletin.pdf
  arbiter publish games.pgn --to-language de -o partien.html")]
#[command(mut_group("RankingArgs", |group| group.requires("standings")))]
pub(super) struct Args {
    /// The format [default: by the extension of -o, or markdown]
    #[arg(long, value_parser = choice::<Format>())]
    format: Option<Format>,
    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The title of the whole
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Start with the results of --round, and the standings and the cross-table after it
    #[arg(long)]
    standings: bool,
    /// Write this language's piece letters and words [default: figurines; in Markdown English letters]
    #[arg(long, value_name = "LANGUAGE", value_parser = language)]
    to_language: Option<&'static Language>,
    /// Write figurines in any case
    #[arg(long, hide_short_help = true)]
    figurines: bool,
    /// Where a game gets diagrams
    #[arg(long, value_name = "WHERE", default_value = "marked", value_parser = choice::<Diagrams>(), hide_short_help = true)]
    diagrams: Diagrams,
    /// Also draw the main line after every N moves
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    every: Option<u32>,
    /// Leave out the graph of a game's evaluations
    #[arg(long, hide_short_help = true)]
    no_graph: bool,
    /// The side at the bottom of the boards [default: a study's own, or white]
    #[arg(long, value_name = "SIDE", value_parser = one_of(Color::BOTH, Color::name))]
    orientation: Option<Color>,
    /// The boards' colours [default: print on paper, and else brown]
    #[arg(long, value_parser = theme(), hide_short_help = true)]
    theme: Option<Theme>,
    /// A folder with the pictures wK.svg to bP.svg
    #[arg(long, value_name = "DIR", hide_short_help = true)]
    pieces: Option<PathBuf>,
    /// The columns of a page, in PDF and LaTeX
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(1..=2))]
    columns: u8,
    /// The size of a page
    #[arg(long, default_value = "a4", value_parser = choice::<Paper>())]
    paper: Paper,
    #[command(flatten)]
    ranking: RankingArgs,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    select: Select,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Report, Error> {
        let format = format::choose(self.format, self.output.as_deref(), &[])?.unwrap_or(Format::Markdown);
        let options = Options {
            format,
            design: self.design(format)?,
            title: self.title.as_deref().map(|title| printable(title).into()),
            ranking: self.standings.then(|| self.ranking.settings()),
        };
        let selection = self.reading.selection(self.select)?;
        commands::publish(session, &selection, &options, format::sink(self.output))
    }

    fn design(&self, format: Format) -> io::Result<Design> {
        let is_printed = !matches!(format, Format::Html | Format::Markdown);
        let language = self.to_language.unwrap_or(Language::ENGLISH);
        let has_figurines = self.figurines || self.to_language.is_none() && format != Format::Markdown;
        let style = Style {
            theme: self.theme.unwrap_or(if is_printed { Theme::PRINT } else { Theme::ALL[0] }),
            turn_marker: is_printed,
            highlights: !is_printed,
            pieces: self.pieces.as_deref().map_or(Ok(Pieces::Own), Pieces::load)?,
            ..Style::default()
        };
        Ok(Design {
            notation: if has_figurines { Notation::Figurine } else { Notation::San(language) },
            language,
            diagrams: self.diagrams,
            every: self.every,
            has_graphs: !self.no_graph,
            bottom: self.orientation,
            nesting: if is_printed { Nesting::Bracketed } else { Nesting::Indented },
            svg: Svg::new(style),
            paper: self.paper,
            columns: self.columns,
        })
    }
}
