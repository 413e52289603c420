//! The moves of some games as text, a row at a time.

use foldhash::HashMap;

use crate::expression::{Expression, Query, Scene, Subject};
use crate::fields::{At, Field};
use crate::output::{Rows, Series, Shape};

/// A worker forgets its runs when it has this many, which bounds their memory.
const MOST_RUNS: usize = 28_000;

/// The text of each [`Stretch::Run`], by its first column and the move's key.
#[derive(Default)]
pub(crate) struct Runs(HashMap<(u32, u32), Box<str>>);

pub(super) struct Lines<'a> {
    columns: &'a [Expression],
    query: Option<&'a Query>,
    shape: &'a Shape,
    /// If all moves are wanted and all varying columns are fields, as usual: those, which need no evaluator.
    stretches: Option<Vec<Stretch<'a>>>,
    runs: &'a mut Runs,
}

enum Stretch<'a> {
    Field(&'a Field),
    /// Neighbours that are told by the move.
    Run {
        first: usize,
        fields: Vec<&'a Field>,
    },
}

/// Neighbouring columns that are told by the move come together, and any other alone.
fn neighbours(columns: &[Expression]) -> impl Iterator<Item = &[Expression]> {
    columns.chunk_by(|left, right| left.is_told_by_move() && right.is_told_by_move())
}

fn stretches(columns: &[Expression]) -> Option<Vec<Stretch<'_>>> {
    let (mut stretches, mut first) = (Vec::new(), 0);
    for alike in neighbours(columns) {
        match alike {
            [column] if column.is_steady() => {}
            [column] => stretches.push(Stretch::Field(column.field()?)),
            _ => stretches.push(Stretch::Run { first, fields: alike.iter().filter_map(Expression::field).collect() }),
        }
        first += alike.len();
    }
    Some(stretches)
}

impl<'a> Lines<'a> {
    pub fn new(columns: &'a [Expression], query: Option<&'a Query>, shape: &'a Shape, runs: &'a mut Runs) -> Self {
        Self { columns, query, shape, stretches: stretches(columns).filter(|_| query.is_none()), runs }
    }

    pub fn add(&mut self, scene: &mut Scene, rows: &mut Rows) {
        let mut series = Series::new(self.shape, rows);
        for alike in neighbours(self.columns) {
            match alike {
                [column] if column.is_steady() => series.declare_common(&column.read(scene, Subject::Game)),
                _ if self.stretches.is_some() => series.declare_varying(alike.len()),
                _ => alike.iter().for_each(|_| series.declare_varying(1)),
            }
        }
        match &self.stretches {
            Some(stretches) => push_fields(At::new(scene.game), stretches, self.runs, self.shape, &mut series),
            None => self.push_expressions(scene, &mut series),
        }
    }

    fn push_expressions(&self, scene: &mut Scene, series: &mut Series) {
        let varying: Vec<&Expression> = self.columns.iter().filter(|column| !column.is_steady()).collect();
        for ply in Query::plies_of(self.query, scene).moves() {
            for (place, column) in varying.iter().enumerate() {
                series.push(place, &column.read(scene, Subject::Move(ply)));
            }
            series.end_row();
        }
    }
}

#[inline(never)]
fn push_fields(mut at: At, stretches: &[Stretch], runs: &mut Runs, shape: &Shape, series: &mut Series) {
    let (keys, mut buffer): (Vec<u32>, _) = (at.move_keys().collect(), String::new());
    for key in keys {
        at.advance();
        for (place, stretch) in stretches.iter().enumerate() {
            match stretch {
                Stretch::Field(field) => series.push(place, &field.read(&at, &mut buffer)),
                Stretch::Run { first, fields } => {
                    let run = runs.0.entry((*first as u32, key));
                    series.push_run(place, run.or_insert_with(|| spell_run(&at, *first, fields, shape)));
                }
            }
        }
        series.end_row();
    }
    if runs.0.len() > MOST_RUNS {
        runs.0.clear();
    }
}

#[cold]
fn spell_run(at: &At, first: usize, fields: &[&Field], shape: &Shape) -> Box<str> {
    let (mut run, mut buffer) = (String::with_capacity(200), String::new());
    for (column, field) in (first..).zip(fields) {
        shape.spell_run(first, column, &field.read(at, &mut buffer), &mut run);
    }
    run.as_str().into()
}
