//! The position that a line starts from.

use super::boards::Board;
use super::recurrence::MEMORY;
use crate::chess::rules::{Color, Position};

#[derive(Clone, Copy)]
pub(in crate::chess::tuned) enum Start {
    Position(Position),
    /// The start of a variation in the form of a lane, with the side to move. A variation needs no move number.
    Board(Board, Color),
}

impl Start {
    pub const USUAL: Self = Self::Position(Position::START);

    #[inline(always)]
    pub fn position(&self) -> Position {
        match *self {
            Self::Position(position) => position,
            Self::Board(board, turn) => board.position(turn, 1, 0, 0),
        }
    }

    /// Whether the lanes can play on from here.
    #[inline(always)]
    pub(super) fn fits_a_lane(&self) -> bool {
        match self {
            Self::Position(start) => {
                start.variant.is_chess() && (start.clock as usize) < MEMORY && start.castles_classically()
            }
            Self::Board(..) => true,
        }
    }
}
