//! `games` and `moves`: a row for each game, or for each half-move of each valid game's main line.

use std::io;

use crate::expression::{Expression, Query, Scene, Subject};
use crate::fields::{At, Field};
use crate::game::{Game, Needs, Verdict};
use crate::output::{Rows, Shape};
use crate::pipeline::Job;

pub(crate) struct Games<'a> {
    pub columns: &'a [Expression],
    pub shape: &'a Shape,
}

impl Job for Games<'_> {
    type State = ();
    type Part = Rows;

    fn needs(&self) -> Needs {
        self.columns.iter().map(Expression::needs).collect()
    }

    fn fields(&self) -> Vec<&Field> {
        self.columns.iter().flat_map(Expression::fields).collect()
    }

    fn work(&self, (): &mut (), games: &mut [Game]) -> io::Result<Rows> {
        let mut rows = self.shape.rows();
        for game in games {
            let mut scene = Scene::new(game);
            for column in self.columns {
                self.shape.push(&mut rows, &column.read(&mut scene, Subject::Game));
            }
        }
        Ok(rows)
    }
}

pub(crate) struct Moves<'a> {
    pub columns: &'a [Expression],
    pub shape: &'a Shape,
    /// Only the moves after which it holds are wanted.
    pub query: Option<Query>,
}

impl Job for Moves<'_> {
    type State = ();
    /// The rows, and the games that were left out.
    type Part = (Rows, u64);

    fn needs(&self) -> Needs {
        Needs::MOVES | self.columns.iter().map(Expression::needs).collect()
    }

    fn fields(&self) -> Vec<&Field> {
        self.columns.iter().flat_map(Expression::fields).collect()
    }

    fn work(&self, (): &mut (), games: &mut [Game]) -> io::Result<Self::Part> {
        /// A guess that spares the rows most of their growing.
        const CELL_BYTES: usize = 9;
        let (mut rows, mut left_out) = (self.shape.rows(), 0);
        if !self.shape.is_binary() && self.query.is_none() {
            rows.text.reserve(games.iter().map(|game| game.line.len() * self.columns.len() * CELL_BYTES).sum());
        }
        for game in games {
            if game.verdict == Verdict::Valid {
                self.push_moves(&mut Scene::new(game), &mut rows);
            } else {
                left_out += 1;
            }
        }
        Ok((rows, left_out))
    }
}

impl Moves<'_> {
    fn push_moves(&self, scene: &mut Scene, rows: &mut Rows) {
        let of_game = |column: &Expression| {
            column.is_steady().then(|| self.shape.spelt(&column.read(scene, Subject::Game))).flatten()
        };
        let constants: Vec<Option<String>> = self.columns.iter().map(of_game).collect();
        if let Some(fields) =
            self.columns.iter().map(Expression::field).collect::<Option<Vec<_>>>().filter(|_| self.query.is_none())
        {
            return self.push_fields(At::new(scene.game), &fields, &constants, rows);
        }
        for ply in Query::plies_of(self.query.as_ref(), scene).iter().filter(|&ply| ply > 0) {
            for (column, constant) in self.columns.iter().zip(&constants) {
                match constant {
                    Some(cell) => self.shape.push_spelt(rows, cell),
                    None => self.shape.push(rows, &column.read(scene, Subject::Move(ply))),
                }
            }
        }
    }

    /// Every move, with plain fields: the usual table, which needs no evaluator.
    #[inline(never)]
    fn push_fields(&self, mut at: At, fields: &[&Field], constants: &[Option<String>], rows: &mut Rows) {
        let mut buffer = String::new();
        while at.advance() {
            for (field, constant) in fields.iter().zip(constants) {
                match constant {
                    Some(cell) => self.shape.push_spelt(rows, cell),
                    None => self.shape.push(rows, &field.read(&at, &mut buffer)),
                }
            }
        }
    }
}
