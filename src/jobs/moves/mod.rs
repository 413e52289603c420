//! `moves`: a row for each half-move of each valid game's main line.
//!
//! Most of the usual columns are told by the move alone, and archives repeat few moves many times. So those cells are
//! worked out once for each different move.

mod columns;
mod lines;

use std::io;

use columns::Columns;
use lines::{Lines, Runs};

use crate::expression::{Expression, Query, Scene};
use crate::fields::Field;
use crate::game::{Game, Needs, Verdict};
use crate::output::{Rows, Shape};
use crate::pipeline::Job;

pub(crate) struct Moves<'a> {
    pub columns: &'a [Expression],
    pub shape: &'a Shape,
    /// Only the moves after which it holds are wanted.
    pub query: Option<Query>,
}

impl Job for Moves<'_> {
    type State = Runs;
    /// The rows, and the games that were left out.
    type Part = (Rows, u64);

    fn needs(&self) -> Needs {
        Needs::MOVES | self.columns.iter().map(Expression::needs).collect()
    }

    fn fields(&self) -> Vec<&Field> {
        self.columns.iter().flat_map(Expression::fields).collect()
    }

    fn work(&self, runs: &mut Runs, games: &mut [Game]) -> io::Result<Self::Part> {
        let expected = if self.query.is_some() { 0 } else { games.iter().map(|game| game.line.len()).sum() };
        let mut rows = self.shape.rows_for(expected);
        let valid = || games.iter().filter(|game| game.verdict == Verdict::Valid);
        if self.shape.is_binary() {
            let mut columns = Columns::new(self.columns, self.query.as_ref(), &mut rows);
            valid().for_each(|game| columns.add(&mut Scene::new(game)));
            columns.finish();
        } else {
            let mut lines = Lines::new(self.columns, self.query.as_ref(), self.shape, runs);
            valid().for_each(|game| lines.add(&mut Scene::new(game), &mut rows));
        }
        Ok((rows, (games.len() - valid().count()) as u64))
    }
}
