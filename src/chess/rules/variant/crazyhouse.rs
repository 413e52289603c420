//! Crazyhouse: a captured piece changes sides, and may be dropped on the board in place of a move.

use super::rules::{Breach, Rules, exposure};
use crate::chess::rules::{Bitboard, Move, Position, Role};

pub(super) struct Crazyhouse;

impl Rules for Crazyhouse {
    /// A piece is dropped from the hand onto an empty square, and a pawn never on the first or last rank.
    fn breach(&self, position: &Position, candidate: Move) -> Option<Breach> {
        let (role, to) = (candidate.role(), candidate.to());
        match candidate.is_drop() {
            true if position.pockets.count(role.of(position.turn)) == 0 => Some(Breach::NotInHand),
            true if position.occupied().has(to) => Some(Breach::DropOnPiece),
            true if role == Role::Pawn && Bitboard::BACK_RANKS.has(to) => Some(Breach::PawnDropOnBackRank),
            _ => exposure(position, candidate),
        }
    }

    /// A piece that was once a pawn goes into the hand as a pawn.
    fn play(&self, position: &mut Position, played: Move) {
        let us = position.turn;
        if played.is_drop() {
            position.pockets.add(played.role().of(us), -1);
        }
        if let Some(victim) = position.captured_by(played) {
            let role = if position.promoted.has(played.to()) { Role::Pawn } else { victim };
            position.pockets.add(role.of(us), 1);
        }
        let (left, entered) = played.footprint(us);
        let is_promoted = played.promotion().is_some() || (position.promoted & left).any();
        position.promoted &= !(left | entered);
        if is_promoted {
            position.promoted |= played.to().bit();
        }
        position.move_pieces(played);
    }
}

#[cfg(test)]
mod tests {
    use crate::chess::replay::variant::tests::outcome;

    #[test]
    fn a_promoted_piece_returns_as_a_pawn_and_a_drop_may_meet_a_check() {
        let promoted = "4k3/1Q~6/8/8/4b3/8/8/4K3[] b - - 0 1";
        assert_eq!(outcome("ZH", promoted, "Bxb7"), "4k3/1b6/8/8/8/8/8/4K3[p] w - - 0 2: none");
        assert!(outcome("ZH", "6k1/5ppp/8/8/8/8/8/R3K3/n w - - 0 1", "Ra8+").ends_with("none"));
        assert!(outcome("ZH", "6k1/5ppp/8/8/8/8/8/R3K3/p w - - 0 1", "Ra8#").ends_with("checkmate"));
    }
}
