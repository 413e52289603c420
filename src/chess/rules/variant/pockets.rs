//! The pieces that the players of crazyhouse have in hand.

use crate::chess::rules::{Color, Piece, Role};

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct Pockets([[u8; 5]; 2]);

impl Pockets {
    pub const EMPTY: Self = Self([[0; 5]; 2]);

    /// No pocket has a king.
    pub fn count(&self, piece: Piece) -> u8 {
        self.0[piece.color as usize].get(piece.role as usize).copied().unwrap_or(0)
    }

    pub fn add(&mut self, piece: Piece, change: i8) {
        if let Some(count) = self.0[piece.color as usize].get_mut(piece.role as usize) {
            *count = count.saturating_add_signed(change);
        }
    }

    /// Each kind of piece that a side has in hand, from the queen down, with its count.
    pub fn of(self, color: Color) -> impl Iterator<Item = (Role, u8)> {
        Role::ALL.into_iter().rev().map(move |role| (role, self.count(role.of(color)))).filter(|&(_, count)| count > 0)
    }
}
