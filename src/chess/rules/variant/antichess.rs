//! Antichess: whoever can capture must, and whoever cannot move has won. The king is an ordinary piece.

use std::cmp::Ordering;

use super::name::Variant;
use super::rules::{Breach, Ending, Rules};
use crate::chess::rules::{Bitboard, Color, End, Move, Position, Role, Square};

/// These are the rules of giveaway and suicide too.
pub(super) struct Antichess(pub Variant);

impl Rules for Antichess {
    /// Only giveaway has castling.
    fn start(&self) -> Position {
        let castling = if self.0 == Variant::Giveaway { Bitboard::CORNERS } else { Bitboard::EMPTY };
        Position { castling, ..Position::START }
    }

    /// Kings are taken, and pawns may become kings.
    fn has_its_kings(&self, _: &Position, _: Color) -> bool {
        true
    }

    /// There is no check.
    fn threats(&self, _: &Position, _: Square, _: Bitboard) -> Bitboard {
        Bitboard::EMPTY
    }

    fn breach(&self, position: &Position, candidate: Move) -> Option<Breach> {
        if candidate.is_capture() { None } else { position.some_capture().map(Breach::MustCapture) }
    }

    /// A side castles only while it has its one king.
    fn play(&self, position: &mut Position, played: Move) {
        position.move_pieces(played);
        for color in Color::BOTH {
            if position.castling.any() && position.pieces(color, Role::King).len() != 1 {
                position.castling &= !position.side(color);
            }
        }
    }

    /// In suicide, a stalemate goes to the side with fewer pieces.
    fn ending(&self, position: &Position) -> Option<Ending> {
        let us = position.turn;
        if position.side(us).is_empty() {
            return Some(Ending { end: End::NoPieces, winner: Some(us) });
        }
        if position.any_candidate(|_| true) {
            return None;
        }
        let winner = match position.side(us).len().cmp(&position.side(!us).len()) {
            Ordering::Equal if self.0 == Variant::Suicide => None,
            Ordering::Greater if self.0 == Variant::Suicide => Some(!us),
            _ => Some(us),
        };
        Some(Ending { end: End::Stalemate, winner })
    }
}

#[cfg(test)]
mod tests {
    use crate::chess::replay::variant::tests::outcome;

    #[test]
    fn a_pawn_may_become_a_king_and_a_king_be_taken() {
        assert!(outcome("Antichess", "8/P7/8/8/8/8/8/r7 w - - 0 1", "a8=K Rxa8").ends_with("no-pieces"));
    }

    #[test]
    fn the_three_kinds_differ_in_castling_and_in_who_wins_a_stalemate() {
        let castles = |variant| !outcome(variant, "", "Nf3 Nf6 g3 g6 Bg2 Bg7 O-O").contains("illegal");
        assert_eq!(["Antichess", "Giveaway", "Suicide"].map(castles), [false, true, false]);
        let stalemate = |variant| outcome(variant, "8/8/8/p7/P7/P7/8/8 w - - 0 1", "1-0");
        assert!(stalemate("Antichess").ends_with("stalemate"));
        assert_eq!(stalemate("Suicide"), "the result is 1-0, but White has no move, and so Black has won");
    }
}
