//! `games`: a row for each game.

use std::io;

use crate::expression::{Expression, Scene, Subject};
use crate::fields::Field;
use crate::game::{Game, Needs};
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
        let mut rows = self.shape.rows_for(games.len());
        for game in games {
            let mut scene = Scene::new(game);
            for column in self.columns {
                self.shape.push(&mut rows, &column.read(&mut scene, Subject::Game));
            }
        }
        Ok(rows)
    }
}
