//! `games` and `moves`: a row for each game, or for each half-move of each valid game's main line.

use std::io;

use crate::expression::{Expression, Query, Scene, Subject};
use crate::fields::Field;
use crate::game::{Game, Needs, Verdict};
use crate::output::{Rows, Series, Shape};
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
        let expected = if self.query.is_some() { 0 } else { games.iter().map(|game| game.line.len()).sum() };
        let mut series = Series::new(self.shape, self.shape.rows_for(expected));
        let (mut moves, mut left_out) = (Vec::new(), 0);
        for game in games {
            if game.verdict != Verdict::Valid {
                left_out += 1;
                continue;
            }
            let scene = &mut Scene::new(game);
            moves.clear();
            Query::plies_of(self.query.as_ref(), scene).moves().for_each(|ply| moves.push(Subject::Move(ply)));
            self.fill(&mut series, scene, &moves);
        }
        Ok((series.into_rows(), left_out))
    }
}

impl Moves<'_> {
    fn fill(&self, series: &mut Series, scene: &mut Scene, moves: &[Subject]) {
        series.begin(moves.len());
        for column in self.columns {
            if column.is_steady() {
                series.push_common(&column.read(scene, Subject::Game));
            } else {
                series.push_varying(|cells| column.read_each(scene, moves, cells));
            }
        }
        series.finish();
    }
}
