//! The search for edits. Its work is bounded by a count of moves tried, so its results repeat.

use super::evidence::{Entry, Evidence};
use super::sense::oddness;
use super::slip::{self, Spelling, UNRELATED};
use crate::notation::{Language, San};
use crate::rules::{Move, Position};

/// What any slip costs, before its kind is weighed.
const SLIP: f32 = 6.0;
/// One more move was played than was written, and it could have been any of about thirty.
const LEFT_OUT: f32 = 3.0;
const BUDGET: usize = 400_000;
const MOST_SLIPS: usize = 8;
/// Readings that are carried on to look for another slip.
const BEAM: usize = 6;
/// How far before the failure a slip is looked for. A move left out swaps the colours, and shows soon.
const LOOK_BACK: usize = 160;
const NEAR: usize = 10;
/// A rival that costs this much more than the best changes nothing.
const HOPELESS: f32 = 12.0;
/// The best reading is certain if it has this share of the probability.
const CERTAIN: f32 = 0.97;
/// Beyond this cost for each slip, a reading is too far-fetched to be certain, rivals or not.
const FAR_FETCHED: f32 = SLIP + 5.2;

/// The entries `at..at + removed` of the sheet stand for `moves`.
#[derive(Clone, Debug)]
pub(super) struct Edit {
    pub at: usize,
    pub removed: usize,
    /// The plies before the first of `moves`.
    pub ply: usize,
    pub moves: Vec<Move>,
}

/// The evidence with some edits, played as far as it goes.
#[derive(Clone, Default)]
pub(super) struct Reading {
    pub edits: Vec<Edit>,
    pub moves: Vec<Move>,
    /// The entry that cannot be played, or the number of entries.
    reached: usize,
    slips: f32,
    marks: f32,
}

impl Reading {
    fn cost(&self) -> f32 {
        self.slips + self.marks
    }
}

/// A place on the way of a reading where an edit may go.
struct Place<'a> {
    parent: &'a Reading,
    at: usize,
    ply: usize,
    position: Position,
    marks: f32,
}

struct Search<'a> {
    evidence: &'a Evidence,
    start: &'a Position,
    work: usize,
    complete: Vec<Reading>,
    partial: Vec<Reading>,
    best: f32,
    scratch: Vec<Move>,
}

/// The likeliest reading that is legal to its end, and whether it is certain.
pub(super) fn search(evidence: &Evidence, start: &Position) -> Option<(Reading, bool)> {
    let mut search = Search {
        evidence,
        start,
        work: 0,
        complete: Vec::new(),
        partial: Vec::new(),
        best: f32::INFINITY,
        scratch: Vec::new(),
    };
    let (mut root, mut position) = (Reading::default(), *start);
    root.moves = evidence.entries.iter().map_while(|entry| Some(evidence.play(entry, &mut position)?.0)).collect();
    root.reached = root.moves.len();
    let mut beam = vec![root];
    for _ in 0..MOST_SLIPS {
        for reading in &beam {
            search.expand(reading, false);
        }
        if let Some(reading) = beam.first().filter(|reading| search.best > reading.cost() + SLIP + 2.0 * LEFT_OUT) {
            search.expand(reading, true);
        }
        beam = std::mem::take(&mut search.partial);
        beam.retain(|reading| reading.cost() + SLIP < search.best + 4.0);
        // Each further ply that fits speaks for a reading.
        let promise = |reading: &Reading| reading.cost() - 0.7 * reading.reached as f32;
        beam.sort_by(|a, b| promise(a).total_cmp(&promise(b)));
        beam.truncate(BEAM);
    }
    search.verdict()
}

