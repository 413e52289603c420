//! A move in 16 bits: its two squares and its promotion.

use crate::chess::rules::{Move, Role};

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(crate) struct MoveCode(pub u16);

impl MoveCode {
    /// The code of no move.
    pub const NONE: Self = Self(0);

    /// Castling is the king's move onto its rook.
    pub fn of(played: Move) -> Self {
        let promotion = played.promotion().map_or(0, |role| role as usize);
        Self((played.to().index() | played.from().index() << 6 | promotion << 12) as u16)
    }

    pub fn may_be_move(self) -> bool {
        usize::from(self.0 >> 12) <= Role::Queen as usize
    }

    /// Some makers write castling as the king's two steps.
    pub fn spells(self, played: Move) -> bool {
        let own = Self::of(played);
        self == own || self.0 == own.0 & !63 | played.landing().index() as u16
    }

    /// The one of some legal moves that this is.
    pub fn among(self, legal: &[Move]) -> Option<Move> {
        let exact = legal.iter().copied().find(|&played| Self::of(played) == self);
        exact.or_else(|| legal.iter().copied().find(|&played| self.spells(played)))
    }
}
