//! A tree as it is shown: cut to a depth and a least size, and with each position followed up only once.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::num::NonZeroU32;

use rayon::prelude::*;

use super::book::Book;
use super::branch::{Branch, Moves, key};
use crate::chess::polyglot::Keyed;
use crate::chess::rules::Position;

/// The positions of a level that one thread looks up at a time, and the number of such batches that are in work at once.
const BATCH: usize = 256;
const WAVE: usize = 32;

/// The move by which a position is followed up, as bits of that move and of the key before it.
#[derive(Clone, Copy, PartialEq)]
struct Owner(NonZeroU32);

impl Owner {
    const OF_ROOT: Self = Self(NonZeroU32::MIN);

    fn new(key_before: u64, branch: &Branch) -> Self {
        // The second lowest bit sets it apart from the root's.
        Self(Self::OF_ROOT.0 | 2 | ((key_before >> 32) as u32 ^ branch.ply.bits()) << 2)
    }
}

pub(crate) struct Outline<'a> {
    moves: &'a dyn Moves,
    pub root: Position,
    /// The plies that are followed.
    pub depth: usize,
    least: u64,
    /// The owners of the positions that have moves within the depth, by their places among `moves`.
    owners: Vec<Option<Owner>>,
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
    /// That line's last move.
    way: Owner,
}

/// Some positions of a level. Those that are not followed up are struck out, which spares moving the others.
type Batch = Vec<Option<Reached>>;

/// A position that has moves.
#[derive(Clone, Copy)]
struct Found {
    place: usize,
    way: Owner,
    /// How many positions its moves lead on to.
    followers: usize,
}

/// What a batch of positions leads to.
struct Explored {
    found: Vec<Found>,
    /// The followers of all that were found.
    next: Batch,
    book: Book,
}

/// Adds a batch, in pieces if it has grown large.
fn enqueue(batch: Batch, waiting: &mut VecDeque<Batch>) {
    match batch.len() {
        0 => {}
        length if length <= 2 * BATCH => waiting.push_back(batch),
        _ => waiting.extend(batch.chunks(BATCH).map(Vec::from)),
    }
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
        let mut outline = Self { moves, root, depth, least, owners: vec![None; moves.places()] };
        let start = Reached { keyed: Keyed::new(root), key: key(&root), way: Owner::OF_ROOT };
        let mut waiting: VecDeque<Batch> = [vec![Some(start)]].into();
        for plies_left in (0..depth).rev() {
            let mut left_in_level = waiting.len();
            while left_in_level > 0 {
                let batches: Vec<Batch> = waiting.drain(..left_in_level.min(WAVE)).collect();
                left_in_level -= batches.len();
                let explore = |batch: Batch| outline.explore(&batch, plies_left, book.is_some());
                let wave: Vec<Result<Explored, String>> = batches.into_par_iter().map(explore).collect();
                for explored in wave {
                    let Explored { found, mut next, book: entries } = explored?;
                    outline.claim(&found, &mut next);
                    enqueue(next, &mut waiting);
                    if let Some(book) = &mut book {
                        book.append(entries);
                    }
                }
            }
        }
        Ok(outline)
    }

    /// Looks up the moves of some positions. This may run on any thread.
    fn explore(&self, batch: &Batch, plies_left: usize, fills_book: bool) -> Result<Explored, String> {
        let (found, next) = (Vec::with_capacity(batch.len()), Vec::with_capacity(batch.len() + BATCH / 4));
        let mut explored = Explored { found, next, book: Book::default() };
        let mut branches = Vec::new();
        batch.iter().flatten().for_each(|reached| self.moves.prefetch(reached.key));
        for reached in batch.iter().flatten() {
            let Some(place) = self.moves.place_of(&reached.keyed.position, reached.key) else { continue };
            self.list_branches(&reached.keyed.position, place, &mut branches)?;
            if branches.is_empty() {
                continue;
            }
            if fills_book {
                explored.book.add(&reached.keyed, &branches);
            }
            let followed = if plies_left > 0 { &branches[..] } else { &[] };
            explored.found.push(Found { place, way: reached.way, followers: followed.len() });
            for branch in followed {
                let mut keyed = reached.keyed;
                keyed.play(branch.ply.played());
                let way = Owner::new(reached.key, branch);
                explored.next.push(Some(Reached { keyed, key: key(&keyed.position), way }));
            }
        }
        Ok(explored)
    }

    /// Gives each position to its line. If an earlier line has it, its followers are struck out.
    fn claim(&mut self, found: &[Found], mut next: &mut [Option<Reached>]) {
        for &Found { place, way, followers } in found {
            let (own, rest) = next.split_at_mut(followers);
            next = rest;
            match &mut self.owners[place] {
                Some(_) => own.fill(None),
                vacant => *vacant = Some(way),
            }
        }
    }

    fn owner_of(&self, position: &Position) -> Option<Owner> {
        self.owners[self.moves.place_of(position, key(position))?]
    }

    /// Replaces `branches` by the moves of a position, the commonest first.
    fn list_branches(&self, position: &Position, place: usize, branches: &mut Vec<Branch>) -> Result<(), String> {
        branches.clear();
        self.moves.add_branches(position, place, branches)?;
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
            let is_ours = self.owner_of(&after).map(|known| known == Owner::new(own_key, &branch));
            Step {
                branch,
                before: *position,
                after,
                goes_on: is_ours == Some(true),
                transposes: is_ours == Some(false),
            }
        };
        let mut branches = Vec::new();
        if let Some(place) = self.moves.place_of(position, own_key) {
            // Any damage there has been met already.
            let _ = self.list_branches(position, place, &mut branches);
        }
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
