//! `arbiter diagram`.

pub(super) mod looks;

use std::path::{Path, PathBuf};

use anyhow::bail;

use super::common::to_stderr;
use super::reading::{Cost, Reading, language};
use super::select::{Select, one_of};
use super::{Common, HELP, Status, format};
use crate::commands::diagram::{Binding, Count, Delivery, Moment, Pick, PictureFormat, Renderer, Target};
use crate::diagram::sheet::Sheet;
use crate::diagram::text::Look;
use crate::diagram::{Paper, Phrase};
use crate::fields::{Scope, Template};
use crate::notation::Language;
use crate::output::{Output, Split};
use crate::pipeline::Progress;
use crate::rules::Color;
use crate::text::counted;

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
    #[arg(long, value_name = "LIST", group = "moment", value_delimiter = ',', allow_hyphen_values = true, value_parser = count)]
    ply: Vec<Count>,
    #[arg(long, group = "moment", help = "Draw a game at each diagram mark: $201, [#], {#} or {Diagram}")]
    marked: bool,
    /// Draw each position at which --where holds
    #[arg(long, group = "moment", requires = "queries", conflicts_with = "invert")]
    matches: bool,
    /// Refuse impossible positions
    #[arg(long)]
    strict: bool,
    /// Diagrams on each page of a worksheet [default: 6]
    #[arg(long, value_name = "N", value_parser = one_of([6usize, 12], |count| if count == 6 { "6" } else { "12" }))]
    per_page: Option<usize>,
    /// The heading of a worksheet
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The paper of a worksheet [default: a4]
    #[arg(long)]
    paper: Option<Paper>,
    /// The language of captions, solutions and a worksheet's words
    #[arg(long, value_name = "LANGUAGE", value_parser = language, default_value = "en")]
    to_language: &'static Language,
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

fn count(text: &str) -> Result<Count, &'static str> {
    let count = text
        .trim()
        .strip_prefix('-')
        .map_or(text.trim().parse().map(Count::FromStart), |back| back.parse().map(Count::FromEnd));
    count.map_err(|_| "write numbers such as 0, 17 or -3")
}

impl Args {
    fn format(&self, look: Look) -> anyhow::Result<PictureFormat> {
        let path = self.output.as_deref();
        let format = format::choose(self.format, path, &[])?;
        if let (None, Some(extension)) = (format, path.and_then(Path::extension)) {
            bail!("diagrams are not written as .{}: use another extension, or name a --format", extension.display());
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

    fn pick(&self, format: PictureFormat, common: &Common) -> Pick {
        let path = self
            .output
            .as_ref()
            .map(|path| Template::new(&path.to_string_lossy(), Scope::Move))
            .filter(Template::varies);
        Pick {
            moment: (self.after_move.clone().or((!self.ply.is_empty()).then(|| Moment::Plies(self.ply.clone()))))
                .or(self.marked.then_some(Moment::Marked))
                .or(self.matches.then_some(Moment::Matches))
                .unwrap_or(Moment::Usual),
            query: None,
            animated: format.is_animated(),
            solved: format.has_pages(),
            bottom: self.looks.bottom(),
            marks: self.looks.marks(),
            annotated: !self.looks.no_annotations,
            caption: self.looks.caption.as_deref().map(|text| Template::new(text, Scope::Move)),
            path,
            language: self.to_language,
            strict: self.strict,
            color: common.colors_messages(),
        }
    }
}

pub(super) fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let look = if args.output.is_some() { Look::Unicode } else { common.look(&Output::stdout()) };
    let (format, style) = (args.format(look)?, args.looks.style()?);
    if style.clear_margin && format.is_animated() {
        bail!("a GIF has no clear margin");
    }
    let mut pick = args.pick(format, common);
    let inputs = args.reading.positions().map_or_else(|| args.reading.files(), |given| Ok(vec![given]))?;
    let mut run = args.reading.run_on(inputs, args.select.selector()?, common, Cost::Heavy)?;
    pick.query = run.selector.matching();
    let mut progress = Progress::new(std::mem::take(&mut run.settings.progress) && args.output.is_some(), None);
    let mut files = run.transaction();
    let target = match pick.path.is_none().then(|| files.open(args.output.as_deref())).transpose()? {
        None => Target::Files(Split::new(&mut files)),
        Some(out) if format.is_binary() && out.is_terminal => bail!("this format is not text: name a file with -o"),
        Some(out) if format.has_pages() => {
            let is_asked = args.per_page.is_some() || args.title.is_some() || args.paper.is_some();
            let title = args.title.unwrap_or(Phrase::Exercises.of(args.to_language).into());
            let mut sheet = Sheet::new(title, args.per_page.unwrap_or(6), &style);
            sheet.paper = args.paper.unwrap_or(Paper::A4);
            sheet.language = args.to_language;
            sheet.is_for_pupils = true;
            Target::Sheet { out, binding: Binding::new(format, sheet), is_asked }
        }
        Some(out) => Target::One(out),
    };
    let mut delivery = Delivery::new(Renderer::new(format, style, args.standalone), target);
    let mut undrawn = 0;
    run.execute(&pick, |part| {
        to_stderr(if common.quiet && part.undrawn == 0 { "" } else { &part.messages });
        undrawn += part.undrawn;
        for picked in part.picked {
            delivery.take(picked)?;
            progress.update(None, delivery.count, "diagrams");
        }
        Ok(())
    })?;
    let (count, missing_letter) = (delivery.count, delivery.missing_letter);
    let out = delivery.finish()?;
    drop(progress);
    if let Some(letter) = missing_letter {
        let advice = "SVG and HTML use the viewer's fonts";
        common.note(&format!("warning: the bundled font lacks `{letter}`, and shows a box; {advice}"));
    }
    let status = run.commit(files, out)?;
    if count == 0 && undrawn == 0 && run.failures == 0 {
        let cause = if args.marked { "no diagram mark was found" } else { "no game or position was selected" };
        common.note(&format!("nothing was drawn: {cause}"));
    } else if count > 0 && pick.path.is_some() && run.failures == 0 {
        common.note(&format!("wrote {}", counted(count, "file")));
    }
    Ok(status.max(Status::invalid_if(undrawn > 0)))
}
