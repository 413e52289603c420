//! The two sides and their pieces.

use std::fmt;
use std::ops::Not;

use super::Rank;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) enum Color {
    White,
    Black,
}

impl Color {
    pub const BOTH: [Self; 2] = [Self::White, Self::Black];

    pub fn pick<T>(self, white: T, black: T) -> T {
        if self == Self::White { white } else { black }
    }

    /// The change in a square's number when a pawn of this side steps forward.
    pub const fn forward(self) -> i8 {
        8 - 16 * self as i8
    }

    /// A rank counted from this side's own edge of the board.
    pub const fn rank(self, rank: Rank) -> Rank {
        Rank::new(rank as u8 ^ (7 * self as u8))
    }

    pub fn name(self) -> &'static str {
        self.pick("white", "black")
    }
}

impl Not for Color {
    type Output = Self;
    fn not(self) -> Self {
        self.pick(Self::Black, Self::White)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.pick("White", "Black"))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub(crate) enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Role {
    pub const ALL: [Self; 6] = [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];
    /// Article 3.7.3.3.
    pub const PROMOTIONS: [Self; 4] = [Self::Queen, Self::Rook, Self::Bishop, Self::Knight];

    pub fn name(self) -> &'static str {
        // An array that is not static would be built on the stack for each call.
        static NAMES: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];
        NAMES[self as usize]
    }

    /// The English capital.
    pub fn letter(self) -> char {
        char::from(b"PNBRQK"[self as usize])
    }

    /// The customary worth in pawns.
    pub fn value(self) -> i32 {
        [1, 3, 3, 5, 9, 0][self as usize]
    }

    pub fn of(self, color: Color) -> Piece {
        Piece { color, role: self }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Piece {
    pub color: Color,
    pub role: Role,
}

impl Piece {
    /// All twelve, in the order of [`Piece::index`].
    pub fn all() -> impl Iterator<Item = Self> {
        Color::BOTH.into_iter().flat_map(|color| Role::ALL.map(|role| role.of(color)))
    }

    pub fn index(self) -> usize {
        self.color as usize * 6 + self.role as usize
    }

    /// The English letter: a capital for White.
    pub fn letter(self) -> char {
        char::from(b"PNBRQKpnbrqk"[self.index()])
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        let role = Role::ALL.into_iter().find(|role| role.letter() == letter.to_ascii_uppercase())?;
        Some(role.of(if letter.is_ascii_uppercase() { Color::White } else { Color::Black }))
    }

    pub fn figurine(self) -> char {
        ['♙', '♘', '♗', '♖', '♕', '♔', '♟', '♞', '♝', '♜', '♛', '♚'][self.index()]
    }
}
