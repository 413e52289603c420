//! The games that a single slip would explain. Most bad games have no more, and need no beam. A whole move that the
//! numbers skip may count as one slip.

use std::ops::Range;

use super::alignment::{Cell, Cursor};
use super::lattice::{Arc, Lattice, Record};
use super::obstacle::Obstacle;
use super::sense;
use super::witness::{Fit, Offer, Offers, Witness};
use crate::chess::rules::{Move, Position, Square};

/// A rival that costs this much more than the best changes nothing.
const HOPELESS: f32 = 9.0;
const MOST_RIVALS: usize = 48;
/// Farther before the failure, a slip is sought only among moves that resemble their entries and touch the obstacle.
const NEAR: usize = 8;
/// The plies after the failure whose sense tells rivals apart.
const TELLING: usize = 30;

/// A place in a game.
#[derive(Clone, Copy)]
struct Stand {
    position: Position,
    last: Option<Square>,
    cursor: Cursor,
    cost: f32,
}

/// A game that leaves the sheet's own line after so many plies, and is legal to the sheet's end.
struct Branch {
    plies: usize,
    moves: Vec<(Move, Fit)>,
    cost: f32,
}

pub(super) struct OneSlip<'a> {
    witness: &'a Witness<'a>,
    /// The game as it is written, as far as that is legal.
    stands: Vec<Stand>,
    moves: Vec<(Move, Fit)>,
    branches: Vec<Branch>,
    /// Some that are no worse than the others had to be dropped.
    is_crowded: bool,
    /// The cost of the cheapest branch.
    pub best: f32,
}

impl Stand {
    #[inline]
    fn play(&mut self, played: Move, fit: &Fit) {
        self.position.play(played);
        self.last = Some(played.to());
        self.cursor = fit.next;
        self.cost += fit.cost;
    }
}

impl<'a> OneSlip<'a> {
    pub fn search(witness: &'a Witness, start: &Position) -> Option<Self> {
        let mut stand = Stand { position: *start, last: None, cursor: Cursor::default(), cost: 0.0 };
        let mut search = Self {
            witness,
            stands: vec![stand],
            moves: Vec::new(),
            branches: Vec::new(),
            is_crowded: false,
            best: f32::INFINITY,
        };
        while let Some((played, fit)) = search.as_written(&stand) {
            stand.play(played, &fit);
            search.moves.push((played, fit));
            search.stands.push(stand);
        }
        let failed = witness.sheet.entries.get(stand.cursor.entry());
        let obstacle =
            Obstacle::new(&stand.position, failed.and_then(|entry| entry.written?.intent(witness.sheet.language)));
        let mut trail = Vec::new();
        for plies in (0..search.stands.len()).rev() {
            search.branch_off(plies, &obstacle, &mut trail);
        }
        search.branches.retain(|branch| branch.cost <= search.best + HOPELESS);
        search.branches.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        search.is_crowded = search.branches.get(MOST_RIVALS).is_some_and(|dropped| dropped.cost <= search.best);
        search.branches.truncate(MOST_RIVALS);
        search.best.is_finite().then_some(search)
    }

    /// Whether the best games only fill the cells that the numbers say are empty, and all such games are known.
    pub fn fills_gap(&self) -> bool {
        let is_empty = |(_, fit): &(Move, Fit)| matches!(fit.record.cell, Cell::Empty(_));
        !self.is_crowded && self.branches[0].moves.first_chunk::<2>().is_some_and(|both| both.iter().all(is_empty))
    }

    fn room(&self, stand: &Stand) -> f32 {
        (self.best + HOPELESS).min(f32::MAX) - stand.cost
    }

    #[inline]
    fn as_written(&self, stand: &Stand) -> Option<(Move, Fit)> {
        let offer = self.witness.straight(stand.cursor, &stand.position);
        let played = offer.named?;
        Some((played, self.witness.fit(&offer, &stand.position, played, self.room(stand), |_| f32::INFINITY)?))
    }

