//! The values of tags that mean something to the judge: results and variants.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, space0};
use nom::combinator::{not, value};
use nom::sequence::{delimited, terminated};

use crate::chess::notation::Parsed;
use crate::chess::notation::characters::{is_dash, such_that};
use crate::chess::rules::{Color, Variant};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Outcome {
    Win(Color),
    Draw,
    /// `1/2-0` or `0-1/2`: an arbiter has given this side half a point, and the other none.
    Half(Color),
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
            Self::Half(color) => color.pick("1/2-0", "0-1/2"),
            Self::DoubleForfeit => "0-0",
            Self::Unknown => "*",
        }
    }

    /// The standard has markers for only four results. With any other, the movetext ends in `*`.
    pub fn marker(self) -> Self {
        if matches!(self, Self::Half(_) | Self::DoubleForfeit) { Self::Unknown } else { self }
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
            b"*" => Some(Self::Unknown),
            b"1/2-1/2" => Some(Self::Draw),
            b"1-0" | b"+/-" | b"+-" | b"+:-" | b"+--" | b"1F-0F" => Some(Self::Win(Color::White)),
            b"0-1" | b"-/+" | b"-+" | b"-:+" | b"--+" | b"0F-1F" => Some(Self::Win(Color::Black)),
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
        value(Outcome::Half(Color::Black), (char('0'), to(), half())),
        value(Outcome::Win(Color::White), (char('1'), to(), char('0'))),
        value(Outcome::Win(Color::Black), (char('0'), to(), char('1'))),
        value(Outcome::Draw, (half(), to(), half())),
        value(Outcome::Half(Color::White), (half(), to(), char('0'))),
        value(Outcome::Draw, fraction()),
    ));
    let ends = not(such_that(|c| c.is_ascii_alphanumeric() || is_dash(c)));
    alt((value(Outcome::Unknown, char('*')), terminated(score, ends))).parse(input)
}

/// The rules that a game is played by.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) struct Ruleset {
    pub variant: Variant,
    /// Kings and rooks may start and castle as in Chess960.
    pub is_chess960: bool,
}

impl Ruleset {
    /// The rules that a name means, whatever its case and punctuation. `None` if they are not supported.
    pub fn named(text: &[u8]) -> Option<Self> {
        let name: arrayvec::ArrayVec<u8, 32> = text
            .iter()
            .filter(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii())
            .map(u8::to_ascii_lowercase)
            .take(32)
            .collect();
        let stem = name.strip_suffix(b"960");
        let variant = match stem.unwrap_or(&name) {
            b"" | b"standard" | b"normal" | b"chess" | b"fromposition" | b"classical" | b"classic"
            | b"standardchess" | b"orthodox" | b"regular" | b"oddschess" | b"thematic" | b"schach" => Variant::Chess,
            b"fischerandom"
            | b"fischerrandom"
            | b"fischerrandomchess"
            | b"fischerandomchess"
            | b"fischer"
            | b"frc"
            | b"dfrc"
            | b"wildfr"
            | b"chess9lx"
            | b"freestyle"
            | b"freestylechess"
            | b"fisherrandom" => {
                return Some(Self { variant: Variant::Chess, is_chess960: true });
            }
            b"crazyhouse" | b"zh" | b"crazy" => Variant::Crazyhouse,
            b"atomic" | b"atomicchess" | b"atom" => Variant::Atomic,
            b"antichess" => Variant::Antichess,
            b"giveaway" | b"giveawaychess" => Variant::Giveaway,
            b"suicide" | b"suicidechess" => Variant::Suicide,
            b"horde" | b"hordechess" => Variant::Horde,
            b"racingkings" | b"racing" => Variant::RacingKings,
            b"threecheck" | b"3check" | b"threechecks" | b"3checks" => Variant::ThreeCheck,
            b"kingofthehill" | b"koth" => Variant::KingOfTheHill,
            _ => return None,
        };
        Some(Self { variant, is_chess960: stem.is_some() })
    }

    /// The rules of a game by its `Variant` tag, where these are the rules of games that name none.
    #[inline]
    pub fn or_tagged(self, tag: Option<&[u8]>) -> Option<Self> {
        let Some(tag) = tag.filter(|tag| !matches!(*tag, [] | b"?")) else { return Some(self) };
        Self::named(tag).map(|tagged| Self { is_chess960: self.is_chess960 || tagged.is_chess960, ..tagged })
    }
}
