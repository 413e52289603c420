//! The rows of the moves of some games.
//!
//! Cells that belong to the game are read once for it. Most of the other usual columns follow from the move alone, and
//! archives repeat few moves many times, so those cells are read once for each different move that a worker meets.

use std::io;
use std::ops::Range;

use foldhash::HashMap;

use crate::chess::game::{Game, Needs, Verdict};
use crate::query::classify::annotation::Annotation;
use crate::query::classify::{Name, tags};
use crate::query::expression::{Context, Expression, Plies, Subject};
use crate::query::fields::Field;
use crate::query::select::Marks;
use crate::run::output::{Batch, Rows, Schema, SharedCells};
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
enum Stretch<'a> {
    /// Cells that the game decides, with its place among [`Table::of_games`].
    OfGame(usize),
    /// Cells that the move alone decides, with its place among [`KnownMoves::cells`].
    OfMove(usize),
    Field(usize, &'a Field),
    Expression(usize, &'a Expression),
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
        Ok((table.rows.finish(table.of_games.iter().chain(&table.known.cells)), left_out))
    }
}

/// The rows of a block's games so far.
struct Table<'a> {
    job: &'a Moves<'a>,
    stretches: Vec<Stretch<'a>>,
    sees_board: bool,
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
        let (mut stretches, mut of_games, mut of_moves) = (Vec::new(), Vec::new(), Vec::new());
        let share = |all: &mut Vec<SharedCells>, columns: Range<usize>| {
            all.push(SharedCells::new(job.schema, columns));
            all.len() - 1
        };
        let mut first = 0;
        for alike in job.columns.chunk_by(are_alike) {
            let columns = first..first + alike.len();
            stretches.push(match alike[0].field() {
                _ if alike[0].is_per_game() => Stretch::OfGame(share(&mut of_games, columns)),
                _ if alike[0].is_told_by_move() => Stretch::OfMove(share(&mut of_moves, columns)),
                Some(field) => Stretch::Field(first, field),
                None => Stretch::Expression(first, &alike[0]),
            });
            first += alike.len();
        }
        if known.numbers.is_empty() {
            known.cells = of_moves;
        }
        let sees_board = job.columns.iter().filter_map(Expression::field).any(Field::sees_board);
        Self { job, stretches, sees_board, of_games, games: 0, known, rows: Rows::new(job.schema, expected_rows) }
    }

    fn add(&mut self, context: &mut Context, plies: &Plies) {
        self.job.read_shared(&mut self.of_games, context, Subject::Game);
        let numbers = self.number_moves(context, plies);
        for (row, ply) in plies.moves().enumerate() {
            context.stand_at_move(ply, self.sees_board);
            for stretch in &self.stretches {
                match *stretch {
                    Stretch::OfGame(place) => self.rows.push_shared(&self.of_games[place], self.games),
                    Stretch::OfMove(place) => self.rows.push_shared(&self.known.cells[place], numbers[row]),
                    Stretch::Field(column, field) => self.rows.push(column, &context.read_here(field)),
                    Stretch::Expression(column, expression) => {
                        self.rows.push(column, &expression.read(context, Subject::Move(ply)));
                        context.stand_at_move(ply, self.sees_board);
                    }
                }
            }
            self.rows.end_row();
        }
        self.games += 1;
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
