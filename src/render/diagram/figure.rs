//! What one diagram shows, whatever its format.

use std::str::FromStr;

use super::Rgb;
use crate::chess::rules::{Color, File, Move, MoveKind, Position, Rank, Role, Square};

#[derive(Clone, Debug)]
pub(crate) struct Figure {
    /// Any placement, possible or not.
    pub position: Position,
    /// The side whose first rank is at the bottom.
    pub bottom: Color,
    pub last_move: Option<Move>,
    pub marks: Vec<Mark>,
    pub caption: Option<String>,
}

impl Figure {
    pub fn new(position: Position) -> Self {
        Self { position, bottom: Color::White, last_move: None, marks: Vec::new(), caption: None }
    }

    /// A square's column and row, counted from the top left.
    pub fn cell(&self, square: Square) -> (u8, u8) {
        let (file, rank) = (square.file(), square.rank());
        self.bottom.pick((file as u8, rank.mirrored() as u8), (file.mirrored() as u8, rank as u8))
    }

    pub fn square(&self, column: u8, row: u8) -> Square {
        let (file, rank) = (File::new(column), Rank::new(row));
        self.bottom.pick(Square::at(file, rank.mirrored()), Square::at(file.mirrored(), rank))
    }

    /// The squares that the last move left and reached.
    pub fn last_squares(&self) -> Option<[Square; 2]> {
        self.last_move.filter(|played| played.kind() != MoveKind::Pass).map(|played| [played.from(), played.landing()])
    }

    pub fn checked_king(&self) -> Option<Square> {
        self.position.pieces(self.position.turn, Role::King).only().filter(|_| self.position.in_check())
    }
}

/// The four colours of `[%cal]` and `[%csl]`.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Ink {
    Green,
    Red,
    Blue,
    Yellow,
}

impl Ink {
    pub fn name(self) -> &'static str {
        ["green", "red", "blue", "yellow"][self as usize]
    }

    pub fn rgb(self) -> Rgb {
        Rgb([[0x1E, 0x7D, 0x32], [0xC2, 0x28, 0x24], [0x1A, 0x56, 0xB8], [0xE8, 0x9B, 0x00]][self as usize])
    }

    /// Finds a colour by its name or its initial.
    fn named(name: &str) -> Option<Self> {
        let fits = |ink: &Self| [ink.name(), &ink.name()[..1]].iter().any(|known| known.eq_ignore_ascii_case(name));
        [Self::Green, Self::Red, Self::Blue, Self::Yellow].into_iter().find(fits)
    }
}

/// An arrow, or a marked square where both ends are the same.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Mark {
    pub from: Square,
    pub to: Square,
    pub ink: Ink,
}

impl Mark {
    pub fn is_arrow(self) -> bool {
        self.from != self.to
    }
}

impl FromStr for Mark {
    type Err = &'static str;

    /// `e4`, `e2e4`, `e2-e4`, `e2e4:red`, or `Re2e4` as in PGN.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().replace('-', "");
        let read = || {
            let (ink, squares) = match text.split_once(':') {
                Some((squares, ink)) => (Ink::named(ink)?, squares),
                None if text.len() % 2 == 1 => (Ink::named(text.get(..1)?)?, text.get(1..)?),
                None => (Ink::Green, text.as_str()),
            };
            let (from, to) = squares.split_at_checked(2)?;
            let from = Square::from_name(from)?;
            Some(Self { from, to: if to.is_empty() { from } else { Square::from_name(to)? }, ink })
        };
        read().ok_or("write a square or two, and perhaps green, red, blue or yellow, as in e4 or g1f3:red")
    }
}
