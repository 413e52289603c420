//! The 64 squares.

use std::fmt;

use super::{Bitboard, Color};

/// A square, numbered from a1 = 0 along the ranks to h8 = 63. Files and ranks count from 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub(crate) struct Square(u8);

impl Square {
    /// The square with this number, of which the low six bits count.
    pub const fn new(index: u32) -> Self {
        Self((index & 63) as u8)
    }

    pub const fn at(file: u8, rank: u8) -> Self {
        Self::new((rank * 8 + file) as u32)
    }

    /// `e4`, in either case.
    pub fn from_name(name: &str) -> Option<Self> {
        let &[file, rank] = name.as_bytes() else { return None };
        let (file, rank) = (file.to_ascii_lowercase().wrapping_sub(b'a'), rank.wrapping_sub(b'1'));
        (file < 8 && rank < 8).then(|| Self::at(file, rank))
    }

    pub const fn index(self) -> usize {
        (self.0 & 63) as usize
    }

    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    pub const fn rank(self) -> u8 {
        self.0 >> 3
    }

    pub const fn bit(self) -> Bitboard {
        Bitboard(1 << self.index())
    }

    /// The square so many numbers on. The caller knows that it is on the board.
    pub const fn offset(self, by: i8) -> Self {
        Self::new(self.0.wrapping_add_signed(by) as u32)
    }

    /// The square one step nearer to the first rank of `color`.
    pub const fn behind(self, color: Color) -> Self {
        self.offset(-color.forward())
    }

    pub const fn is_dark(self) -> bool {
        Bitboard::DARK.has(self)
    }

    /// The number of king steps between two squares.
    pub fn distance(self, other: Self) -> u8 {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank()))
    }

    #[inline(always)]
    pub fn text(self) -> &'static str {
        const NAMES: &str = "a1b1c1d1e1f1g1h1a2b2c2d2e2f2g2h2a3b3c3d3e3f3g3h3a4b4c4d4e4f4g4h4\
                             a5b5c5d5e5f5g5h5a6b6c6d6e6f6g6h6a7b7c7d7e7f7g7h7a8b8c8d8e8f8g8h8";
        &NAMES[2 * self.index()..2 * self.index() + 2]
    }

    pub const fn name(self) -> [u8; 2] {
        [b'a' + self.file(), b'1' + self.rank()]
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}
