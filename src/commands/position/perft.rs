//! Counts of move sequences, on all threads.

use crate::chess::notation::Notation;
use crate::chess::rules::Position;
use crate::chess::tuned::Isa;
use crate::run::pipeline::Backlog;

/// The number of move sequences of some length, and how many start with each move, by its UCI.
pub(crate) struct Perft {
    pub depth: u32,
    pub total: u64,
    pub divided: Option<Vec<(String, u64)>>,
}

impl Perft {
    pub fn count(isa: Isa, position: &Position, depth: u32, divide: bool) -> Self {
        /// A count of less than this depth is not worth sharing out.
        const SHARED: u32 = 5;
        let moves = if depth == 0 { Vec::new() } else { position.legal_moves() };
        let mut branches: Vec<(String, u64)> =
            moves.iter().map(|&legal| (Notation::Uci.format(position, legal), 0)).collect();
        let mut counts = Vec::new();
        let mut backlog = Backlog::new(64);
        for (branch, &legal) in moves.iter().enumerate() {
            let next = position.after(legal);
            if depth < SHARED {
                counts.push((branch, isa.perft(&next, depth - 1)));
                continue;
            }
            for reply in next.legal_moves() {
                counts.extend(backlog.push(move || (branch, isa.perft(&next.after(reply), depth - 2))));
            }
        }
        for (branch, count) in counts.into_iter().chain(std::iter::from_fn(|| backlog.pop())) {
            branches[branch].1 += count;
        }
        branches.sort();
        let total = if depth == 0 { 1 } else { branches.iter().map(|(_, count)| count).sum() };
        Self { depth, total, divided: divide.then_some(branches) }
    }
}
