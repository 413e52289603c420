//! `arbiter diagram`.

pub(super) mod looks;

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use clap::builder::PossibleValue;

use super::choices::{Choice, choice, one_of};
use super::common::HELP;
use super::format::{self, Stdout};
use super::reading::{Reading, language};
use super::select::Select;
use crate::chess::notation::Language;
use crate::chess::rules::Color;
use crate::commands::diagram::{Count, Moment, Options, PictureFormat, Worksheet};
use crate::commands::{self, Report};
use crate::render::diagram::Paper;
use crate::render::diagram::text::Look;
use crate::run::output::Sink;
use crate::run::session::{Error, Session};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum DiagramFormat {
    #[value(alias = "txt", alias = "text")]
    Terminal,
    Unicode,
    Ascii,
    Svg,
    #[cfg(feature = "raster")]
    Png,
    #[cfg(feature = "raster")]
    Gif,
    #[cfg(feature = "pdf")]
    Pdf,
    #[value(alias = "htm")]
    Html,
    #[value(alias = "tex")]
    Latex,
    #[value(alias = "words")]
    Description,
}

impl Choice for DiagramFormat {
    fn all() -> Vec<(Self, PossibleValue)> {
        Self::value_variants().iter().filter_map(|&format| Some((format, format.to_possible_value()?))).collect()
    }
}

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter diagram '6k1/5ppp/8/8/8/8/8/R3K3 w' --arrow a1a8 -o mate.svg
  arbiter diagram games.pgn --game 1 --move 4b -o position.png
  arbiter diagram puzzles.csv --limit 12 --theme print -o sheet.pdf")]
#[command(mut_arg("paths", |arg| arg.help("A FEN, quoted or not; startpos; or files of games or positions")))]
pub(super) struct Args {
    /// The format [default: by the extension of -o, or terminal]
    #[arg(long)]
    format: Option<DiagramFormat>,
    /// Write to this file. With n, a field or a tag in braces: a file for each diagram
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Draw a game after this move, such as 23 or 23b [default: at its end]
    #[arg(long = "move", value_name = "MOVE", value_parser = numbered_move, group = "moment")]
    after_move: Option<Moment>,
    /// Draw a game after each of these numbers of half-moves; 0 is its start, and -3 is three before its end
    #[arg(long, value_name = "LIST", group = "moment", value_delimiter = ',', allow_hyphen_values = true, value_parser = count, hide_short_help = true)]
    ply: Vec<Count>,
    #[arg(long, group = "moment", help = "Draw a game at each diagram mark: $201, [#], {#} or {Diagram}")]
    marked: bool,
    /// Draw each position at which --where holds
    #[arg(long, group = "moment", requires = "queries", conflicts_with = "invert", hide_short_help = true)]
    matches: bool,
    /// Play these moves first, such as 'e4 e5 Nf3'
    #[arg(long, value_name = "MOVES", group = "moment")]
    play: Option<String>,
    /// Refuse impossible positions
    #[arg(long, hide_short_help = true)]
    strict: bool,
    /// Diagrams on each page of a worksheet [default: 6]
    #[arg(long, value_name = "N", value_parser = one_of([6usize, 12], |count| if count == 6 { "6" } else { "12" }), hide_short_help = true)]
    per_page: Option<usize>,
    /// The heading of a worksheet
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The paper of a worksheet [default: a4]
    #[arg(long, value_parser = choice::<Paper>(), hide_short_help = true)]
    paper: Option<Paper>,
    /// The language of captions, solutions and a worksheet's words
    #[arg(long, value_name = "LANGUAGE", value_parser = language, default_value = "en", hide_short_help = true)]
    to_language: &'static Language,
    /// Milliseconds for each position of a GIF
    #[arg(long, value_name = "MS", default_value_t = 800, value_parser = clap::value_parser!(u16).range(20..), hide_short_help = true)]
    delay: u16,
    /// Write LaTeX as a whole document
    #[arg(long, hide_short_help = true)]
    standalone: bool,
    #[command(flatten)]
    looks: looks::Looks,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    select: Select,
}

fn numbered_move(text: &str) -> Result<Moment, &'static str> {
    let (digits, side) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let side = match side {
        "" | "w" | "W" | "." => Some(Color::White),
        "b" | "B" | "..." | "…" => Some(Color::Black),
        _ => None,
    };
    digits
        .parse()
        .ok()
        .zip(side)
        .map(|(number, side)| Moment::Move(number, side))
        .ok_or("write 23 or 23w for White's move, and 23b for Black's")
}

fn count(text: &str) -> Result<Count, &'static str> {
    let count = text
        .trim()
        .strip_prefix('-')
        .map_or(text.trim().parse().map(Count::FromStart), |back| back.parse().map(Count::FromEnd));
    count.map_err(|_| "write numbers such as 0, 17 or -3")
}

impl Args {
    fn format(&self, look: Look) -> Result<PictureFormat, Error> {
        let path = self.output.as_deref();
        let format = format::choose(self.format, path, &[])?;
        if let (None, Some(extension)) = (format, path.and_then(Path::extension)) {
            let advice = "use another extension, or name a --format";
            return Err(Error::Usage(format!("diagrams are not written as .{}: {advice}", extension.display())));
        }
        Ok(match format.unwrap_or(DiagramFormat::Terminal) {
            DiagramFormat::Terminal => PictureFormat::Text(look),
            DiagramFormat::Unicode => PictureFormat::Text(Look::Unicode),
            DiagramFormat::Ascii => PictureFormat::Text(Look::Ascii),
            DiagramFormat::Svg => PictureFormat::Svg,
            #[cfg(feature = "raster")]
            DiagramFormat::Png => PictureFormat::Png,
            #[cfg(feature = "raster")]
            DiagramFormat::Gif => PictureFormat::Gif(self.delay / 10),
            #[cfg(feature = "pdf")]
            DiagramFormat::Pdf => PictureFormat::Pdf,
            DiagramFormat::Html => PictureFormat::Html,
            DiagramFormat::Latex => PictureFormat::Latex,
            DiagramFormat::Description => PictureFormat::Description,
        })
    }

    fn moment(&self) -> Moment {
        match &self.after_move {
            Some(moment) => moment.clone(),
            None if !self.ply.is_empty() => Moment::Plies(self.ply.clone()),
            None if self.marked => Moment::Marked,
            None if self.matches => Moment::Matches,
            None => Moment::Usual,
        }
    }

    pub fn run(self, session: &Session, stdout: Stdout) -> Result<Report, Error> {
        let sink = stdout.or_file(self.output.clone());
        let look = match &sink {
            Sink::Stream(stream) => session.terminal.look(stream.is_terminal),
            Sink::File(_) => Look::Unicode,
        };
        let options = Options {
            format: self.format(look)?,
            style: self.looks.style()?,
            moment: self.moment(),
            play: self.play,
            bottom: self.looks.orientation,
            marks: self.looks.marks(),
            annotated: !self.looks.no_annotations,
            caption: self.looks.caption,
            language: self.to_language,
            strict: self.strict,
            standalone: self.standalone,
            worksheet: Worksheet { per_page: self.per_page, title: self.title, paper: self.paper },
        };
        let selection = self.reading.selection_of(self.reading.positions_or_files()?, self.select)?;
        commands::diagram(session, &selection, &options, sink)
    }
}
