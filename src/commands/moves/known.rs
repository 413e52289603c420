//! The different moves that a worker has met, by which it keeps the cells that they tell.

use foldhash::HashMap;

use crate::expression::{Plies, Scene};
use crate::output::Rows;

/// With more, all are forgotten, which bounds their memory.
const MOST_MOVES: usize = 28_000;

#[derive(Default)]
pub(crate) struct Known {
    pub(super) indices: Indices,
    /// For text: each move's runs of neighbouring cells, and where each run ends.
    pub(super) runs: String,
    pub(super) ends: Vec<u32>,
    /// For a binary format: a row for each move.
    pub(super) rows: Option<Rows>,
}

/// By a move's key, how many others were met before it.
#[derive(Default)]
pub(super) struct Indices(HashMap<u32, u32>);

impl Known {
    #[inline(always)]
    pub(super) fn run(&self, number: usize) -> &str {
        let start = self.ends.get(number.wrapping_sub(1)).copied().unwrap_or(0);
        &self.runs[start as usize..self.ends[number] as usize]
    }

    pub(super) fn forget_if_full(&mut self) {
        if self.indices.0.len() > MOST_MOVES {
            *self = Self::default();
        }
    }
}

impl Indices {
    /// Adds the index of the move that led to each of some plies. A move that is new is first shown to `learn`.
    pub fn look_up(
        &mut self,
        scene: &mut Scene,
        plies: &Plies,
        found: &mut Vec<u32>,
        mut learn: impl FnMut(&mut Scene, usize),
    ) {
        let keys: Vec<u32> = scene.at.move_keys().collect();
        found.reserve(keys.len());
        for (ply, &key) in (1..).zip(&keys).filter(|&(ply, _)| plies.has(ply)) {
            found.push(self.0.get(&key).copied().unwrap_or_else(|| {
                std::hint::cold_path();
                learn(scene, ply);
                let next = self.0.len() as u32;
                *self.0.entry(key).or_insert(next)
            }));
        }
    }
}
