//! How much of a game is wanted.

use std::ops::BitOr;

/// The parts of a [`super::Game`] that are filled in. Each includes those that it rests on. As soon as its verdict is
/// wanted, a game with a warning has its tags, and one that is not valid comes whole.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) struct Needs(u8);

impl Needs {
    /// Only where the game stands, and its result.
    pub const PLACE: Self = Self(0);
    /// The text and the tags.
    pub const TAGS: Self = Self(1);
    /// The replay: verdict, findings, first and last position, and length.
    pub const VERDICT: Self = Self(2);
    /// The moves of the main line.
    pub const MOVES: Self = Self(4).and(Self::VERDICT);
    /// The whole tree, with comments and NAGs.
    pub const MOVETEXT: Self = Self(8).and(Self::MOVES).and(Self::TAGS);
    /// Lines with moves that belong to no game.
    pub const STRAYS: Self = Self(16);
    /// Any other text between games.
    pub const ASIDES: Self = Self(32);
    /// All text between games.
    pub const GAPS: Self = Self::ASIDES.and(Self::STRAYS);

    /// The white space too, so that nothing of the input is left out.
    pub const SPACES: Self = Self(64).and(Self::GAPS);

    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub const fn includes(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

impl BitOr for Needs {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.and(other)
    }
}

impl FromIterator<Self> for Needs {
    fn from_iter<I: IntoIterator<Item = Self>>(all: I) -> Self {
        all.into_iter().fold(Self::PLACE, Self::and)
    }
}
