//! Horde: 36 pawns without a king play against the usual army. They win by mate, and lose when all are taken.
//!
//! White has the horde, unless a game's own start gives it to Black.

use super::rules::{Breach, Ending, Rules, exposure};
use crate::chess::rules::{Bitboard, Color, End, Move, Position, Rank, Role};

pub(super) struct Horde;

const PAWNS: Bitboard = Bitboard(0x66_FFFF_FFFF);

fn is_horde(position: &Position, color: Color) -> bool {
    position.pieces(color, Role::King).is_empty()
}

impl Rules for Horde {
    fn start(&self) -> Position {
        let mut start = Position::START;
        start.clear(start.side(Color::White));
        PAWNS.into_iter().for_each(|square| start.toggle(Role::Pawn.of(Color::White), square));
        start
    }

    /// There is one king on the board. If not, the side that differs from the usual start is at fault.
    fn has_its_kings(&self, position: &Position, color: Color) -> bool {
        position.role(Role::King).len() == 1 || position.pieces(color, Role::King).len() == color.pick(0, 1)
    }

    /// The horde has pawns on its first rank.
    fn misplaced_pawns(&self, position: &Position) -> Bitboard {
        let hordes = Color::BOTH.into_iter().filter(|&color| is_horde(position, color));
        let at_home = hordes.map(|color| position.side(color) & Bitboard::rank(color.rank(Rank::First)));
        at_home.fold(position.role(Role::Pawn) & Bitboard::BACK_RANKS, |pawns, at_home| pawns & !at_home)
    }

    fn breach(&self, position: &Position, candidate: Move) -> Option<Breach> {
        if is_horde(position, position.turn) { None } else { exposure(position, candidate) }
    }

    /// A pawn may make a double step from the first rank too, and cannot be taken en passant after that.
    fn play(&self, position: &mut Position, played: Move) {
        position.move_pieces(played);
        if Bitboard::BACK_RANKS.has(played.from()) {
            position.en_passant = None;
        }
    }

    fn ending(&self, position: &Position) -> Option<Ending> {
        Ending::won_by(End::NoPieces, |color| position.side(!color).is_empty())
    }
}

#[cfg(test)]
mod tests {
    use crate::chess::replay::variant::tests::outcome;

    #[test]
    fn a_double_step_from_the_first_rank_allows_no_capture_en_passant() {
        let start = "4k3/8/8/8/8/1p6/8/P7 w - - 0 1";
        assert!(outcome("Horde", start, "a3 bxa2").contains("illegal"));
        assert!(outcome("Horde", start, "a2 bxa2").ends_with("no-pieces"));
    }
}
