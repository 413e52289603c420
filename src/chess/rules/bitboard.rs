//! Sets of squares.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::{Color, File, Rank, Square};

/// A set of squares, one bit each.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
pub(crate) struct Bitboard(pub u64);

impl Bitboard {
    pub const EMPTY: Self = Self(0);
    pub const ALL: Self = Self(!0);
    pub const DARK: Self = Self(0xAA55_AA55_AA55_AA55);
    pub const BACK_RANKS: Self = Self(0xFF00_0000_0000_00FF);
    pub const CENTRE: Self = Self(0x18_1800_0000);
    pub const CORNERS: Self = Self(0x8100_0000_0000_0081);

    pub const fn file(file: File) -> Self {
        Self(0x0101_0101_0101_0101 << file as u8)
    }

    pub const fn rank(rank: Rank) -> Self {
        Self(0xFF << (8 * rank as u8))
    }

    /// The squares on a file and a rank, either of which may be left open.
    pub fn matching(file: Option<File>, rank: Option<Rank>) -> Self {
        file.map_or(Self::ALL, Self::file) & rank.map_or(Self::ALL, Self::rank)
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn any(self) -> bool {
        self.0 != 0
    }

    pub const fn has(self, square: Square) -> bool {
        self.0 & square.bit().0 != 0
    }

    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub const fn several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub fn first(self) -> Option<Square> {
        self.any().then(|| Square::new(self.0.trailing_zeros()))
    }

    pub fn last(self) -> Option<Square> {
        self.any().then(|| Square::new(self.0.ilog2()))
    }

    /// The square, if there is exactly one.
    pub fn only(self) -> Option<Square> {
        self.first().filter(|_| !self.several())
    }

    /// Every square moved one rank up the board, as `color` sees it.
    pub const fn ahead(self, color: Color) -> Self {
        match color {
            Color::White => Self(self.0 << 8),
            Color::Black => Self(self.0 >> 8),
        }
    }

    pub const fn east(self) -> Self {
        Self((self.0 & !Self::file(File::H).0) << 1)
    }

    pub const fn west(self) -> Self {
        Self((self.0 & !Self::file(File::A).0) >> 1)
    }

    /// The squares to the left and right of these.
    pub const fn beside(self) -> Self {
        Self(self.east().0 | self.west().0)
    }
}

impl Square {
    pub const fn bit(self) -> Bitboard {
        Bitboard(1 << self.index())
    }

    pub const fn is_dark(self) -> bool {
        Bitboard::DARK.has(self)
    }
}

macro_rules! operators {
    ($($Op:ident $op:ident $Assign:ident $assign:ident),*) => {$(
        impl $Op for Bitboard {
            type Output = Self;
            fn $op(self, other: Self) -> Self {
                Self(self.0.$op(other.0))
            }
        }
        impl $Assign for Bitboard {
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        }
    )*};
}
operators!(BitAnd bitand BitAndAssign bitand_assign, BitOr bitor BitOrAssign bitor_assign, BitXor bitxor BitXorAssign bitxor_assign);

impl Not for Bitboard {
    type Output = Self;
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | square.bit())
    }
}

/// The squares of a set, from a1 to h8.
pub(crate) struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;
    fn next(&mut self) -> Option<Square> {
        let square = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(square)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;
    fn into_iter(self) -> Squares {
        Squares(self)
    }
}
