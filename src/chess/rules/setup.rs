//! Article 3.10.3: positions that no game can reach.

use super::{Bitboard, Color, Position, Rank, Role, Square, attacks};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Flaw {
    Kings { color: Color, count: u32 },
    PawnOnBackRank(Square),
    WaitingSideInCheck { by: Square },
    ImpossibleCheck(Bitboard),
    TooMuchMaterial { color: Color, pawns: u32, promoted: u32 },
}

impl Flaw {
    /// Whether moves have no meaning in such a position. The other flaws occur in composed positions.
    pub fn stops_play(self) -> bool {
        !matches!(self, Self::ImpossibleCheck(_) | Self::TooMuchMaterial { .. })
    }
}

impl Position {
    pub fn is_playable(&self) -> bool {
        !self.flaws().into_iter().any(Flaw::stops_play)
    }

    #[inline(always)]
    pub fn flaws(&self) -> Vec<Flaw> {
        if !self.variant.is_chess() {
            return self.flaws_in_variant();
        }
        let mut flaws = Vec::new();
        for color in Color::BOTH.into_iter().filter(|&color| self.pieces(color, Role::King).only().is_none()) {
            flaws.push(Flaw::Kings { color, count: self.pieces(color, Role::King).len() });
        }
        if flaws.is_empty() {
            flaws.extend(self.with_turn_passed().checkers().first().map(|by| Flaw::WaitingSideInCheck { by }));
            let checkers = self.checkers();
            if checkers.several() && !self.double_check_is_possible(checkers) {
                flaws.push(Flaw::ImpossibleCheck(checkers));
            }
        }
        flaws.extend((self.role(Role::Pawn) & Bitboard::BACK_RANKS).first().map(Flaw::PawnOnBackRank));
        for color in Color::BOTH {
            flaws.extend(self.excess_material(color));
        }
        flaws
    }

    /// Every piece beyond the first set was once a pawn.
    #[inline(always)]
    fn excess_material(&self, color: Color) -> Option<Flaw> {
        // Counting is slow without its instruction, and mostly nothing is left to count.
        let beyond = |role, within: Bitboard, allowed| {
            let rest = (0..allowed).fold(self.pieces(color, role).0 & within.0, |set, _| set & set.wrapping_sub(1));
            if rest == 0 { 0 } else { rest.count_ones() }
        };
        let promoted = beyond(Role::Queen, Bitboard::ALL, 1)
            + beyond(Role::Rook, Bitboard::ALL, 2)
            + beyond(Role::Knight, Bitboard::ALL, 2)
            + beyond(Role::Bishop, Bitboard::DARK, 1)
            + beyond(Role::Bishop, !Bitboard::DARK, 1);
        let pawns = self.pieces(color, Role::Pawn).len();
        (pawns + promoted > 8).then_some(Flaw::TooMuchMaterial { color, pawns, promoted })
    }

    /// One move gives two checks only when one of the pieces has left the other's line, or by en passant.
    fn double_check_is_possible(&self, checkers: Bitboard) -> bool {
        let (king, mover) = (self.king(self.turn), !self.turn);
        let (Some(one), Some(other), 2) = (checkers.first(), checkers.last(), checkers.len()) else {
            return false;
        };
        let uncovered = |moved: Square, behind: Square| {
            let Some(role) = self.role_at(moved) else { return false };
            let mut origins = attacks::of(role, !mover, moved, self.occupied());
            if role == Role::Pawn || moved.rank() == mover.rank(Rank::Eighth) {
                origins |= attacks::pawn(!mover, moved) | moved.bit().ahead(!mover);
            }
            (origins & attacks::between(king, behind)).any()
        };
        let by_en_passant = |left: Square, taken: Square| {
            let victims = (self.pieces(mover, Role::Pawn) & Bitboard::rank(mover.rank(Rank::Sixth))).ahead(!mover);
            let victims = victims & attacks::between(king, taken);
            (victims.beside() & attacks::between(king, left) | victims.ahead(mover) & left.bit()).any()
        };
        [(one, other), (other, one)].into_iter().any(|(a, b)| uncovered(a, b) || by_en_passant(a, b))
    }

    /// Whether a pawn of the waiting side can just have crossed this square with a double step.
    pub fn pawn_crossed(&self, square: Square) -> bool {
        square.rank() == self.turn.rank(Rank::Sixth)
            && self.pieces(!self.turn, Role::Pawn).has(square.behind(self.turn))
            && (self.occupied() & (square.bit() | square.bit().ahead(self.turn))).is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::Flaw;
    use crate::chess::notation::fen::position;

    #[test]
    fn two_checks_need_a_piece_that_has_left_the_others_line() {
        assert_eq!(position("4k3/8/3N4/8/8/8/8/4RK2 b").flaws(), []);
        assert!(matches!(position("4k3/8/3N1N2/8/8/8/8/5K2 b").flaws()[..], [Flaw::ImpossibleCheck(_)]));
    }

    #[test]
    fn a_second_bishop_of_one_colour_was_a_pawn() {
        let flaws = position("4k3/8/8/8/8/4B3/PPPPPPPP/2B1K3 w").flaws();
        assert!(matches!(flaws[..], [Flaw::TooMuchMaterial { pawns: 8, promoted: 1, .. }]));
    }
}
