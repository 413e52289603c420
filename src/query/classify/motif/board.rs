//! What a position says about the safety of one piece.

use crate::chess::rules::{Bitboard, Position, Role, Square, attacks};

/// A piece's worth in pawns, with the king above all others.
pub(super) fn worth(role: Role) -> i32 {
    if role == Role::King { 99 } else { role.value() }
}

pub(super) fn is_line_piece(role: Role) -> bool {
    matches!(role, Role::Bishop | Role::Rook | Role::Queen)
}

/// The worth of the piece on a square, or zero.
pub(super) fn worth_at(position: &Position, square: Square) -> i32 {
    position.role_at(square).map_or(0, worth)
}

/// The squares that the piece on a square attacks.
pub(super) fn attacks_from(position: &Position, square: Square) -> Bitboard {
    position
        .piece_at(square)
        .map_or(Bitboard::EMPTY, |piece| attacks::of(piece.role, piece.color, square, position.occupied()))
}

/// The enemy pieces that attack the piece on a square.
pub(super) fn attackers(position: &Position, square: Square) -> Bitboard {
    position
        .piece_at(square)
        .map_or(Bitboard::EMPTY, |piece| position.attackers(square, !piece.color, position.occupied()))
}

/// Whether no piece could take back on a square, not even one that stands behind the capturer.
pub(super) fn is_undefended(position: &Position, square: Square) -> bool {
    let Some(piece) = position.piece_at(square) else { return false };
    let occupied = position.occupied() & !attackers(position, square);
    position.attackers(square, piece.color, occupied).is_empty()
}

/// Whether a piece is attacked while undefended, or by a lesser piece.
pub(super) fn is_en_prise(position: &Position, square: Square) -> bool {
    let attackers = attackers(position, square);
    let is_lesser = |attacker| worth_at(position, attacker) < worth_at(position, square);
    attackers.any() && (is_undefended(position, square) || attackers.into_iter().any(is_lesser))
}

/// The line on which a piece must stay, if it is pinned to its king.
pub(super) fn pin_line(position: &Position, square: Square) -> Option<Bitboard> {
    let piece = position.piece_at(square).filter(|piece| piece.role != Role::King)?;
    position.is_pinned(square, piece.color).then(|| attacks::line(position.king(piece.color), square))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::notation::fen;

    #[test]
    fn a_guard_behind_the_attacker_counts() {
        let position = fen::position("3r2k1/8/3R4/8/3n1b2/8/5R2/6K1 w - - 0 1");
        let square = |name| Square::from_name(name).unwrap();
        assert_eq!(["d4", "f4"].map(|name| is_undefended(&position, square(name))), [false, true]);
        assert_eq!(["d4", "f4", "d6"].map(|name| is_en_prise(&position, square(name))), [false, true, true]);
    }
}
