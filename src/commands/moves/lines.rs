//! The moves of some games as text, a row at a time.

use super::known::Known;
use super::table::Moves;
use crate::expression::{Expression, Scene, Subject};
use crate::fields::{At, Field, Spell};
use crate::output::{Rows, Series};

pub(super) struct Lines<'a> {
    table: &'a Moves<'a>,
    /// If all moves are wanted and all varying columns are fields, as usual: those, which need no evaluator.
    stretches: Option<Vec<Stretch<'a>>>,
    /// The columns of each [`Stretch::Run`], and the place of the first.
    runs: Vec<(usize, &'a [Expression])>,
    known: &'a mut Known,
}

enum Stretch<'a> {
    Field(&'a Field),
    Spelt(&'static dyn Spell),
    /// Neighbours that are told by the move, by their place among such runs.
    Run(usize),
}

/// Neighbouring columns that are told by the move come together, and any other alone.
fn neighbours(columns: &[Expression]) -> impl Iterator<Item = &[Expression]> {
    columns.chunk_by(|left, right| left.is_told_by_move() && right.is_told_by_move())
}

impl<'a> Lines<'a> {
    pub fn new(table: &'a Moves<'a>, known: &'a mut Known) -> Self {
        let (mut stretches, mut runs, mut first) = (Vec::new(), Vec::new(), 0);
        for alike in neighbours(table.columns) {
            match alike {
                [column] if column.is_steady() => {}
                [column] => stretches
                    .push(column.field().map(|field| field.speller().map_or(Stretch::Field(field), Stretch::Spelt))),
                _ => {
                    stretches.push(Some(Stretch::Run(runs.len())));
                    runs.push((first, alike));
                }
            }
            first += alike.len();
        }
        let stretches = stretches.into_iter().collect::<Option<_>>().filter(|_| table.query.is_none());
        Self { table, stretches, runs, known }
    }

    pub fn add(&mut self, scene: &mut Scene, rows: &mut Rows) {
        let mut series = Series::new(self.table.shape, rows);
        for alike in neighbours(self.table.columns) {
            match alike {
                [column] if column.is_steady() => series.declare_common(&column.read(scene, Subject::Game)),
                _ if self.stretches.is_some() => series.declare_varying(alike.len()),
                _ => alike.iter().for_each(|_| series.declare_varying(1)),
            }
        }
        if self.stretches.is_some() {
            let indices = self.spell_runs(scene);
            self.push_fields(At::new(scene.game), &indices, &mut series);
        } else {
            self.push_expressions(scene, &mut series);
        }
    }

    /// Gives the index of each move among those whose runs are known.
    fn spell_runs(&mut self, scene: &mut Scene) -> Vec<u32> {
        let (Known { indices, runs: text, ends, .. }, mut found) = (&mut *self.known, Vec::new());
        if self.runs.is_empty() {
            return found;
        }
        indices.look_up(scene, &scene.all_plies(), &mut found, |scene, ply| {
            for &(first, columns) in &self.runs {
                for (place, column) in (first..).zip(columns) {
                    self.table.shape.spell_run(first, place, &column.read(scene, Subject::Move(ply)), text);
                }
                ends.push(text.len() as u32);
            }
        });
        found
    }

    #[inline(never)]
    fn push_fields(&self, mut at: At, indices: &[u32], series: &mut Series) {
        let (stretches, mut buffer) = (self.stretches.as_deref().unwrap_or_default(), String::new());
        // Finding all runs at once lets their waits for memory overlap.
        let mut runs = Vec::with_capacity(self.runs.len() * indices.len());
        for run in 0..self.runs.len() {
            runs.extend(indices.iter().map(|&index| self.known.run(index as usize * self.runs.len() + run)));
        }
        for plies in 0..at.game.line.len() {
            at.advance();
            for (place, stretch) in stretches.iter().enumerate() {
                match *stretch {
                    Stretch::Field(field) => series.push(place, &field.read(&at, &mut buffer)),
                    Stretch::Spelt(speller) => series.push_word(place, |out| speller.append(&at, out)),
                    Stretch::Run(run) => series.push_run(place, runs[run * indices.len() + plies]),
                }
            }
            series.end_row();
        }
    }

    fn push_expressions(&self, scene: &mut Scene, series: &mut Series) {
        let varying: Vec<&Expression> = self.table.columns.iter().filter(|column| !column.is_steady()).collect();
        for ply in self.table.plies(scene).moves() {
            for (place, column) in varying.iter().enumerate() {
                series.push(place, &column.read(scene, Subject::Move(ply)));
            }
            series.end_row();
        }
    }
}
