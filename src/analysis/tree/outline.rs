//! A tree as it is shown: cut to a depth and a least size, and with each position followed up only once.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::branch::{Branch, Moves, key};
use crate::chess::rules::Position;
use crate::support::shards::{Shards, Slot};

/// A position that is followed up, and the move by which it is.
#[derive(Clone, Copy, Default)]
struct Owned {
    /// The position's key in halves, which pack better.
    position: [u32; 2],
    /// Bits of the key before it, and of the move.
    owner: u32,
}

impl Slot for Owned {
    fn hash(self) -> u32 {
        self.position[1]
    }

    fn is_vacant(self) -> bool {
        self.position[0] == 0
    }
}

pub(crate) struct Outline<'a> {
    moves: &'a dyn Moves,
    pub root: Position,
    /// The plies that are followed.
    pub depth: usize,
    least: u64,
    /// The positions that have moves within the depth.
    owners: Shards<Owned>,
}

/// A branch in its place.
#[derive(Clone)]
pub(crate) struct Step {
    pub branch: Branch,
    pub before: Position,
    pub after: Position,
    /// The moves after this one are listed, here or at another step.
    pub goes_on: bool,
    pub transposes: bool,
}

fn name(position: &Position) -> [u32; 2] {
    let key = key(position);
    [key as u32, (key >> 32) as u32]
}

fn owner(before: &Position, branch: &Branch) -> u32 {
    name(before)[1] ^ branch.ply.bits()
}

impl<'a> Outline<'a> {
    /// A position belongs to the first of the shortest lines to it. `visit` gets each with its moves, level by level.
    /// It gets one again where another line leads to it, since a book may know that under another key.
    pub fn new(
        moves: &'a dyn Moves,
        root: Position,
        depth: usize,
        least: u64,
        mut visit: impl FnMut(&Position, &[Branch]),
    ) -> Result<Self, String> {
        let (mut outline, mut waiting) =
            (Self { moves, root, depth, least, owners: Shards::default() }, VecDeque::from([(root, 0)]));
        for plies_left in (0..depth).rev() {
            for _ in 0..waiting.len() {
                let Some((position, way)) = waiting.pop_front() else { break };
                let (branches, name) = (outline.branches(&position)?, name(&position));
                if branches.is_empty() {
                    continue;
                }
                visit(&position, &branches);
                if outline.owner_of(name).is_some() {
                    continue;
                }
                outline.owners.pick(name[0] >> 1).insert(Owned { position: name, owner: way });
                let next = |branch: &Branch| (position.after(branch.ply.played()), owner(&position, branch));
                waiting.extend(branches.iter().filter(|_| plies_left > 0).map(next));
            }
        }
        Ok(outline)
    }

    fn owner_of(&self, name: [u32; 2]) -> Option<u32> {
        Some(self.owners.get(name[0] >> 1)?.with_hash(name[1]).find(|known| known.position == name)?.owner)
    }

    /// The commonest first.
    fn branches(&self, position: &Position) -> Result<Vec<Branch>, String> {
        let mut branches = self.moves.of(position)?;
        branches.retain(|branch| branch.size() >= self.least);
        branches.sort_by_key(|branch| (Reverse(branch.size()), branch.ply.played().to(), branch.ply.bits()));
        Ok(branches)
    }

    /// The moves of a position that has steps, with those that are too rare to be shown.
    pub fn all_branches(&self, position: &Position) -> Vec<Branch> {
        self.moves.of(position).unwrap_or_default()
    }

    /// The steps of the root, or of a position that a step goes on to.
    pub fn steps(&self, position: &Position) -> Vec<Step> {
        let step = |branch: Branch| {
            let after = position.after(branch.ply.played());
            let is_ours = self.owner_of(name(&after)).map(|known| known == owner(position, &branch));
            Step {
                branch,
                before: *position,
                after,
                goes_on: is_ours == Some(true),
                transposes: is_ours == Some(false),
            }
        };
        // Any damage there has been met already.
        self.branches(position).unwrap_or_default().into_iter().map(step).collect()
    }

    /// Gives each step after the one before it, with the plies between it and the root.
    pub fn walk<E>(&self, mut take: impl FnMut(&Step, usize) -> Result<(), E>) -> Result<(), E> {
        let mut open = vec![self.steps(&self.root).into_iter()];
        while let Some(rest) = open.last_mut() {
            let Some(step) = rest.next() else {
                open.pop();
                continue;
            };
            take(&step, open.len() - 1)?;
            open.extend(step.goes_on.then(|| self.steps(&step.after).into_iter()));
        }
        Ok(())
    }
}