    fn branch_off(&mut self, plies: usize, obstacle: &Obstacle, trail: &mut Vec<(Move, Fit)>) {
        let (stand, witness, mut offers) = (self.stands[plies], self.witness, Offers::new());
        let is_near = plies + NEAR >= self.moves.len();
        let is_skipped =
            witness.alignment.announced(stand.cursor).and_then(|step| witness.alignment.announced(step.next)).is_some();
        let touches = |played: Move| obstacle.is_touched_by(&stand.position, played);
        let written_touches = self.moves.get(plies).is_some_and(|&(written, _)| touches(written));
        let is_suspect = |at: u16, legal: Move| {
            is_near || witness.entry(at).may_resemble(legal) && (written_touches || touches(legal))
        };
        witness.offers(stand.cursor, &stand.position, self.room(&stand), &mut offers);
        for offer @ &Offer { step, named } in &offers {
            match (step.cell, named) {
                // What is legal as it stands is not dropped with the rest.
                (Cell::Ended, _) if plies < self.moves.len() => {}
                (Cell::Ended, _) => self.add(Branch { plies, moves: Vec::new(), cost: stand.cost + step.cost }),
                (Cell::Entry(at), _) if step.is_straight => stand.position.each_move(|legal| {
                    if Some(legal) != named && is_suspect(at, legal) {
                        self.follow(plies, offer, legal, trail);
                    }
                }),
                (_, Some(named)) => self.follow(plies, offer, named, trail),
                // A single move left out swaps the colours, which soon shows.
                (_, None) if is_near || is_skipped => {
                    stand.position.each_move(|legal| self.follow(plies, offer, legal, trail))
                }
                (_, None) => {}
            }
        }
    }

    /// Plays a move, each reply if the sheet has an empty cell for that too, and then the rest of the sheet.
    fn follow(&mut self, plies: usize, offer: &Offer, played: Move, trail: &mut Vec<(Move, Fit)>) {
        let (mut stand, witness) = (self.stands[plies], self.witness);
        let slip = |at| witness.entry(at).slip(&stand.position, played, &witness.hand);
        let Some(fit) = witness.fit(offer, &stand.position, played, self.room(&stand), slip) else { return };
        stand.play(played, &fit);
        trail.clear();
        trail.push((played, fit));
        let is_empty = matches!(fit.record.cell, Cell::Empty(_));
        let Some(step) = witness.alignment.announced(stand.cursor).filter(|_| is_empty) else {
            return self.finish(plies, stand, trail);
        };
        let fit = Fit { record: Record { cell: step.cell, is_named: false }, next: step.next, cost: step.cost };
        stand.position.each_move(|reply| {
            let mut stand = stand;
            stand.play(reply, &fit);
            trail.truncate(1);
            trail.push((reply, fit));
            self.finish(plies, stand, trail);
        });
    }

    /// Plays the rest of the sheet as it is written, and keeps the game if that is legal.
    fn finish(&mut self, plies: usize, mut stand: Stand, trail: &mut Vec<(Move, Fit)>) {
        while let Some((played, fit)) = self.as_written(&stand) {
            stand.play(played, &fit);
            trail.push((played, fit));
        }
        if self.witness.alignment.ending(stand.cursor) == 0.0 {
            self.add(Branch { plies, moves: trail.clone(), cost: stand.cost });
        }
    }

    fn add(&mut self, branch: Branch) {
        self.best = self.best.min(branch.cost);
        self.branches.push(branch);
    }

    /// The lattice, with the sense of only those plies in which the games differ.
    pub fn rivals(&self) -> Lattice {
        let first = self.branches.iter().map(|branch| branch.plies).min().unwrap_or(0);
        self.lattice(if self.branches.len() > 1 { first..self.moves.len() + TELLING } else { 0..0 })
    }

    /// The lattice, with the sense of all plies, so that it can be held against another search.
    pub fn whole(&self) -> Lattice {
        self.lattice(0..usize::MAX)
    }

    fn lattice(&self, weighed: Range<usize>) -> Lattice {
        let (mut lattice, mut costs) = (Lattice::new(self.stands[0].position), Vec::new());
        let mut add_line = |lattice: &mut Lattice, plies: usize, moves: &[(Move, Fit)]| {
            let (mut stand, mut from) = (self.stands[plies], plies as u32);
            for (ply, &(played, fit)) in (plies..).zip(moves) {
                let sense = weighed.contains(&ply).then(|| {
                    sense::weigh(&stand.position, stand.last, &mut costs);
                    sense::cost_among(&costs, played)
                });
                let (to, records) = (lattice.add_node(), [fit.record, Record { cell: Cell::Ended, is_named: false }]);
                lattice.add(Arc { from, to, played, records, fit: fit.cost, sense: sense.unwrap_or(sense::USUAL) });
                stand.play(played, &fit);
                from = to;
            }
            (from, stand.cost)
        };
        // The nodes of the written line are numbered by their plies.
        let trunk = self.branches.iter().map(|branch| branch.plies).max().unwrap_or(0);
        add_line(&mut lattice, 0, &self.moves[..trunk]);
        for branch in &self.branches {
            let (node, cost) = add_line(&mut lattice, branch.plies, &branch.moves);
            lattice.end(node, (branch.cost - cost).max(0.0));
        }
        lattice
    }
}
