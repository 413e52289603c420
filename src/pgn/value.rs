//! The values of tags that mean something to the judge: results, dates and variants.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, space0};
use nom::combinator::{not, value};
use nom::sequence::{delimited, terminated};

use crate::notation::Parsed;
use crate::notation::characters::{is_dash, such_that};
use crate::rules::Color;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Outcome {
    Win(Color),
    Draw,
    /// `0-0`: neither player came.
    DoubleForfeit,
    /// `*`.
    Unknown,
}

impl Outcome {
    pub fn text(self) -> &'static str {
        match self {
            Self::Win(color) => color.pick("1-0", "0-1"),
            Self::Draw => "1/2-1/2",
            Self::DoubleForfeit => "0-0",
            Self::Unknown => "*",
        }
    }

    /// One of the standard's four spellings.
    pub fn standard(text: &[u8]) -> Option<Self> {
        match text {
            b"1-0" => Some(Self::Win(Color::White)),
            b"0-1" => Some(Self::Win(Color::Black)),
            b"1/2-1/2" => Some(Self::Draw),
            b"*" => Some(Self::Unknown),
            _ => None,
        }
    }

    /// The value of a `Result` tag, with the signs that pairing programs write for forfeits.
    pub fn from_tag(text: &[u8]) -> Option<Self> {
        match text.trim_ascii() {
            b"+/-" | b"+-" | b"+:-" | b"+--" | b"1F-0F" => Some(Self::Win(Color::White)),
            b"-/+" | b"-+" | b"-:+" | b"--+" | b"0F-1F" => Some(Self::Win(Color::Black)),
            b"0-0" | b"0:0" | b"-/-" | b"-:-" | b"0F-0F" => Some(Self::DoubleForfeit),
            b"=" | b"=-=" => Some(Self::Draw),
            text => result(text).ok().map(|(_, outcome)| outcome),
        }
    }
}

/// `1-0`, `0:1`, `½–½`, `0.5-0.5`, `1/2`, `*`. `0-0` is left to be read as castling.
pub(super) fn result(input: &[u8]) -> Parsed<'_, Outcome> {
    let to = || delimited(space0, such_that(|c| is_dash(c) || c == ':'), space0);
    let fraction = || alt((value((), tag("1/2")), value((), such_that(|c| c == '½'))));
    let half = || alt((fraction(), value((), alt((tag("0.5"), tag("0,5"))))));
    let score = alt((
        value(Outcome::Win(Color::White), (char('1'), to(), char('0'))),
        value(Outcome::Win(Color::Black), (char('0'), to(), char('1'))),
        value(Outcome::Draw, (half(), to(), half())),
        value(Outcome::Draw, fraction()),
    ));
    let ends = not(such_that(|c| c.is_ascii_alphanumeric() || is_dash(c)));
    alt((value(Outcome::Unknown, char('*')), terminated(score, ends))).parse(input)
}

/// A date of which any part may be unknown, which is 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
pub(crate) struct Date {
    pub year: u16,
    pub month: u8,
    pub day: u8,
}

impl Date {
    /// `2024.03.09`, `2024.??.??`, `2024-03`, `9.3.2024`. Where day and month could be either way round, as in
    /// `03/09/2024`, only the year is taken.
    #[inline]
    pub fn parse(text: &[u8]) -> Option<Self> {
        if let &[y1, y2, y3, y4, b'.', m1, m2, b'.', d1, d2] = text {
            let digits = u64::from_le_bytes([y1, y2, y3, y4, m1, m2, d1, d2]) ^ 0x3030_3030_3030_3030;
            if (digits | digits.wrapping_add(0x0606_0606_0606_0606)) & 0xF0F0_F0F0_F0F0_F0F0 == 0 {
                let [century, _, year, _, month, _, day, _] = (digits * 10 + (digits >> 8)).to_le_bytes();
                return Some(Self { year: u16::from(century) * 100 + u16::from(year), month, day });
            }
        }
        Self::parse_loosely(text)
    }

    /// Whether a tag's value is anything but a day that no calendar has.
    #[inline]
    pub fn may_exist(text: &[u8]) -> bool {
        Self::parse(text).is_none_or(Self::exists)
    }

    fn parse_loosely(text: &[u8]) -> Option<Self> {
        let (mut parts, mut digits, mut count) = ([0u16; 3], [0; 3], 0);
        for &byte in text.trim_ascii() {
            match byte {
                b'0'..=b'9' if digits[count] < 4 => parts[count] = parts[count] * 10 + u16::from(byte - b'0'),
                b'?' => {
                    parts[count] = 0;
                    digits[count] = digits[count].min(3);
                }
                b'.' | b'-' | b'/' if count < 2 => {
                    count += 1;
                    continue;
                }
                b' ' | b'T' if count == 2 => break,
                _ => return None,
            }
            digits[count] += 1;
        }
        let [year, month, day] = match (digits, parts) {
            ([4, 0..=2, 0..=2], parts) => parts,
            ([1..=2, 1..=2, 4], [day, month, year]) if text.contains(&b'.') || day > 12 || day == month => {
                [year, month, day]
            }
            ([1..=2, 1..=2, 4], [month, day @ 13..=99, year]) => [year, month, day],
            ([1..=2, 1..=2, 4], [_, _, year]) => [year, 0, 0],
            _ => return None,
        };
        Some(Self { year, month: month as u8, day: day as u8 })
    }

    /// `2024-03-09`, or as much of that as is known.
    #[cfg(feature = "cli")]
    pub fn iso(self) -> String {
        let (Self { year, month, day }, digit) = (self, |number: u16| char::from(b'0' + (number % 10) as u8));
        let mut text: String = [year / 1000, year / 100, year / 10, year].into_iter().map(digit).collect();
        for part in [month, day].into_iter().map(u16::from).take_while(|&part| part > 0) {
            text.extend(['-', digit(part / 10), digit(part)]);
        }
        text
    }

    /// Whether some calendar has this day. Century years count as leap years, as in the Julian calendar, up to 1900.
    #[inline]
    pub fn exists(self) -> bool {
        self.month <= 12 && (self.day <= 28 || self.day <= self.days_in_month())
    }

    pub fn days_in_month(self) -> u8 {
        let skipped = self.year > 1900 && self.year.is_multiple_of(100) && !self.year.is_multiple_of(400);
        match self.month {
            2 => 28 + u8::from(self.year.is_multiple_of(4) && !skipped),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Variant {
    Chess,
    Chess960,
    Other,
}

impl Variant {
    pub fn from_tag(text: &[u8]) -> Self {
        let name: arrayvec::ArrayVec<u8, 32> = text
            .iter()
            .filter(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii())
            .map(u8::to_ascii_lowercase)
            .take(32)
            .collect();
        match name.as_slice() {
            b"" | b"standard" | b"normal" | b"chess" | b"fromposition" | b"classical" | b"classic"
            | b"standardchess" | b"orthodox" | b"regular" | b"oddschess" | b"thematic" => Self::Chess,
            b"chess960"
            | b"960"
            | b"fischerandom"
            | b"fischerrandom"
            | b"fischerrandomchess"
            | b"fischerandomchess"
            | b"fischer"
            | b"frc"
            | b"dfrc"
            | b"wildfr"
            | b"schach960"
            | b"chess9lx"
            | b"freestyle"
            | b"freestylechess"
            | b"fischerrandom960"
            | b"fisherrandom" => Self::Chess960,
            _ => Self::Other,
        }
    }
}
