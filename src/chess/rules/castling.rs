//! Article 3.8.2: castling.

use super::{Bitboard, Color, File, Move, Position, Square, Wing, attacks};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum CastlingFault {
    RightLost,
    Blocked(Square),
    OutOfCheck { by: Square },
    ThroughCheck { square: Square, by: Square },
    IntoCheck { square: Square, by: Square },
}

impl Position {
    /// The rook with which `color` still has the right to castle on a wing.
    pub fn castling_rook(&self, color: Color, wing: Wing) -> Option<Square> {
        let (rooks, king) = (self.castling & self.side(color), self.king(color));
        match wing {
            Wing::King => rooks.last().filter(|&rook| rook > king),
            Wing::Queen => rooks.first().filter(|&rook| rook < king),
        }
    }

    /// Whether every castling right is one of ordinary chess, with the king on the e-file and the rook in a corner.
    pub fn castles_classically(&self) -> bool {
        let kings_home = |color| (self.castling & self.side(color)).is_empty() || self.king(color).file() == File::E;
        (self.castling & !Bitboard::CORNERS).is_empty() && Color::BOTH.into_iter().all(kings_home)
    }

    /// Article 3.8.2, and Guideline II.3 for Chess960.
    pub fn castle(&self, wing: Wing) -> Result<Move, CastlingFault> {
        let (us, king) = (self.turn, self.king(self.turn));
        let rook = self.castling_rook(us, wing).ok_or(CastlingFault::RightLost)?;
        let (king_to, rook_to) = wing.targets(king.rank());
        let others = self.occupied() ^ king.bit() ^ rook.bit();
        let crossed = attacks::between(king, king_to);
        let needed = crossed | king_to.bit() | attacks::between(rook, rook_to) | rook_to.bit();
        if let Some(square) = (needed & others).first() {
            return Err(CastlingFault::Blocked(square));
        }
        let attacker = |square, occupied| match self.variant.is_chess() {
            true => self.attackers(square, !us, occupied).first(),
            false => self.threats_in_variant(square, occupied).first(),
        };
        if let Some(by) = attacker(king, self.occupied()) {
            return Err(CastlingFault::OutOfCheck { by });
        }
        for square in crossed {
            if let Some(by) = attacker(square, others | rook.bit()) {
                return Err(CastlingFault::ThroughCheck { square, by });
            }
        }
        match attacker(king_to, others | rook_to.bit()) {
            Some(by) => Err(CastlingFault::IntoCheck { square: king_to, by }),
            None => Ok(Move::castle(king, rook)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{CastlingFault, Square, Wing};
    use crate::chess::notation::fen::position;

    #[test]
    fn the_king_may_cross_no_attack_but_the_rook_may() {
        let [f1, a6] = ["f1", "a6"].map(|name| Square::from_name(name).unwrap());
        assert_eq!(
            position("4k3/8/b7/8/8/8/8/4K2R w K").castle(Wing::King),
            Err(CastlingFault::ThroughCheck { square: f1, by: a6 })
        );
        assert!(position("1r2k3/8/8/8/8/8/8/R3K3 w Q").castle(Wing::Queen).is_ok());
    }

    #[test]
    fn in_chess960_the_rook_may_have_been_shielding_the_king() {
        assert!(matches!(
            position("4k3/8/8/8/8/8/8/rRK5 w B").castle(Wing::Queen),
            Err(CastlingFault::IntoCheck { .. })
        ));
    }
}
