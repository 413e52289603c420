//! The rows of the moves of some games.
//!
//! A game is read a column at a time. Cells that belong to the game are read once for it. Most of the other usual
//! columns follow from the move alone, and archives repeat few moves many times, so those cells are read once for each
//! different move that a worker meets.

use std::io;
use std::ops::Range;

use foldhash::HashMap;

use crate::chess::game::{Game, Needs, Verdict};
use crate::chess::rules::Mailbox;
use crate::query::classify::annotation::Annotation;
use crate::query::classify::{Name, tags};
use crate::query::expression::{Context, Expression, Plies, Subject};
use crate::query::fields::Field;
use crate::query::select::Marks;
use crate::query::value::Type;
use crate::query::value_list::ValueList;
use crate::run::output::{Batch, Rows, Schema, SharedCells, Stretch};
use crate::run::pipeline::Job;

/// With more different moves, a worker forgets them all, which bounds their memory.
const MOST_MOVES: usize = 28_000;

pub(super) struct Moves<'a> {
    pub columns: &'a [Expression],
    /// The user has chosen no columns.
    pub has_usual_columns: bool,
    pub schema: &'a Schema,
    /// Only the moves after which a query holds are wanted.
    pub has_query: bool,
    /// If any are named, "us" is one of them, and not the mover.
    pub players: Vec<Name>,
}

/// Where the cells of one or more neighbouring columns come from.
enum CellSource {
    /// Cells that the game decides, with their place among [`Table::of_games`].
    Game(usize),
    /// Cells that the move alone decides, with their place among [`KnownMoves::cells`].
    Move(usize),
    /// A column that is read at each move, with its cells in the game at hand.
    Line(usize, ValueList),
    /// A column of boards in a table that keeps them as numbers, with those of all rows so far.
    Boards(usize, Vec<[u8; 64]>),
}

/// The different moves that a worker has met.
#[derive(Default)]
pub(super) struct KnownMoves {
    /// The number of each different move, by its key.
    numbers: HashMap<u32, u32>,
    cells: Vec<SharedCells>,
}

impl Job for Moves<'_> {
    type State = KnownMoves;
    /// The rows, and the games that were left out.
    type Part = (Batch, u64);

    /// The rows of a game take ten kilobytes.
    const BLOCK_GAMES: usize = 224;

    fn needs(&self) -> Needs {
        Needs::MOVES | self.columns.iter().map(Expression::needs).collect()
    }

    fn fields(&self) -> Vec<&Field> {
        self.columns.iter().flat_map(Expression::fields).collect()
    }

    fn annotations(&self) -> Vec<Annotation> {
        self.fields().into_iter().filter(|_| !self.has_usual_columns).filter_map(Field::annotation).collect()
    }

    fn work(&self, known: &mut KnownMoves, games: &mut [Game], marks: Marks) -> io::Result<Self::Part> {
        if known.numbers.len() > MOST_MOVES {
            *known = KnownMoves::default();
        }
        let expected = if self.has_query { 0 } else { games.iter().map(|game| game.line.len()).sum() };
        let mut table = Table::new(self, known, expected);
        for (game, mark) in games.iter().zip(marks.iter()).filter(|(game, _)| game.verdict == Verdict::Valid) {
            let mut context = Context::new(game);
            context.protagonist = tags::side_of(game.header(), &self.players);
            table.add(&mut context, &mark.matching_plies(game));
        }
        let left_out = games.len() as u64 - u64::from(table.games);
        Ok((table.finish(), left_out))
    }
}

/// The rows of a block's games so far.
struct Table<'a> {
    job: &'a Moves<'a>,
    sources: Vec<CellSource>,
    /// The moves of the game at hand that get a row.
    subjects: Vec<Subject>,
    of_games: Vec<SharedCells>,
    games: u32,
    known: &'a mut KnownMoves,
    rows: Rows<'a>,
}

