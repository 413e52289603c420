//! The key of a position: the XOR of a fixed number for each piece on its square, and for each part of the state of play.

use super::numbers::NUMBERS;
use crate::chess::rules::{Bitboard, Color, Move, MoveKind, Piece, Position, Rank, Role, Square, attacks};

/// Where the numbers for the state of play start.
const CASTLING: usize = 768;
const EN_PASSANT: usize = 772;
const TURN: usize = 780;

pub(crate) fn key(position: &Position) -> u64 {
    Keyed::new(*position).key()
}

/// A position that keeps its key up to date as moves are played.
#[derive(Clone, Copy)]
pub(crate) struct Keyed {
    pub position: Position,
    /// The key without its number for en passant.
    lasting: u64,
}

fn of_piece(piece: Piece, square: Square) -> u64 {
    NUMBERS[64 * (2 * piece.role as usize + piece.color.pick(1, 0)) + square.index()]
}

/// The numbers of the pieces on some squares.
fn of_squares(position: &Position, squares: Bitboard) -> u64 {
    squares
        .into_iter()
        .filter_map(|square| Some(of_piece(position.piece_at(square)?, square)))
        .fold(0, |key, it| key ^ it)
}

/// The numbers of the rights to castle with some rooks.
fn of_rights(position: &Position, rooks: Bitboard) -> u64 {
    rooks.into_iter().fold(0, |key, rook| {
        let color = if rook.rank() == Rank::First { Color::White } else { Color::Black };
        key ^ NUMBERS[CASTLING + color.pick(0, 2) + usize::from(rook < position.king(color))]
    })
}

impl Keyed {
    pub fn new(position: Position) -> Self {
        let turn = position.turn.pick(NUMBERS[TURN], 0);
        Self {
            position,
            lasting: of_squares(&position, position.occupied()) ^ of_rights(&position, position.castling) ^ turn,
        }
    }

    /// For en passant, it is enough that a pawn stands beside, even if it may not take.
    #[inline]
    pub fn key(&self) -> u64 {
        let Position { turn, en_passant, .. } = self.position;
        let is_beside =
            |&square: &Square| (attacks::pawn(!turn, square) & self.position.pieces(turn, Role::Pawn)).any();
        self.lasting ^ en_passant.filter(is_beside).map_or(0, |square| NUMBERS[EN_PASSANT + square.file() as usize])
    }

    #[inline]
    pub fn play(&mut self, played: Move) {
        let before = self.position;
        self.position.play_inline(played);
        self.lasting ^= NUMBERS[TURN] ^ of_rights(&before, before.castling ^ self.position.castling);
        if played.kind() == MoveKind::Normal && !played.is_capture() {
            self.lasting ^= of_piece(played.role().of(before.turn), played.from());
            self.lasting ^= of_piece(played.role_after().of(before.turn), played.to());
        } else {
            let (left, entered) = played.footprint(before.turn);
            self.lasting ^= of_squares(&before, left | entered) ^ of_squares(&self.position, entered);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::replay::game;

    #[test]
    fn the_keys_are_those_of_the_formats_description() {
        for (moves, published) in [
            ("1. e4 *", 0x823C_9B50_FD11_4196),
            ("1. e4 d5 2. e5 f5 *", 0x22A4_8B5A_8E47_FF78),
            ("1. e4 d5 2. e5 f5 3. Ke2 Kf7 *", 0x00FD_D303_C946_BDD9),
            ("1. a4 b5 2. h4 b4 3. c4 bxc3 4. Ra3 *", 0x5C3F_9B82_9B27_9560),
        ] {
            assert_eq!(key(&game(moves).last), published);
        }
    }

    #[test]
    fn a_key_that_follows_moves_is_that_of_each_position() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let mut keyed = Keyed::new(Position::START);
            for _ in 0..200 {
                let Some(played) = rng.choice(keyed.position.legal_moves()) else { break };
                keyed.play(played);
                assert_eq!(keyed.key(), key(&keyed.position));
            }
        }
    }
}
