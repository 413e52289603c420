//! A written move in each lane.

use super::squares::{BITS, Lines, Spot};
use crate::chess::tuned::code;
use crate::chess::tuned::kernel::Lane;

#[derive(Clone, Copy)]
pub(super) struct Written<L> {
    /// The bytes of its code, which are zero in an idle lane.
    pub bytes: [L; 4],
    /// Seven where Black moves: what turns a rank's number into the one that the mover sees, and back.
    pub turn: L,
}

/// Whether a piece belongs in each set of the boards.
#[derive(Clone, Copy)]
pub(super) struct Kind<L> {
    pub diagonal: L,
    pub straight: L,
    pub knight: L,
}

impl<L: Lane> Written<L> {
    /// The byte that holds a flag.
    #[inline(always)]
    fn byte_of(self, flag: u32) -> L {
        self.bytes[flag.ilog2() as usize / 8]
    }

    #[inline(always)]
    pub fn has(self, flag: u32) -> L {
        self.byte_of(flag).has_bit(flag.ilog2() as usize % 8)
    }

    #[inline(always)]
    pub fn mover(self) -> Kind<L> {
        Kind { diagonal: self.has(code::DIAGONAL), straight: self.has(code::STRAIGHT), knight: self.has(code::KNIGHT) }
    }

    /// The piece that stands where the move lands.
    #[inline(always)]
    pub fn lander(self) -> Kind<L> {
        let promoted = self.bytes[0] | self.byte_of(code::PROMOTES);
        Self { bytes: [promoted; 4], ..self }.mover()
    }

    /// Not zero for a promotion.
    #[inline(always)]
    pub fn promotion(self) -> L {
        self.byte_of(code::PROMOTES) & (code::PROMOTES >> 8) as u8
    }

    /// The numbers of the moving piece, and of the one that it is promoted to.
    #[inline(always)]
    pub fn roles(self) -> (L, L) {
        let shift = code::PAWN.ilog2();
        let becomes = self.byte_of(code::PROMOTES) >> shift & 14;
        (
            (self.bytes[0] >> shift & 15).look_up(code::ROLE_NUMBERS),
            becomes.look_up(code::ROLE_NUMBERS) & !becomes.is(0),
        )
    }

    #[inline(always)]
    pub fn target(self) -> Spot<L> {
        Spot { file: self.bytes[0] & 7, rank: (self.bytes[1] ^ self.turn) & 7 & !self.has(code::CASTLE) }
    }

    /// Where it says that the piece comes from.
    #[inline(always)]
    pub fn origins(self) -> Lines<L> {
        let rank = (self.byte_of(code::SAYS_RANK) ^ self.turn ^ 8) & 15;
        Lines { files: (self.bytes[usize::from(code::FILE_BYTE)] & 15).look_up(BITS), ranks: rank.look_up(BITS) }
    }
}
