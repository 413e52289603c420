//! Tells when a game can no longer come to any position of a repertoire, so that the rest of it need not be played.
//!
//! No pawn returns to its first square, and no piece to the board. So a later position has at most the unmoved pawns
//! of an earlier one, and at most as many pieces.

use crate::chess::rules::{Color, Position, Role};

/// The part of a position that only ever shrinks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stage {
    /// A bit for each pawn on its first square.
    unmoved_pawns: u16,
    pieces: u8,
}

impl Stage {
    /// The stage that every game may still come to.
    pub const LAST: Self = Self { unmoved_pawns: 0, pieces: 0 };

    #[inline]
    pub fn of(position: &Position) -> Self {
        let [white, black] = Color::BOTH.map(|color| position.pieces(color, Role::Pawn).0.to_le_bytes());
        Self { unmoved_pawns: u16::from_le_bytes([white[1], black[6]]), pieces: position.occupied().len() as u8 }
    }
}

/// For each set of unmoved pawns, the fewest pieces in a position of the repertoire that has no other unmoved pawns.
pub(super) struct Horizon(Vec<u8>);

impl Default for Horizon {
    fn default() -> Self {
        Self(vec![u8::MAX; 1 << 16])
    }
}

impl Horizon {
    pub fn add(&mut self, stage: Stage) {
        let fewest = &mut self.0[usize::from(stage.unmoved_pawns)];
        *fewest = stage.pieces.min(*fewest);
    }

    /// Passes each figure on to the sets with more pawns. This must follow the last [`Horizon::add`].
    pub fn close(&mut self) {
        for pawn in 0..16 {
            for block in self.0.chunks_mut(2 << pawn) {
                let (moved, unmoved) = block.split_at_mut(1 << pawn);
                unmoved.iter_mut().zip(moved).for_each(|(earlier, later)| *earlier = (*later).min(*earlier));
            }
        }
    }

    #[inline]
    pub fn is_passed_by(&self, position: &Position) -> bool {
        let stage = Stage::of(position);
        stage.pieces < self.0[usize::from(stage.unmoved_pawns)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::replay::game;

    #[test]
    fn a_game_passes_the_horizon_by_a_pawn_move_or_a_capture_that_the_repertoire_lacks() {
        let mut horizon = Horizon::default();
        horizon.add(Stage::of(&game("1. e4 e5 2. d4 *").last));
        horizon.close();
        for (moves, is_passed) in
            [("*", false), ("1. Nf3 e6 2. d3 *", false), ("1. c4 *", true), ("1. d4 e5 2. dxe5 *", true)]
        {
            assert_eq!(horizon.is_passed_by(&game(moves).last), is_passed, "{moves}");
        }
    }
}
