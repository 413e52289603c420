//! The beam search: ply by ply, the likeliest games so far. Its work is bounded by a count, so its results repeat.

use std::collections::hash_map;
use std::hash::BuildHasher;

use arrayvec::ArrayVec;
use foldhash::HashMap;

use super::alignment::{Cell, Cursor};
use super::lattice::{Arc, Lattice};
use super::sense;
use super::witness::{Fit, Offers, Witness};
use crate::chess::rules::{Move, Position, Square};

/// A game that costs this much more than the best so far is dropped. A second copy widens that by two fifths.
const SPREAD: f32 = 18.0;
/// The search is lost where the slips in so many plies cost more than this for each ply and copy.
pub(super) const STRETCH: usize = 12;
const HOPELESS: f32 = 5.0;

/// A game so far.
#[derive(Clone, Copy)]
struct State {
    node: u32,
    position: Position,
    last: Option<Square>,
    cursors: [Cursor; 2],
    /// The whole cost, and the part of it that comes from the sheets.
    cost: f32,
    fit: f32,
}

/// A move that may continue a game.
#[derive(Clone, Copy)]
struct Candidate {
    arc: Arc,
    cursors: [Cursor; 2],
    cost: f32,
}

/// The states after so many plies, the likeliest first. Their nodes follow each other.
type Layer = Vec<State>;

struct Search<'a> {
    witnesses: &'a [Witness<'a>; 2],
    width: usize,
    spread: f32,
    lattice: Lattice,
    candidates: Vec<Candidate>,
    /// No candidate that costs more is kept.
    cutoff: f32,
    best_ending: f32,
    /// The costs of slips, by the copy, the entry, and all of a move that its record shows.
    slips: HashMap<u64, f32>,
    /// The offers of the state at hand, and of the move at hand, for each copy.
    offers: [Offers; 2],
    fits: [ArrayVec<Fit, 8>; 2],
}

/// Keeps so many games at each ply.
pub(super) fn search(witnesses: &[Witness; 2], start: &Position, width: usize) -> Lattice {
    let copies = if witnesses[1].sheet.entries.is_empty() { 1.0 } else { 2.0 };
    let mut search = Search {
        witnesses,
        width,
        spread: SPREAD * f32::sqrt(copies),
        lattice: Lattice::new(*start),
        candidates: Vec::new(),
        cutoff: f32::INFINITY,
        best_ending: f32::INFINITY,
        slips: HashMap::default(),
        offers: Default::default(),
        fits: Default::default(),
    };
    let mut layer =
        vec![State { node: 0, position: *start, last: None, cursors: Default::default(), cost: 0.0, fit: 0.0 }];
    let (mut fits, mut moves) = (Vec::new(), Vec::new());
    let longest = witnesses.iter().map(|witness| witness.alignment.plies()).max().unwrap_or(0) + 2 * STRETCH;
    while let Some(best) = layer.first() {
        search.cutoff = (search.best_ending + search.spread).min(f32::MAX);
        for state in &layer {
            if !search.follow_agreement(state, layer.len() > 1, &mut moves) {
                search.end(state);
                search.expand(state, &mut moves);
            }
        }
        fits.push(best.fit);
        let lately = best.fit - fits[fits.len().saturating_sub(STRETCH + 1)];
        if lately > HOPELESS * STRETCH as f32 * copies || fits.len() > longest || search.candidates.is_empty() {
            if search.best_ending > best.cost + search.spread {
                search.lattice.give_up(layer.len());
            }
            break;
        }
        layer = search.next_layer(&layer);
    }
    search.lattice
}

