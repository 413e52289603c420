//! `arbiter tree`.

use std::io::{BufReader, Write};
use std::path::Path;

use anyhow::{Context, bail};

use super::common::screen;
use super::format::{self, RowOutput};
use super::reading::Reading;
use super::run::Run;
use super::select::Select;
use super::{Common, HELP, Status};
use crate::classify::opening;
use crate::commands::tree::screen::Screen;
use crate::commands::tree::{Gather, Totals, Variations, page, pgn, rows};
use crate::game::Game;
use crate::input::{self, Input};
use crate::notation::{fen, write};
use crate::output::Output;
use crate::pgn::Key;
use crate::replay::{self, Options};
use crate::rules::Position;
use crate::text::counted;
use crate::tree::book::Book;
use crate::tree::{Moves, Outline, Reach, Table};

const MOST_PLIES: usize = 1000;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Document {
    Pgn,
    #[value(alias = "htm")]
    Html,
    /// A Polyglot book
    #[value(alias = "polyglot")]
    Bin,
}

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter tree games.pgn --play 'e4 e5' --player Morphy
  arbiter tree month.pgn.zst --depth 8 --min-games 2 -o openings.html
  arbiter tree month.pgn.zst --depth 20 -o book.bin")]
#[command(mut_arg("paths", |arg| arg.help("Files or folders of games, - for standard input, or one Polyglot book (.bin)")))]
pub(super) struct Args {
    /// Start after these moves
    #[arg(long, value_name = "MOVES")]
    play: Option<String>,
    /// Start at this position
    #[arg(long, value_name = "FEN")]
    from: Option<String>,
    /// Follow the moves for so many plies [default: 1; 12 for PGN and HTML; 20 for a book of games]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MOST_PLIES as i64))]
    depth: Option<u16>,
    /// Leave out moves of fewer games, or in a book of less weight
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    min_games: u64,
    /// Follow the variations of all games, and not only of those without a result
    #[arg(long, conflicts_with = "main_line")]
    variations: bool,
    #[command(flatten)]
    rows: RowOutput<Document>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    select: Select,
}

/// A game that ends at the root.
fn root(from: Option<&str>, play: Option<&str>, options: &Options) -> anyhow::Result<Game<'static>> {
    let mut text = String::new();
    if let Some(fen) = from.filter(|&fen| fen != "startpos") {
        crate::pgn::write::tag(Key::Fen.name(), fen, &mut text);
    }
    text += "[Result \"*\"]\n*";
    let mut game = replay::read(&text, options).into_owned();
    if let Some(error) = game.first_error() {
        bail!("--from: {}", error.message);
    }
    if let Some(error) = play.and_then(|moves| replay::play_on(&mut game, moves, options)) {
        bail!("--play: {}", error.message);
    }
    Ok(game)
}

fn book_path<'a>(run: &'a Run) -> anyhow::Result<Option<&'a Path>> {
    let path = |input: &'a Input| if let Input::File { path, .. } = input { Some(path.as_path()) } else { None };
    let book =
        run.inputs.iter().filter_map(path).find(|&path| format::extension(Some(path)).is_some_and(|it| it == "bin"));
    match book {
        Some(_) if run.inputs.len() > 1 => bail!("a book is shown by itself, without other inputs"),
        Some(_) if !run.selector.is_empty() => bail!("a book has no games to select among"),
        _ => Ok(book),
    }
}

fn read_book(path: &Path, only: Option<&Position>) -> anyhow::Result<Book> {
    let book = input::open_plain(path).and_then(|bytes| Book::read(BufReader::new(bytes), only));
    book.with_context(|| path.display().to_string())
}

fn write_book(mut book: Book, source: &str, mut out: Output, common: &Common) -> anyhow::Result<Output> {
    book.tidy();
    if book.len() == 0 {
        bail!("the book would have no move from {source}, so none was written; a move that always lost weighs nothing");
    }
    common.note(&format!("the book has {} from {source}", counted(book.len() as u64, "move")));
    book.write(&mut out)?;
    Ok(out)
}

fn count(run: &mut Run, root: &Position, depth: usize, variations: Variations) -> anyhow::Result<(Table, Totals)> {
    let (job, mut table, mut totals) = (
        Gather { reach: Reach::new(root, depth), players: run.selector.players(), variations },
        Table::default(),
        Totals::default(),
    );
    run.execute(&job, |(moves, later)| {
        totals.absorb(later);
        moves.into_iter().try_for_each(|played| table.add(played))
    })?;
    if totals.invalid > 0 {
        run.common.note(&format!(
            "counted {} only up to an error; `arbiter check` says why",
            counted(totals.invalid, "game")
        ));
    }
    Ok((table, totals))
}