impl<'a> Table<'a> {
    fn new(job: &'a Moves, known: &'a mut KnownMoves, expected_rows: usize) -> Self {
        let are_alike = |left: &Expression, right: &Expression| {
            left.is_per_game() && right.is_per_game() || left.is_told_by_move() && right.is_told_by_move()
        };
        let (mut sources, mut of_games, mut of_moves) = (Vec::new(), Vec::new(), Vec::new());
        let share = |all: &mut Vec<SharedCells>, columns: Range<usize>| {
            all.push(SharedCells::new(job.schema, columns));
            all.len() - 1
        };
        let mut first = 0;
        for alike in job.columns.chunk_by(are_alike) {
            let columns = first..first + alike.len();
            // A lone number is read sooner than it is looked up.
            let is_worth_sharing = alike.len() > 1 || alike[0].kind == Type::Text;
            sources.push(match alike[0].field() {
                _ if alike[0].is_per_game() => CellSource::Game(share(&mut of_games, columns)),
                _ if alike[0].is_told_by_move() && is_worth_sharing => CellSource::Move(share(&mut of_moves, columns)),
                Some(field) if field.is_board() && job.schema.is_binary() => {
                    CellSource::Boards(first, Vec::with_capacity(expected_rows + 1))
                }
                _ => CellSource::Line(first, ValueList::default()),
            });
            first += alike.len();
        }
        if known.numbers.is_empty() {
            known.cells = of_moves;
        }
        let rows = Rows::new(job.schema, expected_rows);
        Self { job, sources, subjects: Vec::new(), of_games, games: 0, known, rows }
    }

    fn add(&mut self, context: &mut Context, plies: &Plies) {
        self.job.read_shared(&mut self.of_games, context, Subject::Game);
        let numbers = self.number_moves(context, plies);
        self.read_lines(context, plies);
        let stretches = self.sources.iter().filter_map(|source| match source {
            CellSource::Game(place) => Some(Stretch::Same(&self.of_games[*place], self.games)),
            CellSource::Move(place) => Some(Stretch::Shared(&self.known.cells[*place], &numbers)),
            CellSource::Line(column, cells) => Some(Stretch::Values(*column, cells)),
            CellSource::Boards(..) => None,
        });
        self.rows.extend(self.subjects.len(), &Vec::from_iter(stretches));
        self.games += 1;
    }

    fn finish(mut self) -> Batch {
        for source in self.sources {
            if let CellSource::Boards(column, boards) = source {
                self.rows.set_boards(column, boards);
            }
        }
        self.rows.finish(self.of_games.iter().chain(&self.known.cells))
    }

    /// Reads the cells that no rows share.
    fn read_lines(&mut self, context: &mut Context, plies: &Plies) {
        self.subjects.clear();
        let positions = context.game.line.len() + 1;
        let is_whole = plies.len() as usize == positions;
        if is_whole {
            self.subjects.extend((1..positions).map(Subject::Move));
        } else {
            self.subjects.extend(plies.moves().map(Subject::Move));
        }
        for source in &mut self.sources {
            match source {
                CellSource::Line(column, cells) => {
                    cells.clear();
                    self.job.columns[*column].read_each(context, &self.subjects, cells);
                }
                CellSource::Boards(_, boards) => {
                    let before_moves = context.game.boards::<Mailbox>().map(|board| board.0);
                    if is_whole {
                        boards.extend(before_moves);
                        boards.pop();
                    } else {
                        boards.extend(before_moves.zip(1..).filter(|&(_, ply)| plies.has(ply)).map(|(board, _)| board));
                    }
                }
                CellSource::Game(_) | CellSource::Move(_) => {}
            }
        }
    }

    /// The number of the move that led to each of some plies. A move that is new gets its cells.
    fn number_moves(&mut self, context: &mut Context, plies: &Plies) -> Vec<u32> {
        let KnownMoves { numbers, cells } = &mut *self.known;
        if cells.is_empty() {
            return Vec::new();
        }
        let keys: Vec<u32> = context.at.move_keys().collect();
        let number_of = |ply: usize| {
            let next = numbers.len() as u32;
            *numbers.entry(keys[ply - 1]).or_insert_with(|| {
                self.job.read_shared(cells, context, Subject::Move(ply));
                next
            })
        };
        let mut found = Vec::with_capacity(keys.len());
        found.extend(plies.moves().map(number_of));
        found
    }
}

impl Moves<'_> {
    /// Adds a set of cells to each of some stretches.
    fn read_shared(&self, stretches: &mut [SharedCells], context: &mut Context, subject: Subject) {
        for shared in stretches {
            for column in shared.columns() {
                shared.push(self.schema, column, &self.columns[column].read(context, subject));
            }
        }
    }
}
