//! The moves of some games for a binary format, a column at a time.

use foldhash::HashMap;

use crate::expression::{Expression, Query, Scene, Subject};
use crate::output::Rows;
use crate::value_list::ValueList;

pub(super) struct Columns<'a> {
    columns: &'a [Expression],
    query: Option<&'a Query>,
    rows: &'a mut Rows,
    /// The place of each column that is told by the move, and its cells for the different moves.
    told: Vec<(usize, ValueList)>,
    /// The index of a move among those: by its key, and by the row.
    by_key: HashMap<u32, u32>,
    by_row: Vec<u32>,
    scratch: ValueList,
}

impl<'a> Columns<'a> {
    pub fn new(columns: &'a [Expression], query: Option<&'a Query>, rows: &'a mut Rows) -> Self {
        let places = (0..columns.len()).filter(|&place| columns[place].is_told_by_move());
        let told = places.map(|place| (place, ValueList::default())).collect();
        Self {
            columns,
            query,
            rows,
            told,
            by_key: HashMap::default(),
            by_row: Vec::new(),
            scratch: ValueList::default(),
        }
    }

    pub fn add(&mut self, scene: &mut Scene) {
        let plies = Query::plies_of(self.query, scene);
        let mut moves = Vec::with_capacity(scene.game.line.len());
        plies.moves().for_each(|ply| moves.push(Subject::Move(ply)));
        for (place, column) in self.columns.iter().enumerate().filter(|(_, column)| !column.is_told_by_move()) {
            if column.is_steady() {
                self.rows.store(place, &column.read(scene, Subject::Game), moves.len());
            } else {
                self.scratch.clear();
                column.read_each(scene, &moves, &mut self.scratch);
                self.rows.store_all(place, &self.scratch);
            }
        }
        self.rows.count += moves.len();
        if !self.told.is_empty() {
            let keys: Vec<u32> = scene.at.move_keys().collect();
            plies.moves().for_each(|ply| self.add_told(scene, ply, keys[ply - 1]));
        }
    }

    #[inline(always)]
    fn add_told(&mut self, scene: &mut Scene, ply: usize, key: u32) {
        let index = self.by_key.get(&key).copied().unwrap_or_else(|| self.learn(scene, ply, key));
        self.by_row.push(index);
    }

    #[inline(never)]
    fn learn(&mut self, scene: &mut Scene, ply: usize, key: u32) -> u32 {
        for (place, cells) in &mut self.told {
            cells.push(self.columns[*place].read(scene, Subject::Move(ply)));
        }
        let index = self.by_key.len() as u32;
        self.by_key.insert(key, index);
        index
    }

    pub fn finish(self) {
        for (place, cells) in &self.told {
            self.rows.store_picked(*place, cells, &self.by_row);
        }
    }
}
