//! What one ply did in each lane.

use super::squares::{Lines, Spot};
use super::written::Written;
use crate::chess::rules::{Move, MoveKind, Ply};
use crate::chess::tuned::code;
use crate::chess::tuned::kernel::Lane;

/// Squares are as the mover sees them.
pub(super) struct Played<L> {
    pub written: Written<L>,
    pub from: Lines<L>,
    pub to: Spot<L>,
    /// Through the other pieces of its kind that may go there. These and `check` are exact only in a recorded ply.
    pub rivals: Lines<L>,
    pub check: L,
    pub is_quiet: L,
    /// The file of a pawn that was taken en passant.
    pub passed: L,
    /// Not zero if a pawn moved, or if a pawn, rook or queen was taken. With those, a position is not dead by material.
    pub spends_force: L,
    /// Not zero for anything but a legal move with true marks.
    pub doubt: L,
    /// Not zero if the lanes could not tell which of three pieces are pinned.
    pub crowded: L,
}

/// The four bytes of a number for each lane.
struct Bits<L>([L; 4]);

impl<L: Lane> Bits<L> {
    /// Adds numbers of three bits.
    #[inline(always)]
    fn put(&mut self, shift: u32, numbers: L) {
        let (byte, bit) = (shift as usize / 8, shift % 8);
        self.0[byte] = self.0[byte] | numbers << bit;
        if bit > 5 {
            self.0[byte + 1] = self.0[byte + 1] | numbers >> (8 - bit);
        }
    }

    #[inline(always)]
    fn set(&mut self, flag: u32, truth: L) {
        let byte = flag.ilog2() as usize / 8;
        self.0[byte] = self.0[byte] | truth & flag.to_le_bytes()[byte];
    }
}

impl<L: Lane> Played<L> {
    /// The bytes of its [`Ply`], but for mate.
    #[inline(always)]
    pub fn ply(&self) -> [L; 4] {
        let Self { written, from, to, rivals, .. } = *self;
        let (origin, (role, promotion), castles) = (from.spot(), written.roles(), written.has(code::CASTLE));
        let mut bits = Bits([role.filled(0); 4]);
        // A castling king goes to its rook, and only the g-file has this bit of the two that it can land on.
        bits.put(0, castles.pick(to.file.has(4) & 7, to.file));
        bits.put(3, to.rank ^ written.turn);
        bits.put(Move::FROM, origin.file);
        bits.put(Move::FROM + 3, origin.rank ^ written.turn);
        bits.put(Move::ROLE, role);
        bits.put(Move::PROMOTION, promotion);
        bits.set((MoveKind::Castle as u32) << Move::KIND, castles);
        bits.set((MoveKind::EnPassant as u32) << Move::KIND, !self.passed.is(0));
        bits.set(1 << Move::CAPTURE, !self.is_quiet);
        bits.set(Ply::CHECK, self.check);
        let (shares_file, shares_rank) = (rivals.files.has_all(from.files), rivals.ranks.has_all(from.ranks));
        bits.set(Ply::NAMES_FILE, !rivals.files.is(0) & (!shares_file | shares_rank) | written.has(code::PAWN_CAPTURE));
        bits.set(Ply::NAMES_RANK, shares_file);
        bits.0
    }
}
