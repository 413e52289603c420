//! Atomic: each capture is an explosion, and whoever blows up the other king wins.

use super::rules::{Breach, Ending, Rules};
use crate::chess::rules::{Bitboard, Color, End, Move, Position, Role, Square, attacks};

pub(super) struct Atomic;

fn has_king(position: &Position, color: Color) -> bool {
    position.pieces(color, Role::King).any()
}

impl Rules for Atomic {
    /// The king of the side to move may just have exploded.
    fn has_its_kings(&self, position: &Position, color: Color) -> bool {
        let kings = position.pieces(color, Role::King).len();
        kings == 1 || kings == 0 && color == position.turn
    }

    /// A king that touches the other is in no check, since taking it would blow up both.
    fn threats(&self, position: &Position, square: Square, occupied: Bitboard) -> Bitboard {
        let other_king = position.pieces(!position.turn, Role::King);
        if other_king.is_empty() || (attacks::king(square) & other_king).any() {
            return Bitboard::EMPTY;
        }
        position.attackers(square, !position.turn, occupied)
    }

    /// No move may blow up the mover's own king. One that blows up the other king need not mind a check.
    fn breach(&self, position: &Position, candidate: Move) -> Option<Breach> {
        if candidate.role() == Role::King && candidate.is_capture() {
            return Some(Breach::KingCaptures);
        }
        let after = position.after(candidate);
        if !has_king(&after, position.turn) {
            return Some(Breach::OwnKingExplodes);
        }
        after.with_turn_passed().checkers().first().map(|by| Breach::Exposes { by })
    }

    /// An explosion takes the capturing piece, and all pieces but pawns on the squares around it.
    fn play(&self, position: &mut Position, played: Move) {
        position.move_pieces(played);
        if played.is_capture() {
            position.clear(played.to().bit() | attacks::king(played.to()) & !position.role(Role::Pawn));
        }
    }

    fn ending(&self, position: &Position) -> Option<Ending> {
        Ending::won_by(End::KingExploded, |color| !has_king(position, !color))
    }
}

#[cfg(test)]
mod tests {
    use crate::chess::replay::variant::tests::outcome;

    #[test]
    fn an_explosion_spares_pawns_and_takes_castling_rights() {
        assert_eq!(
            outcome("Atomic", "", "Nf3 a6 Ng5 a5 Nxh7"),
            "rnbqkb2/1pppppp1/8/p7/8/8/PPPPPPPP/RNBQKB1R b KQq - 0 3: none"
        );
        assert!(outcome("Atomic", "", "Nf3 a6 Ne5 a5 Nxf7").ends_with("b KQ - 0 3: king-exploded"));
    }

    #[test]
    fn kings_that_touch_are_in_no_check() {
        assert!(outcome("Atomic", "4r3/8/8/8/8/3k4/8/3K4 w - - 0 1", "Ke2").ends_with("none"));
    }
}
