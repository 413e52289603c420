//! Spellings that have a key in common.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

/// No more spellings are held against each other under one key.
pub(super) const CROWD: usize = 40;

pub(super) fn hash(key: impl std::hash::Hash) -> u64 {
    FixedState::default().hash_one(key)
}

/// The spellings under each key that has several.
pub(super) fn sharing(mut keys: Vec<(u64, u32)>) -> Vec<Vec<u32>> {
    keys.sort_unstable();
    keys.dedup();
    let shared = keys.chunk_by(|a, b| a.0 == b.0).filter(|run| run.len() > 1);
    let mut runs: Vec<Vec<u32>> = shared.map(|run| run.iter().map(|&(_, spelling)| spelling).collect()).collect();
    runs.sort_unstable();
    runs.dedup();
    runs
}