/// `after 1. e4 c5 (Sicilian Defense)`.
fn whereabouts(root: &Game) -> String {
    let place = match (root.has_usual_start(), root.line.is_empty()) {
        (true, true) => "at the start".into(),
        (true, false) => format!("after {}", write::line(&root.start, root.moves())),
        (false, _) => format!("at {}", fen::to_string(&root.last)),
    };
    place + &opening::of(root).map(|opening| format!(" ({})", opening.name)).unwrap_or_default()
}

pub(super) fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let mut run = args.reading.run(args.select.selector()?, common)?;
    let (root, document) =
        (root(args.from.as_deref(), args.play.as_deref(), &run.settings.options)?, args.rows.further()?);
    let depth =
        args.depth.unwrap_or(document.map_or(1, |document| if document == Document::Bin { 20 } else { 12 })).into();
    let mut files = run.transaction();
    let out = files.open(args.rows.output.as_deref())?;
    if document == Some(Document::Bin) && out.is_terminal {
        bail!("a book is not text: name a file with -o");
    }
    let book = book_path(&run)?.map(Path::to_path_buf);
    if let Some(path) = book.as_deref().filter(|_| document == Some(Document::Bin)) {
        let whole = read_book(path, None)?.at_least(args.min_games);
        let is_part = args.depth.is_some() || args.play.is_some() || args.from.is_some();
        let depth = args.depth.map_or(MOST_PLIES, usize::from);
        let copy = if is_part { whole.around(&root.last, depth) } else { whole };
        let out = write_book(copy, &format!("{} {}", path.display(), whereabouts(&root)), out, common)?;
        return Ok(run.commit(files, [out])?);
    }
    let (moves, totals): (Box<dyn Moves>, _) = match &book {
        Some(path) => (Box::new(read_book(path, (depth == 1).then_some(&root.last))?), Totals::default()),
        None => {
            let variations = match (run.settings.options.main_line, args.variations) {
                (true, _) => Variations::Never,
                (_, true) => Variations::Always,
                _ => Variations::WithoutResult,
            };
            let (table, totals) = count(&mut run, &root.last, depth, variations)?;
            (Box::new(table), totals)
        }
    };
    let mut written = Book::default();
    let outline = Outline::new(&*moves, root.last, depth, args.min_games, |position, branches| {
        if document == Some(Document::Bin) {
            written.add(position, branches);
        }
    })
    .map_err(|cause| anyhow::anyhow!("{}: {cause}", run.inputs[0].name()))?;
    let source = book
        .as_deref()
        .and_then(Path::file_name)
        .map_or(counted(totals.games, "game"), |name| name.to_string_lossy().into());
    let view = View { title: format!("{source} {}", whereabouts(&root)), is_book: book.is_some(), totals, outline };
    if view.outline.steps(&root.last).is_empty() {
        common.note(match view.totals.games {
            _ if view.is_book => "the book has no move for this position",
            0 => "no game reaches this position",
            _ if args.min_games > 1 => "no move has as many games as --min-games asks",
            _ => "every game that reaches this position ends there",
        });
    }
    let out = view.write(&args.rows, root, written, out, common)?;
    Ok(run.commit(files, [out])?)
}

struct View<'a> {
    title: String,
    is_book: bool,
    totals: Totals,
    outline: Outline<'a>,
}

impl View<'_> {
    fn write(
        &self,
        format: &RowOutput<Document>,
        root: Game,
        book: Book,
        mut out: Output,
        common: &Common,
    ) -> anyhow::Result<Output> {
        match format.further()? {
            Some(Document::Pgn) => out.write_all(pgn(&self.outline, root, &self.title)?.as_bytes())?,
            Some(Document::Html) => page::write(&self.title, &self.outline, self.is_book, &mut out)?,
            Some(Document::Bin) => out = write_book(book, &self.title, out, common)?,
            None if !format.is_for_people() => {
                let shape = format.shape(rows::columns(self.is_book))?;
                let mut table = format::table(&shape, out)?;
                rows::write(&self.outline, &shape, &mut table)?;
                out = table.finish()?;
            }
            None if self.totals.games == 0 && self.outline.steps(&root.last).is_empty() => {}
            None => {
                let screen = Screen {
                    color: common.colors(&out),
                    width: screen(&out).map(|(width, _)| width),
                    is_book: self.is_book,
                };
                screen.write(&self.title, &self.outline, &self.totals.best, &mut out)?;
            }
        }
        Ok(out)
    }
}
