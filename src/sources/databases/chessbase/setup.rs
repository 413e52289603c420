//! The start position of a game that has one of its own.

use super::codes::square;
use crate::chess::rules::{Color, File, Position, Rank, Role, Square, Wing};

/// The state of play, and then the board.
pub(super) const BYTES: usize = 28;
/// In Chess960, the squares of both kings and of the four rooks follow, and the number of the first position.
pub(super) const CHESS960_BYTES: usize = 8;

/// Each right to castle with its bit, and with the place of its rook's square among the bytes for Chess960.
const RIGHTS: [(Color, Wing, u8, usize); 4] = [
    (Color::White, Wing::Queen, 1, 3),
    (Color::White, Wing::King, 2, 2),
    (Color::Black, Wing::Queen, 4, 5),
    (Color::Black, Wing::King, 8, 4),
];

/// `None` if the board is damaged. `chess960` is empty for ordinary chess.
pub(super) fn read(bytes: &[u8], chess960: &[u8]) -> Option<Position> {
    let &[_, state, rights, number, ref board @ ..] = bytes else { return None };
    let mut position = placement(board)?;
    position.turn = if state & 16 == 0 { Color::White } else { Color::Black };
    position.fullmove = number.max(1).into();
    let crossed = (state & 15).checked_sub(1).map(|file| Square::at(File::new(file), position.turn.rank(Rank::Sixth)));
    position.en_passant = crossed.filter(|&square| position.pawn_crossed(square));
    for (color, wing, _, place) in RIGHTS.into_iter().filter(|&(_, _, bit, _)| rights & bit != 0) {
        let home = color.rank(Rank::First);
        let king = position.king(color);
        let rook = chess960.get(place).map_or(wing.corner(home), |&number| square(number.into()));
        let is_king_home = king.rank() == home && (!chess960.is_empty() || king.file() == File::E);
        let is_rook_home = position.pieces(color, Role::Rook).has(rook) && rook.rank() == home;
        if is_king_home && is_rook_home && (rook > king) == (wing == Wing::King) {
            position.castling |= rook.bit();
        }
    }
    Some(position)
}

/// An empty square is one bit. A piece is a set bit, a bit for its colour, and three for its kind.
fn placement(board: &[u8]) -> Option<Position> {
    let mut bits = board.iter().flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1));
    let mut position = Position::EMPTY;
    for square in (0..64).map(square) {
        if bits.next()? == 0 {
            continue;
        }
        let color = if bits.next()? == 0 { Color::White } else { Color::Black };
        let role = match bits.next()? << 2 | bits.next()? << 1 | bits.next()? {
            1 => Role::King,
            2 => Role::Queen,
            3 => Role::Knight,
            4 => Role::Bishop,
            5 => Role::Rook,
            6 => Role::Pawn,
            _ => return None,
        };
        position.toggle(role.of(color), square);
    }
    Some(position)
}

#[cfg(test)]
mod tests {
    use crate::chess::notation::fen;

    #[test]
    fn a_board_is_read_file_by_file_and_rights_without_their_pieces_are_dropped() {
        let mut bytes = [0; super::BYTES];
        bytes[..7].copy_from_slice(&[1, 16 | 3, 15, 0, 0x58, 0x0E, 0x93]);
        assert_eq!(fen::to_string(&super::read(&bytes, &[]).unwrap()), "8/8/8/8/1N6/8/P7/1r6 b - - 0 1");
        assert_eq!(super::read(&[0xFF; super::BYTES], &[]), None);
    }
}
