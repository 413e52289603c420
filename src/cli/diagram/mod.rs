//! `arbiter diagram`.

mod desk;
mod looks;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::bail;
use desk::Desk;

use super::common::to_stderr;
use super::reading::{Cost, Reading};
use super::select::{Select, one_of};
use super::{Common, HELP, Status, format};
use crate::diagram::sheet::Sheet;
use crate::diagram::text::Look;
use crate::diagram::{Svg, latex};
use crate::fields::{Scope, Template};
use crate::jobs::diagram::{self, Moment, Pick, Picked, Press};
use crate::output::{Output, Split};
use crate::pipeline::Progress;
use crate::rules::Color;
use crate::text::counted;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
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

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter diagram '6k1/5ppp/8/8/8/8/8/R3K3 w' --arrow a1a8 -o mate.svg
  arbiter diagram games.pgn --game 1 --move 4b -o position.png
  arbiter diagram puzzles.csv --limit 12 --theme print -o sheet.pdf")]
#[command(mut_arg("paths", |arg| arg.help("A FEN, quoted or not; startpos; or files of games or positions")))]
pub(super) struct Args {
    /// The format [default: by the extension of -o, or terminal]
    #[arg(long)]
    format: Option<Format>,
    /// Write to this file. With n, a field or a tag in braces: a file for each diagram
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Draw a game after this move, such as 23 or 23b [default: at its end]
    #[arg(long = "move", value_name = "MOVE", value_parser = numbered_move, group = "moment")]
    after_move: Option<Moment>,
    /// Draw a game after N half-moves; 0 is its start
    #[arg(long, value_name = "N", group = "moment")]
    ply: Option<usize>,
    #[arg(long, group = "moment", help = "Draw a game at each diagram mark: $201, [#], {#} or {Diagram}")]
    marked: bool,
    /// Refuse impossible positions
    #[arg(long)]
    strict: bool,
    /// Diagrams on each page of a worksheet [default: 6]
    #[arg(long, value_name = "N", value_parser = one_of([6usize, 12], |count| if count == 6 { "6" } else { "12" }))]
    per_page: Option<usize>,
    /// The heading of a worksheet
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Milliseconds for each position of a GIF
    #[arg(long, value_name = "MS", default_value_t = 800, value_parser = clap::value_parser!(u16).range(20..))]
    delay: u16,
    /// Write LaTeX as a whole document
    #[arg(long)]
    standalone: bool,
    #[command(flatten)]
    looks: looks::Looks,
    #[command(flatten)]
    reading: Reading,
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

impl Args {
    fn format(&self, look: Look) -> anyhow::Result<diagram::Format> {
        let path = self.output.as_deref();
        let format = self.format.or_else(|| format::by_extension(path));
        if let (None, Some(extension)) = (format, path.and_then(Path::extension)) {
            bail!("diagrams are not written as .{}: use another extension, or name a --format", extension.display());
        }
        Ok(match format.unwrap_or(Format::Terminal) {
            Format::Terminal => diagram::Format::Text(look),
            Format::Unicode => diagram::Format::Text(Look::Unicode),
            Format::Ascii => diagram::Format::Text(Look::Ascii),
            Format::Svg => diagram::Format::Svg,
            #[cfg(feature = "raster")]
            Format::Png => diagram::Format::Png,
            #[cfg(feature = "raster")]
            Format::Gif => diagram::Format::Gif(self.delay / 10),
            #[cfg(feature = "pdf")]
            Format::Pdf => diagram::Format::Pdf,
            Format::Html => diagram::Format::Html,
            Format::Latex => diagram::Format::Latex,
            Format::Description => diagram::Format::Description,
        })
    }

    fn pick(&self, format: diagram::Format, common: &Common) -> Pick {
        let path = self
            .output
            .as_ref()
            .map(|path| Template::new(&path.to_string_lossy(), Scope::Move))
            .filter(Template::varies);
        Pick {
            moment: self.after_move.or(self.ply.map(Moment::Ply)).unwrap_or(if self.marked {
                Moment::Marked
            } else {
                Moment::Usual
            }),
            animated: format.is_animated(),
            bottom: self.looks.bottom(),
            marks: self.looks.marks(),
            annotated: !self.looks.no_annotations,
            caption: self.looks.caption.as_deref().map(|text| Template::new(text, Scope::Move)),
            path,
            strict: self.strict,
            color: common.colors_messages(),
        }
    }
}

pub(super) fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let look = if args.output.is_some() { Look::Unicode } else { common.look(&Output::stdout()) };
    let (format, svg) = (args.format(look)?, Svg::new(args.looks.style()?));
    let pick = args.pick(format, common);
    let inputs = args.reading.positions().map_or_else(|| args.reading.files(), |given| Ok(vec![given]))?;
    let mut run = args.reading.run_on(inputs, args.select.selector(), common, Cost::Heavy)?;
    let (paths, progress) =
        (run.paths(), Progress::new(std::mem::take(&mut run.settings.progress) && args.output.is_some(), None));
    let out = pick.path.is_none().then(|| run.output(args.output.as_deref())).transpose()?;
    if format.is_binary() && out.as_ref().is_some_and(|out| out.is_terminal) {
        bail!("this format is not text: name a file with -o");
    }
    let wrap =
        if args.standalone && format == diagram::Format::Latex { [latex::OPENING, latex::CLOSING] } else { ["", ""] };
    let mut desk = Desk {
        format,
        press: Press::new(format, &svg),
        wrap,
        common,
        progress,
        out,
        files: Split::new(&paths),
        held: Vec::new(),
        count: 0,
        warned: false,
    };
    let mut undrawn = 0;
    run.execute(&pick, |part| {
        to_stderr(if common.quiet && part.undrawn == 0 { "" } else { &part.messages });
        undrawn += part.undrawn;
        desk.take(part.picked)
    })?;
    let Desk { press, out, files, held, count, progress, .. } = desk;
    drop(progress);
    if count == 0 && undrawn == 0 && run.failures == 0 {
        common.note(if args.marked {
            "nothing was drawn: no diagram mark was found"
        } else {
            "nothing was drawn: no game or position was selected"
        });
    }
    match out.filter(|_| count > 0) {
        Some(mut out) => {
            let is_sheet = format == diagram::Format::Html
                || format.has_pages() && (held.len() > 1 || args.per_page.is_some() || args.title.is_some());
            let sheet = || Sheet {
                title: args.title.unwrap_or("Exercises".into()),
                per_page: args.per_page.unwrap_or(6),
                exercises: held.iter().map(Picked::exercise).collect(),
            };
            out.write_all(&match &held[..] {
                [] => wrap[1].into(),
                _ if is_sheet => press.bind(&sheet())?,
                [only, ..] => press.print(only)?,
            })?;
            run.commit(out)?;
        }
        None if count > 0 => common.note(&format!("wrote {}", counted(run.commit_all(files)?, "file"))),
        None => {}
    }
    Ok(run.status().max(Status::invalid_if(undrawn > 0)))
}
