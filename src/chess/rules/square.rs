//! The 64 squares.

use std::fmt;

use super::{Color, File, Rank};

/// A square, numbered from a1 = 0 along the ranks to h8 = 63.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub(crate) struct Square(u8);

impl Square {
    /// The square with this number, of which the low six bits count.
    pub const fn new(index: u32) -> Self {
        Self((index & 63) as u8)
    }

    pub const fn at(file: File, rank: Rank) -> Self {
        Self::new(rank as u32 * 8 + file as u32)
    }

    /// `e4`, in either case.
    pub fn from_name(name: &str) -> Option<Self> {
        let &[file, rank] = name.as_bytes() else { return None };
        Some(Self::at(File::from_char(file.to_ascii_lowercase().into())?, Rank::from_char(rank.into())?))
    }

    pub const fn index(self) -> usize {
        (self.0 & 63) as usize
    }

    pub const fn file(self) -> File {
        File::new(self.0)
    }

    pub const fn rank(self) -> Rank {
        Rank::new(self.0 >> 3)
    }

    /// The square so many numbers on. The caller knows that it is on the board.
    pub const fn offset(self, by: i8) -> Self {
        Self::new(self.0.wrapping_add_signed(by) as u32)
    }

    /// The square one step nearer to the first rank of `color`.
    pub const fn behind(self, color: Color) -> Self {
        self.offset(-color.forward())
    }

    /// The number of king steps between two squares.
    pub fn distance(self, other: Self) -> u8 {
        self.file().distance(other.file()).max(self.rank().distance(other.rank()))
    }

    #[inline(always)]
    pub fn text(self) -> &'static str {
        const NAMES: &str = "a1b1c1d1e1f1g1h1a2b2c2d2e2f2g2h2a3b3c3d3e3f3g3h3a4b4c4d4e4f4g4h4\
                             a5b5c5d5e5f5g5h5a6b6c6d6e6f6g6h6a7b7c7d7e7f7g7h7a8b8c8d8e8f8g8h8";
        &NAMES[2 * self.index()..2 * self.index() + 2]
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}
