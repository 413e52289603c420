//! The numbers by which ChessBase names each side's pieces.

use super::codes::square;
use crate::chess::rules::{Color, Move, MoveKind, Position, Role, Square};
use crate::sources::databases::moves;

/// The squares of the pieces that have a number, by side, kind and number.
#[derive(Clone, Copy)]
pub(super) struct Pieces([[[u8; 8]; 6]; 2]);

/// Stands for the square of a number that no piece has.
const NONE: u8 = 64;

/// The pieces of a kind other than pawns that a code can name.
const NAMED: usize = 3;

impl Pieces {
    /// Pieces are numbered in the order of ChessBase's squares.
    pub fn new(position: &Position) -> Self {
        let mut pieces = Self([[[NONE; 8]; 6]; 2]);
        for square in (0..64).map(square) {
            if let Some(piece) = position.piece_at(square) {
                pieces.add(piece.color, piece.role, square);
            }
        }
        pieces
    }

    #[inline]
    pub fn get(&self, color: Color, role: Role, number: u8) -> Option<Square> {
        let square = self.0[color as usize][role as usize][usize::from(number)];
        (square != NONE).then(|| Square::new(square.into()))
    }

    /// Gives a piece the first number that is free, if any is.
    fn add(&mut self, color: Color, role: Role, square: Square) {
        let numbers = if role == Role::Pawn { 8 } else { NAMED };
        if let Some(free) = self.0[color as usize][role as usize][..numbers].iter_mut().find(|it| **it == NONE) {
            *free = square.index() as u8;
        }
    }

    /// Pawns keep their numbers. Other pieces move up when one before them is gone.
    fn remove(&mut self, color: Color, role: Role, square: Square) {
        let kind = &mut self.0[color as usize][role as usize];
        let Some(number) = kind.iter().position(|&other| other == square.index() as u8) else { return };
        kind[number] = NONE;
        if role != Role::Pawn {
            kind.copy_within(number + 1..=NAMED, number);
        }
    }

    #[inline]
    fn shift(&mut self, color: Color, role: Role, from: Square, to: Square) {
        let kind = &mut self.0[color as usize][role as usize];
        *kind = kind.map(|square| if square == from.index() as u8 { to.index() as u8 } else { square });
    }

    /// Follows a legal move.
    #[inline(always)]
    pub fn play(&mut self, before: &Position, played: Move) {
        let us = before.turn;
        if let Some(victim) = moves::victim(before, played)
            && let Some(role) = before.role_at(victim)
        {
            self.remove(!us, role, victim);
        }
        if let Some(role) = played.promotion() {
            self.remove(us, Role::Pawn, played.from());
            self.add(us, role, played.to());
        } else if played.kind() != MoveKind::Pass {
            self.shift(us, played.role(), played.from(), played.landing());
        }
        if let Some(wing) = played.wing() {
            self.shift(us, Role::Rook, played.to(), wing.targets(played.to().rank()).1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::replay::game;

    #[test]
    fn a_capture_renumbers_pieces_but_not_pawns() {
        let game = game("1. Nc3 d5 2. e4 d4 3. a3 dxc3 4. bxc3 *");
        let mut position = Position::START;
        let mut pieces = Pieces::new(&position);
        for played in game.moves() {
            pieces.play(&position, played);
            position.play(played);
        }
        let square = |color, role, number| pieces.get(color, role, number).map(Square::text);
        assert_eq!([0, 1].map(|number| square(Color::White, Role::Knight, number)), [Some("g1"), None]);
        assert_eq!([3, 4].map(|number| square(Color::Black, Role::Pawn, number)), [None, Some("e7")]);
        assert_eq!(square(Color::White, Role::Pawn, 1), Some("c3"));
    }
}
