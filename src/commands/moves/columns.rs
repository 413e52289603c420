//! The moves of some games for a binary format, a column at a time.

use super::known::{Indices, Known};
use super::table::Moves;
use crate::expression::{Expression, Scene, Subject};
use crate::output::Rows;
use crate::value_list::ValueList;

pub(super) struct Columns<'a> {
    table: &'a Moves<'a>,
    /// With their places: the columns that are told by the move, and the others.
    told: Vec<(usize, &'a Expression)>,
    others: Vec<(usize, &'a Expression)>,
    indices: &'a mut Indices,
    known: &'a mut Rows,
    /// The index of each row's move among those that are known.
    picks: Vec<u32>,
    /// Memory for the game at hand.
    moves: Vec<Subject>,
    scratch: ValueList,
}

impl<'a> Columns<'a> {
    pub fn new(table: &'a Moves<'a>, Known { indices, rows, .. }: &'a mut Known, rows_to_come: usize) -> Self {
        let (told, others) = table.columns.iter().enumerate().partition(|(_, column)| column.is_told_by_move());
        let known = rows.get_or_insert_with(|| table.shape.rows());
        Self {
            table,
            told,
            others,
            indices,
            known,
            picks: Vec::with_capacity(rows_to_come),
            moves: Vec::new(),
            scratch: ValueList::default(),
        }
    }

    pub fn add(&mut self, scene: &mut Scene, rows: &mut Rows) {
        let (plies, moves) = (self.table.plies(scene), &mut self.moves);
        moves.clear();
        match self.table.query {
            Some(_) => moves.extend(plies.moves().map(Subject::Move)),
            None => moves.extend((1..scene.game.line.len() + 1).map(Subject::Move)),
        }
        for &(place, column) in &self.others {
            if column.is_steady() {
                rows.store(place, &column.read(scene, Subject::Game), moves.len());
            } else {
                self.scratch.clear();
                column.read_each(scene, moves, &mut self.scratch);
                rows.store_all(place, &self.scratch);
            }
        }
        rows.count += moves.len();
        if !self.told.is_empty() {
            self.indices.look_up(scene, &plies, &mut self.picks, |scene, ply| {
                for &(place, column) in &self.told {
                    self.known.store_for_picking(place, &column.read(scene, Subject::Move(ply)));
                }
            });
        }
    }

    pub fn finish(self, rows: &mut Rows) {
        for (place, _) in self.told {
            rows.pick(place, self.known, &self.picks);
        }
    }
}
