//! `games` and `moves`: a row for each game, or for each half-move of each valid game's main line.

use std::io;

use crate::expression::{Expression, Query, Scene, Subject};
use crate::fields::{At, Field};
use crate::game::{Game, Needs, Verdict};
use crate::output::{Rows, Series, Shape};
use crate::pipeline::Job;
use crate::value_list::ValueList;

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
        let (mut rows, mut left_out) = (self.shape.rows_for(expected), 0);
        let (varying, mut cells) = (self.varying(), ValueList::default());
        for game in games {
            match game.verdict {
                Verdict::Valid if self.shape.is_binary() => {
                    self.push_columns(&mut Scene::new(game), &mut cells, &mut rows)
                }
                Verdict::Valid => self.push_lines(&mut Scene::new(game), &varying, &mut rows),
                _ => left_out += 1,
            }
        }
        Ok((rows, left_out))
    }
}

impl Moves<'_> {
    /// `cells` is only scratch.
    fn push_columns(&self, scene: &mut Scene, cells: &mut ValueList, rows: &mut Rows) {
        let mut moves = Vec::with_capacity(scene.game.line.len());
        Query::plies_of(self.query.as_ref(), scene).moves().for_each(|ply| moves.push(Subject::Move(ply)));
        for (place, column) in self.columns.iter().enumerate() {
            if column.is_steady() {
                rows.store(place, &column.read(scene, Subject::Game), moves.len());
            } else {
                cells.clear();
                column.read_each(scene, &moves, cells);
                rows.store_all(place, cells);
            }
        }
        rows.count += moves.len();
    }

    fn push_lines(&self, scene: &mut Scene, varying: &Varying, rows: &mut Rows) {
        let mut series = Series::new(self.shape, rows);
        for column in self.columns {
            if column.is_steady() {
                series.declare_common(&column.read(scene, Subject::Game))
            } else {
                series.declare_varying()
            }
        }
        match varying {
            Varying::Fields(fields) => push_fields(At::new(scene.game), fields, &mut series),
            Varying::Expressions(columns) => {
                for ply in Query::plies_of(self.query.as_ref(), scene).moves() {
                    for (place, column) in columns.iter().enumerate() {
                        series.push(place, &column.read(scene, Subject::Move(ply)));
                    }
                    series.end_row();
                }
            }
        }
    }

    fn varying(&self) -> Varying<'_> {
        let columns = self.columns.iter().filter(|column| !column.is_steady());
        match columns.clone().map(Expression::field).collect() {
            Some(fields) if self.query.is_none() => Varying::Fields(fields),
            _ => Varying::Expressions(columns.collect()),
        }
    }
}

/// The columns that change from move to move.
enum Varying<'a> {
    /// Of every move: the usual table, which needs no evaluator.
    Fields(Vec<&'a Field>),
    Expressions(Vec<&'a Expression>),
}

#[inline(never)]
fn push_fields(mut at: At, fields: &[&Field], series: &mut Series) {
    let mut buffer = String::new();
    while at.advance() {
        for (place, field) in fields.iter().enumerate() {
            series.push(place, &field.read(&at, &mut buffer));
        }
        series.end_row();
    }
}
