//! A whole run of `tree`.

use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

use super::job::{Gather, Totals, Variations};
use super::screen::Screen;
use super::{gaps, page, rows};
use crate::analysis::tree::book::Book;
use crate::analysis::tree::{self, Moves, Outline, Reach, Table, TableBuilder};
use crate::chess::game::{Game, Layout};
use crate::chess::notation::{fen, write};
use crate::chess::pgn::Key;
use crate::chess::repertoire::Repertoire;
use crate::chess::replay;
use crate::chess::rules::Position;
use crate::commands::copy::within_limits;
use crate::commands::repertoire::is_book;
use crate::commands::run::Run;
use crate::commands::{Report, Selection};
use crate::query::classify::opening;
use crate::run::output::{Output, RowFormat, Sink, TableStyle};
use crate::run::session::{Error, Session};
use crate::sources::input::{self, Input};
use crate::support::text::counted;

pub(crate) const MOST_PLIES: usize = 1000;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Rows(RowFormat),
    Pgn,
    Html,
    /// A Polyglot book.
    Book,
}

pub(crate) struct Options {
    pub format: Format,
    /// Cells of CSV and TSV are written as they are, even if a spreadsheet would run them.
    pub exact: bool,
    /// The root is the position after these moves from this FEN.
    pub from: Option<String>,
    pub play: Option<String>,
    /// The plies that are followed. Without a number, the format decides.
    pub depth: Option<usize>,
    pub min_games: u64,
    /// The variations of all games count, and not only of those without a result.
    pub variations: bool,
}

/// An input whose name ends in `.bin` is a book, which is shown in place of games.
pub(crate) fn tree(session: &Session, selection: &Selection, options: &Options, sink: Sink) -> Result<Report, Error> {
    let root = options.root(&selection.reading.options)?;
    Run::start(session, selection, |mut run| {
        let mut files = run.transaction();
        let mut out = files.open(sink)?;
        if options.format == Format::Book {
            out.refuse_terminal("a book")?;
        }
        let repertoire = run.settings.repertoire.clone();
        let book = book_path(&run)?;
        if !root.variant().is_chess() && (book.is_some() || options.format == Format::Book) {
            return Err(Error::Usage(format!("a book is for chess, and not for {}", root.variant().name())));
        }
        match book {
            Some(_) if repertoire.is_some() => {
                return Err(Error::Usage("a repertoire is compared with games, and this input is a book".into()));
            }
            None if let Some(repertoire) = &repertoire => out = show_gaps(&mut run, options, repertoire, &root, out)?,
            Some(path) if options.format == Format::Book => copy_book(session, options, &path, &root, &mut out)?,
            Some(path) => {
                let book = read_book(&path, (options.depth() == 1).then_some(&root.last))?;
                let name = path.file_name().unwrap_or_default().to_string_lossy().into();
                out =
                    show(&run, options, &Origin { name, is_book: true, totals: Totals::default() }, &book, root, out)?;
            }
            None => {
                let (table, totals) = count(&mut run, options, &root.last)?;
                let origin = Origin { name: counted(totals.games, "game"), is_book: false, totals };
                out = show(&run, options, &origin, &table, root, out)?;
            }
        }
        run.commit(files, [out])
    })
}

impl Options {
    fn depth(&self) -> usize {
        self.depth.unwrap_or(match self.format {
            Format::Rows(_) => 1,
            Format::Pgn | Format::Html => 12,
            Format::Book => 20,
        })
    }

    /// A game that ends at the root.
    fn root(&self, reading: &replay::Options) -> Result<Game<'static>, Error> {
        let mut text = String::new();
        if let Some(fen) = self.from.as_deref().filter(|&fen| fen != "startpos") {
            crate::chess::pgn::write::tag(Key::Fen.name(), fen, &mut text);
        }
        text += "[Result \"*\"]\n*";
        let mut game = replay::read(&text, reading).into_owned();
        if let Some(error) = game.first_error() {
            return Err(Error::Option { name: "from", cause: error.message.clone() });
        }
        match self.play.as_deref().and_then(|moves| replay::play_on(&mut game, moves, reading)) {
            Some(error) => Err(Error::Option { name: "play", cause: error.message }),
            None => Ok(game),
        }
    }
}

fn book_path(run: &Run) -> Result<Option<PathBuf>, Error> {
    let book = run.inputs.iter().find_map(|input| match input {
        Input::File { path, .. } if is_book(path) => Some(path.clone()),
        _ => None,
    });
    match book {
        Some(_) if run.inputs.len() > 1 => Err(Error::Usage("a book is shown by itself, without other inputs".into())),
        Some(_) if !run.selector.is_empty() => Err(Error::Usage("a book has no games to select among".into())),
        _ => Ok(book),
    }
}

fn read_book(path: &Path, only: Option<&Position>) -> Result<Book, Error> {
    let book = input::open_plain(path).and_then(|bytes| Book::read(BufReader::new(bytes), only));
    book.map_err(Error::in_file(path.display()))
}

fn write_book(session: &Session, mut book: Book, source: &str, out: &mut Output) -> Result<(), Error> {
    book.tidy();
    if book.len() == 0 {
        let hint = "a move that always lost weighs nothing";
        return Err(Error::Input(format!("the book would have no move from {source}, so none was written; {hint}")));
    }
    session.remark(&format!("the book has {} from {source}", counted(book.len() as u64, "move")));
    Ok(book.write(out)?)
}