impl Search<'_> {
    /// Tries edits between a reading's last edit and its failure. `pairs` tries the costly ones: two moves left out.
    fn expand(&mut self, parent: &Reading, pairs: bool) {
        let (first, ply) =
            parent.edits.last().map_or((0, 0), |edit| (edit.at + edit.removed, edit.ply + edit.moves.len()));
        let mut position = *self.start;
        for &played in &parent.moves[..ply] {
            position.play(played);
        }
        let mut places = Vec::new();
        let mut marks = 0.0;
        for at in first..=parent.reached.min(self.evidence.entries.len().saturating_sub(1)) {
            if at + LOOK_BACK >= parent.reached {
                places.push(Place { parent, at, ply: ply + at - first, position, marks });
            }
            marks += self
                .evidence
                .entries
                .get(at)
                .and_then(|entry| self.evidence.play(entry, &mut position))
                .map_or(0.0, |(_, cost)| cost);
        }
        self.work += parent.moves.len();
        // `marks` of a place become those of the whole reading up to it.
        let earlier = if parent.edits.is_empty() { 0.0 } else { parent.marks - marks };
        for place in places.iter_mut().rev().filter(|place| place.at < self.evidence.entries.len()) {
            place.marks += earlier;
            match () {
                () if self.work > BUDGET => return,
                () if pairs => self.pair_left_out(place),
                () => {
                    self.miswritten(place);
                    self.misplaced(place);
                    self.broken(place);
                }
            }
        }
    }

    /// The entry stands for another move, or a move is missing before it.
    fn miswritten(&mut self, place: &Place) {
        let (entry, distance) = (&self.evidence.entries[place.at], place.parent.reached - place.at);
        let as_written = place.parent.moves.get(place.ply).copied();
        for legal in place.position.legal_moves() {
            self.work += 1;
            let cost = slip::cost(entry.spelling.text(), Spelling::of(&place.position, legal, entry.written).text());
            if Some(legal) != as_written && (cost < UNRELATED || distance <= NEAR) {
                let misfit = self.evidence.misfit(entry, legal, &place.position.after(legal));
                self.attempt(place, 1, &[legal], cost, misfit);
            }
            if distance <= NEAR {
                self.attempt(place, 0, &[legal], if entry.skipped == 1 { 0.0 } else { LEFT_OUT }, 0.0);
            }
        }
    }

    fn pair_left_out(&mut self, place: &Place) {
        let numbered_so = self.evidence.entries[place.at].skipped == 2;
        // Too few later moves could not tell one pair from the next.
        if numbered_so
            || place.parent.reached - place.at <= NEAR && place.parent.reached + NEAR <= self.evidence.entries.len()
        {
            for first in place.position.legal_moves() {
                for second in place.position.after(first).legal_moves() {
                    self.attempt(
                        place,
                        0,
                        &[first, second],
                        if numbered_so { LEFT_OUT } else { 2.0 * LEFT_OUT + 1.0 },
                        0.0,
                    );
                }
            }
        }
    }

    /// A space has parted one move into two entries, as in `Nb d2`.
    fn broken(&mut self, place: &Place) {
        let [first @ Entry { written: None, .. }, second, ..] = &self.evidence.entries[place.at..] else { return };
        let joined = [first.spelling.text(), second.spelling.text()].concat();
        let legal = San::from_word(&joined).and_then(|written| written.resolve(&place.position, Language::ENGLISH));
        if let Some(legal) = legal.filter(|_| !first.spelling.text().is_empty()) {
            self.attempt(place, 2, &[legal], -2.0, self.evidence.misfit(second, legal, &place.position.after(legal)));
        }
    }

    /// Entries are written twice, swapped, or no moves at all.
    fn misplaced(&mut self, place: &Place) {
        let (before, rest) = self.evidence.entries.split_at(place.at);
        let same = |ours: &[Entry], theirs: &[Entry]| {
            ours.iter().zip(theirs).all(|(a, b)| a.spelling.text() == b.spelling.text())
        };
        for count in (1..=2).filter(|&count| count <= before.len().min(rest.len())) {
            if same(&before[before.len() - count..], rest) {
                self.attempt(place, count, &[], -2.0, 0.0);
            }
        }
        if place.at == place.parent.reached {
            let is_word = rest[0].written.is_none()
                && !rest[0].spelling.text().is_empty()
                && !rest[0].spelling.text().iter().any(u8::is_ascii_digit);
            self.attempt(place, 1, &[], if is_word { 2.0 } else { UNRELATED - 1.0 }, 0.0);
            if self.evidence.is_signal(rest) {
                self.attempt(place, rest.len(), &[], -4.5, 0.0);
            }
        }
        for (order, cost) in [(&[1, 0][..], 0.0), (&[2, 1, 0], 2.0)] {
            let (mut position, mut marks) = (place.position, 0.0);
            let play = |&index: &usize| {
                self.evidence
                    .play(rest.get(index)?, &mut position)
                    .inspect(|(_, cost)| marks += cost)
                    .map(|(played, _)| played)
            };
            if let Some(moves) = order.iter().map(play).collect::<Option<Vec<Move>>>() {
                self.attempt(place, order.len(), &moves, cost, marks);
            }
        }
    }

    /// Plays `moves` in place of some entries, and then the rest of the sheet.
    fn attempt(&mut self, place: &Place, removed: usize, moves: &[Move], cost: f32, marks: f32) {
        let (parent, entries) = (place.parent, &self.evidence.entries);
        let (slips, mut marks, mut position) = (parent.slips + SLIP + cost, place.marks + marks, place.position);
        for &played in moves {
            position.play(played);
        }
        self.scratch.clear();
        for entry in &entries[place.at + removed..] {
            if slips + marks > self.best + HOPELESS {
                return;
            }
            self.work += 1;
            let Some((played, cost)) = self.evidence.play(entry, &mut position) else { break };
            self.scratch.push(played);
            marks += cost;
        }
        let reached = place.at + removed + self.scratch.len();
        let complete = reached == entries.len();
        // An edit must get past the failure; an unlikely one, well past it.
        if !complete && reached <= parent.reached + if cost > 5.0 { 2 } else { 0 } || self.work > BUDGET {
            return;
        }
        if slips + marks + if complete { 0.0 } else { SLIP } > self.best + HOPELESS {
            return;
        }
        let edit = Edit { at: place.at, removed, ply: place.ply, moves: moves.to_vec() };
        let moves = [&parent.moves[..place.ply], moves, &self.scratch].concat();
        self.work += moves.len() / 8;
        let reading = Reading { edits: [&parent.edits[..], &[edit]].concat(), moves, reached, slips, marks };
        if complete {
            self.best = self.best.min(reading.cost());
            self.complete.push(reading);
        } else {
            self.partial.push(reading);
        }
    }

    /// Weighs the complete readings by their costs and by the sense that they make.
    fn verdict(mut self) -> Option<(Reading, bool)> {
        const RIVALS: usize = 48;
        self.complete.retain(|reading| reading.cost() <= self.best + HOPELESS);
        self.complete.sort_by(|a, b| a.cost().total_cmp(&b.cost()));
        self.complete.truncate(RIVALS);
        let from = self.complete.iter().map(|reading| reading.edits[0].ply).min()?;
        let sense = |reading: &Reading| if self.complete.len() > 1 { self.oddness(reading, from) } else { 0.0 };
        let costs: Vec<f32> = self.complete.iter().map(|reading| reading.cost() + sense(reading)).collect();
        let least = costs.iter().copied().fold(f32::INFINITY, f32::min);
        let weights: Vec<f32> = costs.iter().map(|cost| (least - cost).exp()).collect();
        let support = |reading: &Reading| {
            self.complete
                .iter()
                .zip(&weights)
                .filter(|(other, _)| other.moves == reading.moves)
                .map(|(_, weight)| weight)
                .sum::<f32>()
        };
        let (best, support) =
            self.complete.iter().rev().map(|reading| (reading, support(reading))).max_by(|a, b| a.1.total_cmp(&b.1))?;
        let alone = support >= CERTAIN * weights.iter().sum::<f32>();
        let likely = best.slips <= FAR_FETCHED * best.edits.len() as f32;
        // With enough edits any record can be made legal. Such a reading would only mislead.
        let crowded = best.edits.windows(3).any(|three| three[2].at - three[0].at < NEAR);
        (alone || likely && !crowded).then(|| (best.clone(), alone && likely && !crowded && self.work <= BUDGET))
    }

    fn oddness(&self, reading: &Reading, from: usize) -> f32 {
        let (before, later) = reading.moves.split_at(from.saturating_sub(1));
        oddness(
            &before.iter().fold(*self.start, |position, &played| position.after(played)),
            &later[..later.len().min(2 * LOOK_BACK)],
        )
    }
}
