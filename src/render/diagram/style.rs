//! How diagrams look.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::Pieces;

/// The widths in pixels that a picture may have.
pub(crate) const SIZES: RangeInclusive<u32> = 64..=4096;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Rgb(pub [u8; 3]);

impl Rgb {
    /// This colour under a film of another, which hides so many per cent of it.
    pub fn under(self, film: Self, percent: u16) -> Self {
        Self(
            [0, 1, 2]
                .map(|at| ((u16::from(self.0[at]) * (100 - percent) + u16::from(film.0[at]) * percent) / 100) as u8),
        )
    }
}

impl FromStr for Rgb {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digits: Option<Vec<u32>> = text.trim_start_matches('#').chars().map(|digit| digit.to_digit(16)).collect();
        match digits.as_deref() {
            Some(&[red, green, blue]) => Ok(Self([red, green, blue].map(|digit| digit as u8 * 17))),
            Some(six @ [_, _, _, _, _, _]) => Ok(Self([0, 2, 4].map(|at| (six[at] * 16 + six[at + 1]) as u8))),
            _ => Err("write a colour in hexadecimal, as in '#b48a64'"),
        }
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Theme {
    pub light: Rgb,
    pub dark: Rgb,
    /// Dark squares are drawn as lines, and marks have no colour.
    pub hatched: bool,
}

impl Theme {
    /// The themes, in the order of their names.
    pub const ALL: [Self; 4] = [
        Self { light: Rgb([0xEE, 0xD9, 0xB6]), dark: Rgb([0xB4, 0x8A, 0x64]), hatched: false },
        Self { light: Rgb([0xDF, 0xE6, 0xEC]), dark: Rgb([0x7F, 0x9F, 0xBC]), hatched: false },
        Self { light: Rgb([0xEC, 0xEE, 0xD4]), dark: Rgb([0x7C, 0x9E, 0x62]), hatched: false },
        Self { light: Rgb([0xFF, 0xFF, 0xFF]), dark: Rgb([0xB4, 0xB4, 0xB4]), hatched: true },
    ];
    pub const NAMES: [&str; 4] = ["brown", "blue", "green", "print"];
    pub const PRINT: Self = Self::ALL[3];
    pub const LAST_MOVE: Rgb = Rgb([0xD8, 0xD2, 0x2A]);
    pub const CHECK: Rgb = Rgb([0xE6, 0x2B, 0x1E]);
}

#[derive(Clone, Debug)]
pub(crate) struct Style {
    pub theme: Theme,
    /// The picture's width in pixels, within [`SIZES`].
    pub size: u32,
    pub coordinates: bool,
    /// The coordinates stand in the corners of the outer squares, and not around the board.
    pub inner_coordinates: bool,
    /// The least pixels around the board, and whether they are left unpainted.
    pub least_margin: u32,
    pub clear_margin: bool,
    pub turn_marker: bool,
    /// The last move and a check are shown.
    pub highlights: bool,
    pub pieces: Pieces,
}

impl Default for Style {
    fn default() -> Self {
        let theme = Theme::ALL[0];
        Self {
            theme,
            size: 400,
            coordinates: true,
            inner_coordinates: false,
            least_margin: 0,
            clear_margin: false,
            turn_marker: false,
            highlights: true,
            pieces: Pieces::Own,
        }
    }
}

impl Style {
    /// The side of a square, a whole number of pixels so that edges are sharp.
    pub fn square(&self) -> u32 {
        let needed = match () {
            () if self.turn_marker => self.size / 15,
            () if self.coordinates && !self.inner_coordinates => self.size / 20,
            () => self.theme.hatched.into(),
        };
        (self.size - 2 * needed.max(self.least_margin.min(self.size / 4))) / 8
    }

    /// The pixels above and to the left of the board.
    pub fn margin(&self) -> u32 {
        (self.size - 8 * self.square()) / 2
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Paper {
    A4,
    Letter,
}

impl Paper {
    /// The paper's name, as CSS and LaTeX have it.
    pub fn name(self) -> &'static str {
        ["a4", "letter"][self as usize]
    }

    /// The paper's width and height.
    #[cfg(feature = "pdf")]
    pub fn points(self) -> [u32; 2] {
        [[595, 842], [612, 792]][self as usize]
    }
}