impl Search<'_> {
    /// Where both copies name the same legal move next, no other is tried. Says whether they do.
    fn follow_agreement(&mut self, state: &State, has_rivals: bool, moves: &mut Vec<(Move, f32)>) -> bool {
        let straight = |copy: usize| self.witnesses[copy].straight(state.cursors[copy], &state.position);
        let second = straight(1);
        let Some(agreed) = second.named else { return false };
        let first = straight(0);
        if first.named != Some(agreed) || self.agree_on_an_illegal_move(state) {
            return false;
        }
        self.offers = [first, second].map(|offer| Offers::from_iter([offer]));
        // The sense of a move only ranks a game among others.
        let sense = if has_rivals {
            sense::weigh(&state.position, state.last, moves);
            sense::cost_among(moves, agreed)
        } else {
            0.0
        };
        self.propose(state, agreed, sense);
        true
    }

    /// Whether the copies go on alike from here up to a move that neither can play. They then share a slip, which may
    /// lie in any of the moves before.
    fn agree_on_an_illegal_move(&self, state: &State) -> bool {
        let (mut position, mut cursors) = (state.position, state.cursors);
        for _ in 0..STRETCH {
            let offers = [0, 1].map(|copy| self.witnesses[copy].straight(cursors[copy], &position));
            let written = |copy: usize| match offers[copy].step.cell {
                Cell::Entry(at) => self.witnesses[copy].entry(at).written,
                _ => None,
            };
            match offers.map(|offer| offer.named) {
                [Some(first), Some(second)] if first == second => position.play(first),
                [None, None] => return written(0).is_some() && written(0) == written(1),
                _ => return false,
            }
            cursors = offers.map(|offer| offer.step.next);
        }
        false
    }

    fn end(&mut self, state: &State) {
        let cost: f32 = (0..2).map(|copy| self.witnesses[copy].alignment.ending(state.cursors[copy])).sum();
        if cost <= self.spread {
            self.best_ending = self.best_ending.min(state.cost + cost);
            self.lattice.end(state.node, cost);
        }
    }

    fn expand(&mut self, state: &State, moves: &mut Vec<(Move, f32)>) {
        let room = self.cutoff - state.cost;
        for (copy, offers) in self.offers.iter_mut().enumerate() {
            self.witnesses[copy].offers(state.cursors[copy], &state.position, room, offers);
        }
        let named = self.offers.iter().find_map(|offers| offers[0].named);
        let has_choice = (0..2).all(|copy| self.witnesses[copy].has_choice(&self.offers[copy], room));
        if !has_choice && named.is_none() || self.offers.iter().all(|offers| offers[0].step.cell == Cell::Ended) {
            return;
        }
        sense::weigh(&state.position, state.last, moves);
        // The move as written goes first, since it sets the cutoff for the others.
        if let Some(named) = named {
            self.propose(state, named, sense::cost_among(moves, named));
        }
        for &(legal, sense) in moves.iter().filter(|&&(legal, _)| has_choice && Some(legal) != named) {
            self.propose(state, legal, sense);
        }
    }

    /// Adds a candidate for each way in which both copies can be the record of a move.
    fn propose(&mut self, state: &State, played: Move, sense: f32) {
        let mut room = self.cutoff - state.cost - sense;
        for copy in 0..2 {
            self.find_fits(copy, &state.position, played, room);
            let Some(least) = self.fits[copy].iter().map(|fit| fit.cost).reduce(f32::min) else { return };
            room -= least;
        }
        for (first, second) in
            self.fits[0].iter().flat_map(|first| self.fits[1].iter().map(move |second| (first, second)))
        {
            let (fit, records) = (first.cost + second.cost, [first.record, second.record]);
            let cost = state.cost + sense + fit;
            if cost <= self.cutoff && records.iter().any(|record| record.cell != Cell::Ended) {
                self.cutoff = self.cutoff.min(cost + self.spread);
                let arc = Arc { from: state.node, to: 0, played, records, fit, sense };
                self.candidates.push(Candidate { arc, cursors: [first.next, second.next], cost });
            }
        }
        if self.candidates.len() > 3 * self.width {
            self.thin_out();
        }
    }

    #[inline]
    fn find_fits(&mut self, copy: usize, position: &Position, played: Move, room: f32) {
        let witness = &self.witnesses[copy];
        self.fits[copy].clear();
        for offer in self.offers[copy].iter().filter(|offer| offer.step.cost <= room) {
            let slip = |at: u16| {
                let ((file, rank), victim) = (position.hints(played), position.captured_by(played));
                let shown = [copy as u8, u8::from(file), u8::from(rank), victim.map_or(0, |role| role as u8)];
                let key = shown
                    .into_iter()
                    .fold(u64::from(at) << 32 | u64::from(played.bits()), |key, part| key << 3 | u64::from(part));
                *self.slips.entry(key).or_insert_with(|| witness.entry(at).slip(position, played, &witness.hand))
            };
            self.fits[copy].extend(witness.fit(offer, position, played, room, slip));
        }
    }

    /// Keeps more candidates than the beam is wide, since some lead to the same state.
    fn thin_out(&mut self) {
        let kept = 3 * self.width / 2;
        let (_, first_dropped, _) = self.candidates.select_nth_unstable_by(kept, |a, b| a.cost.total_cmp(&b.cost));
        self.cutoff = self.cutoff.min(first_dropped.cost);
        self.candidates.truncate(kept);
    }

    fn next_layer(&mut self, layer: &Layer) -> Layer {
        let mut next = Vec::with_capacity(self.candidates.len().min(self.width));
        let mut nodes = HashMap::with_capacity_and_hasher(next.capacity(), Default::default());
        self.candidates.retain(|candidate| candidate.cost <= self.cutoff);
        self.candidates.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        for Candidate { arc, cursors, cost } in self.candidates.drain(..) {
            let before = &layer[(arc.from - layer[0].node) as usize];
            let position = before.position.after(arc.played);
            let to = match nodes.entry((fingerprint(&position), cursors)) {
                hash_map::Entry::Occupied(known) => *known.get(),
                hash_map::Entry::Vacant(_) if next.len() == self.width => continue,
                hash_map::Entry::Vacant(new) => {
                    let node = self.lattice.add_node();
                    next.push(State {
                        node,
                        position,
                        last: Some(arc.played.to()),
                        cursors,
                        cost,
                        fit: before.fit + arc.fit,
                    });
                    *new.insert(node)
                }
            };
            self.lattice.add(Arc { to, ..arc });
        }
        next
    }
}

/// Equal for positions of one ply that differ only in their clocks.
fn fingerprint(position: &Position) -> u64 {
    let board = (position.roles.map(|set| set.0), position.colors[0].0, position.castling.0, position.en_passant);
    foldhash::quality::FixedState::default().hash_one(board)
}