/// Copies a book. Unless a root or a depth is given, the copy also has the entries that no line from the start reaches.
fn copy_book(session: &Session, options: &Options, path: &Path, root: &Game, out: &mut Output) -> Result<(), Error> {
    let whole = read_book(path, None)?.at_least(options.min_games);
    let is_part = options.depth.is_some() || options.play.is_some() || options.from.is_some();
    let copy = if is_part { whole.around(&root.last, options.depth.unwrap_or(MOST_PLIES)) } else { whole };
    write_book(session, copy, &format!("{} {}", path.display(), whereabouts(root)), out)
}

fn count(run: &mut Run, options: &Options, root: &Position) -> Result<(Table, Totals), Error> {
    let variations = match (run.settings.options.main_line, options.variations) {
        (true, _) => Variations::Never,
        (_, true) => Variations::Always,
        _ => Variations::WithoutResult,
    };
    let reach = Reach::new(root, options.depth());
    let job = Gather { reach, players: run.selector.players(), variations, table: TableBuilder::default() };
    let mut totals = Totals::default();
    run.execute(&job, |later| {
        totals.absorb(later);
        Ok(())
    })?;
    if totals.invalid > 0 {
        let games = counted(totals.invalid, "game");
        run.session.remark(&format!("counted {games} only up to an error; `arbiter check` says why"));
    }
    if totals.foreign > 0 {
        let (games, own) = (counted(totals.foreign, "game"), root.variant.name());
        run.session.remark(&format!("left out {games} of other variants than {own}; --variant chooses the tree's"));
    }
    Ok((job.table.finish()?, totals))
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

/// What the moves of a tree come from.
struct Origin {
    name: String,
    is_book: bool,
    totals: Totals,
}

impl Origin {
    fn why_no_moves(&self, options: &Options) -> &'static str {
        match self.totals.games {
            _ if self.is_book => "the book has no move for this position",
            0 => "no game reaches this position",
            _ if options.min_games > 1 => "no move has as many games as --min-games asks",
            _ => "every game that reaches this position ends there",
        }
    }
}

fn show(
    run: &Run,
    options: &Options,
    origin: &Origin,
    moves: &dyn Moves,
    root: Game,
    mut out: Output,
) -> Result<Output, Error> {
    let mut book = Book::default();
    let wanted_book = (options.format == Format::Book).then_some(&mut book);
    let outline = Outline::new(moves, root.last, options.depth(), options.min_games, wanted_book);
    let outline = outline.map_err(|cause| Error::in_file(run.inputs[0].name())(cause))?;
    let title = format!("{} {}", origin.name, whereabouts(&root));
    let is_empty = outline.steps(&root.last).is_empty();
    if is_empty {
        run.session.remark(origin.why_no_moves(options));
    }
    match options.format {
        Format::Pgn => out.write_all(pgn(&outline, root, &title)?.as_bytes())?,
        Format::Html => page::write(&title, &outline, origin.is_book, &mut out)?,
        Format::Book => write_book(run.session, book, &title, &mut out)?,
        Format::Rows(RowFormat::Table) if is_empty && origin.totals.games == 0 => {}
        Format::Rows(RowFormat::Table) => {
            let screen = Screen { color: out.is_colored(), width: out.width(), is_book: origin.is_book };
            screen.write(&title, &outline, &origin.totals.best, &mut out)?;
        }
        Format::Rows(format) => {
            out = rows::write(&outline, origin.is_book, TableStyle { format, exact: options.exact }, out)?
        }
    }
    Ok(out)
}

/// Shows the moves that a repertoire does not answer.
fn show_gaps(
    run: &mut Run,
    options: &Options,
    repertoire: &Repertoire,
    root: &Game,
    mut out: Output,
) -> Result<Output, Error> {
    if matches!(options.format, Format::Html | Format::Book) {
        return Err(Error::Usage(
            "the moves that a repertoire does not answer are a list: write a table or PGN".into(),
        ));
    }
    run.note_repertoire_sides();
    let (mut gaps, games) = gaps::find(run, repertoire, &root.last, options.depth.unwrap_or(MOST_PLIES))?;
    gaps.retain(|gap| gap.step.branch.size() >= options.min_games);
    let mut games = counted(games, "game");
    games.extend((!root.line.is_empty() || !root.has_usual_start()).then(|| format!(" {}", whereabouts(root))));
    if gaps.is_empty() {
        run.session.remark(&format!("no move of an opponent is left without an answer, in {games}"));
    }
    match options.format {
        Format::Rows(RowFormat::Table) if gaps.is_empty() => {}
        Format::Rows(RowFormat::Table) => {
            let screen = Screen { color: out.is_colored(), width: out.width(), is_book: false };
            screen.write_gaps(&format!("Moves without an answer, in {games}"), &gaps, root, &mut out)?;
        }
        Format::Rows(format) => {
            out = rows::write_gaps(gaps.iter().map(gaps::Gap::row), TableStyle { format, exact: options.exact }, out)?;
        }
        Format::Pgn | Format::Html | Format::Book => gaps::write_pgn(&gaps, root, &mut out)?,
    }
    Ok(out)
}

/// The tree as PGN, after the moves of a game that ends at its root.
fn pgn(outline: &Outline, mut game: Game, title: &str) -> io::Result<String> {
    let mut text = String::new();
    tree::graft(outline, &mut game);
    game.set_tag(Key::Event.name(), title);
    game.standardise();
    game.write_pgn(Some(Layout::STANDARD), &mut text);
    within_limits(&game, &text).map_err(|_| {
        io::Error::other("the tree is over the limits of one game; give a lesser --depth or more --min-games")
    })?;
    Ok(text)
}
