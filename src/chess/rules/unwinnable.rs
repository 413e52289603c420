//! Articles 5.2.2 and 6.9: proofs that a side cannot mate by any series of legal moves.
//!
//! A proof is a search in which every line ends in stalemate, in the wrong side's mate, in too little material, or in
//! a position that [`Reach`] shows to be locked. "Not proved" is always a safe answer, so the search may give up.

use foldhash::HashSet;

use super::reach::Reach;
use super::{Bitboard, Color, Position, Role};

/// Positions that one proof may visit.
const BUDGET: usize = 20_000;
/// A side with this many legal moves is not being forced.
const FREE: u32 = 5;

impl Position {
    /// Whether `winner` is proved unable ever to mate.
    pub fn cannot_mate(&self, winner: Color) -> bool {
        self.lacks_mating_material(winner) || !self.escapes(winner, 6) && self.search(winner)
    }

    /// Whether material or locked pawns rule out any mate, which players can see without calculating.
    pub fn is_plainly_dead(&self) -> bool {
        self.insufficient_material() || self.is_locked()
    }

    #[inline]
    pub fn is_locked(&self) -> bool {
        let locked = |reach: Reach| !Color::BOTH.into_iter().any(|color| reach.allows_mate_by(color));
        self.looks_locked() && Reach::of(self).is_some_and(locked)
    }

    /// The cheap test that spares ordinary positions: some short line leads to free play for both sides.
    fn escapes(&self, winner: Color, depth: u32) -> bool {
        if self.lacks_mating_material(winner) || self.looks_locked() {
            return false;
        }
        if self.moves_freely(FREE) {
            return true;
        }
        depth > 0 && self.any_move(|legal| self.after(legal).escapes(winner, depth - 1))
            || self.turn != winner && self.is_checkmate()
    }

    /// Whether pawns stand head to head on several files, with no pawn that has an open road and no roaming heavy
    /// piece.
    #[inline]
    fn looks_locked(&self) -> bool {
        let [white, black] = Color::BOTH.map(|color| self.pieces(color, Role::Pawn));
        let files = |pawns: Bitboard| [32, 16, 8].into_iter().fold(pawns.0, |set, shift| set | set >> shift) as u8;
        let rams = white.ahead(Color::White) & black;
        rams.several() & (files(white) == files(black)) && {
            let roams = |square| (super::attacks::rook(square, self.occupied()) & !self.occupied()).len() > 3;
            !self.straight_movers().into_iter().any(roams)
        }
    }

    /// Whether the two sides have so many moves that the positions to come would not fit the budget.
    fn is_roomy(&self) -> bool {
        let moves = [*self, self.with_turn_passed()].map(|position| position.count_moves());
        moves[0] >= 3 && moves[0] + moves[1] >= 20
    }

    fn search(&self, winner: Color) -> bool {
        let mut seen = HashSet::default();
        // Positions whose pawns or pieces have changed go first, since they mostly show at once that there is no proof.
        let (mut changed, mut alike) = (vec![self.identity()], Vec::new());
        while let Some((position, is_changed)) =
            changed.pop().map(|position| (position, true)).or_else(|| Some((alike.pop()?, false)))
        {
            if position.lacks_mating_material(winner) {
                continue;
            }
            if position.is_checkmate() {
                if position.turn != winner {
                    return false;
                }
                continue;
            }
            let forced = position.in_check() || position.en_passant.is_some();
            match is_changed.then(|| Reach::of(&position)) {
                Some(Some(reach)) if !reach.allows_mate_by(winner) => continue,
                Some(_) if !forced && position.is_roomy() => return false,
                _ => {}
            }
            position.each_move(|legal| {
                let next = position.after(legal);
                if seen.insert(next.identity()) {
                    let changes = forced || next.clock == 0 && (legal.is_capture() || legal.role() == Role::Pawn);
                    if changes { &mut changed } else { &mut alike }.push(next.identity());
                }
            });
            if seen.len() > BUDGET {
                return false;
            }
        }
        true
    }
}
