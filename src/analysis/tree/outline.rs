//! A tree as it is shown: cut to a depth and a least size, and with each position followed up only once.

use std::cmp::Reverse;
use std::collections::VecDeque;

use rayon::prelude::*;

use super::book::Book;
use super::branch::{Branch, Moves, key};
use crate::chess::polyglot::Keyed;
use crate::chess::rules::Position;
use crate::support::shards::{Shards, Slot};

/// The positions of a level that one thread looks up at a time, and the number of such batches that are in work at once.
const BATCH: usize = 256;
const WAVE: usize = 32;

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

/// A position at the end of some line.
#[derive(Clone, Copy)]
struct Reached {
    keyed: Keyed,
    key: u64,
    /// The [`owner`] of that line's last move.
    way: u32,
}

/// What a batch of positions leads to.
#[derive(Default)]
struct Explored {
    /// Each position that has moves, and how many of `next` are its own.
    found: Vec<(Owned, usize)>,
    next: Vec<Reached>,
    book: Book,
}

fn name(key: u64) -> [u32; 2] {
    [key as u32, (key >> 32) as u32]
}

fn owner(key_before: u64, branch: &Branch) -> u32 {
    name(key_before)[1] ^ branch.ply.bits()
}

impl<'a> Outline<'a> {
    /// A position belongs to the first of the shortest lines to it. Any `book` gets each position with its moves. It gets
    /// one again where another line leads to it, since a book may know that under another key.
    pub fn new(
        moves: &'a dyn Moves,
        root: Position,
        depth: usize,
        least: u64,
        mut book: Option<&mut Book>,
    ) -> Result<Self, String> {
        let mut outline = Self { moves, root, depth, least, owners: Shards::default() };
        let mut waiting = VecDeque::from([Reached { keyed: Keyed::new(root), key: key(&root), way: 0 }]);
        for plies_left in (0..depth).rev() {
            let mut left_in_level = waiting.len();
            while left_in_level > 0 {
                let count = left_in_level.min(WAVE * BATCH);
                left_in_level -= count;
                let (front, back) = waiting.as_slices();
                let front = &front[..count.min(front.len())];
                let batches = front.par_chunks(BATCH).chain(back[..count - front.len()].par_chunks(BATCH));
                let explore = |batch| outline.explore(batch, plies_left, book.is_some());
                let wave: Vec<Result<Explored, String>> = batches.map(explore).collect();
                waiting.drain(..count);
                for explored in wave {
                    let Explored { found, next, book: entries } = explored?;
                    outline.claim(&found, &next, &mut waiting);
                    if let Some(book) = &mut book {
                        book.append(entries);
                    }
                }
            }
        }
        Ok(outline)
    }

    /// Looks up the moves of some positions. This may run on any thread.
    fn explore(&self, batch: &[Reached], plies_left: usize, fills_book: bool) -> Result<Explored, String> {
        let mut explored = Explored { next: Vec::with_capacity(batch.len() + BATCH / 4), ..Explored::default() };
        let mut branches = Vec::new();
        batch.iter().for_each(|reached| self.moves.prefetch(reached.key));
        for reached in batch {
            self.list_branches(&reached.keyed.position, reached.key, &mut branches)?;
            if branches.is_empty() {
                continue;
            }
            if fills_book {
                explored.book.add(&reached.keyed, &branches);
            }
            let followed = if plies_left > 0 { &branches[..] } else { &[] };
            explored.found.push((Owned { position: name(reached.key), owner: reached.way }, followed.len()));
            for branch in followed {
                let mut keyed = reached.keyed;
                keyed.play(branch.ply.played());
                explored.next.push(Reached { keyed, key: key(&keyed.position), way: owner(reached.key, branch) });
            }
        }
        Ok(explored)
    }

    /// Gives each position to its line unless an earlier line has it, and then follows it up.
    fn claim(&mut self, found: &[(Owned, usize)], mut next: &[Reached], waiting: &mut VecDeque<Reached>) {
        for (owned, _) in found {
            self.owners.pick(owned.position[0] >> 1).prefetch(owned.hash());
        }
        for &(owned, count) in found {
            let (own, rest) = next.split_at(count);
            next = rest;
            if self.owner_of(owned.position).is_none() {
                self.owners.pick(owned.position[0] >> 1).insert(owned);
                waiting.extend(own);
            }
        }
    }

    fn owner_of(&self, name: [u32; 2]) -> Option<u32> {
        Some(self.owners.get(name[0] >> 1)?.with_hash(name[1]).find(|known| known.position == name)?.owner)
    }

    /// Replaces `branches` by the moves of a position, the commonest first.
    fn list_branches(&self, position: &Position, key: u64, branches: &mut Vec<Branch>) -> Result<(), String> {
        branches.clear();
        self.moves.add_branches(position, key, branches)?;
        branches.retain(|branch| branch.size() >= self.least);
        branches.sort_by_key(|branch| (Reverse(branch.size()), branch.ply.played().to(), branch.ply.bits()));
        Ok(())
    }

    /// The moves of a position that has steps, with those that are too rare to be shown.
    pub fn all_branches(&self, position: &Position) -> Vec<Branch> {
        self.moves.of(position).unwrap_or_default()
    }

    /// The steps of the root, or of a position that a step goes on to.
    pub fn steps(&self, position: &Position) -> Vec<Step> {
        let own_key = key(position);
        let step = |branch: Branch| {
            let after = position.after(branch.ply.played());
            let is_ours = self.owner_of(name(key(&after))).map(|known| known == owner(own_key, &branch));
            Step {
                branch,
                before: *position,
                after,
                goes_on: is_ours == Some(true),
                transposes: is_ours == Some(false),
            }
        };
        let mut branches = Vec::new();
        // Any damage there has been met already.
        let _ = self.list_branches(position, own_key, &mut branches);
        branches.into_iter().map(step).collect()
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
