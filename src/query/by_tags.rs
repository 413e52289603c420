//! The tests that need only a game's tags, and so run before its replay.

use std::str::FromStr;

use crate::classify::control;
use crate::classify::{Name, tags};
use crate::pgn::{Date, Header, Key, Outcome};
use crate::rules::Color;

/// Within a list of names, results, codes or speeds, any one will do.
#[derive(Clone, Debug, Default)]
pub(crate) struct ByTags {
    pub players: Vec<Name>,
    pub white: Vec<Name>,
    pub black: Vec<Name>,
    pub results: Vec<Outcome>,
    pub min_elo: Option<u32>,
    pub max_elo: Option<u32>,
    /// One player within those bounds is enough.
    pub either: bool,
    pub since: Option<Date>,
    pub until: Option<Date>,
    pub eco: Vec<EcoRange>,
    pub speeds: Vec<String>,
}

/// Whether a list is empty or has an item that passes.
pub(super) fn any_of<T>(list: &[T], test: impl FnMut(&T) -> bool) -> bool {
    list.is_empty() || list.iter().any(test)
}

impl ByTags {
    pub fn is_empty(&self) -> bool {
        let lists = [
            self.players.len(),
            self.white.len(),
            self.black.len(),
            self.results.len(),
            self.eco.len(),
            self.speeds.len(),
        ];
        lists == [0; 6] && self.min_elo.or(self.max_elo).is_none() && self.since.or(self.until).is_none()
    }

    /// Where the result or the ECO code is not in the tags, the game passes here and is tested after its replay.
    pub fn hold(&self, header: Header) -> bool {
        let plays = |name: &Name, color| tags::plays(header, color, name);
        let rated = |color| {
            tags::rating(header, color).is_some_and(|elo| {
                self.min_elo.is_none_or(|min| elo >= min) && self.max_elo.is_none_or(|max| elo <= max)
            })
        };
        let tagged_result = || {
            header
                .raw(Key::Result)
                .and_then(|text| Outcome::from_tag(text.as_bytes()))
                .filter(|&result| result != Outcome::Unknown)
        };
        let takes_part = |name: &Name| plays(name, Color::White) || plays(name, Color::Black);
        any_of(&self.players, takes_part)
            && any_of(&self.white, |name| plays(name, Color::White))
            && any_of(&self.black, |name| plays(name, Color::Black))
            && any_of(&self.results, |&result| tagged_result().is_none_or(|tagged| tagged == result))
            && (self.min_elo.or(self.max_elo).is_none()
                || if self.either { Color::BOTH.into_iter().any(rated) } else { Color::BOTH.into_iter().all(rated) })
            && self.since.is_none_or(|since| header.date().is_some_and(|date| first_day(date) >= first_day(since)))
            && self.until.is_none_or(|until| header.date().is_some_and(|date| last_day(date) <= last_day(until)))
            && any_of(&self.eco, |range| header.known(Key::Eco).is_none_or(|code| range.contains(&code)))
            && any_of(&self.speeds, |speed| control::speed(header) == speed)
    }
}

fn first_day(date: Date) -> (u16, u8, u8) {
    (date.year, date.month.max(1), date.day.max(1))
}

fn last_day(date: Date) -> (u16, u8, u8) {
    let month = if date.month == 0 { 12 } else { date.month };
    (date.year, month, if date.day == 0 { Date { month, ..date }.days_in_month() } else { date.day })
}

/// `B20-B99`, `B90`, or a start such as `B9` or `B`.
#[derive(Clone, Debug)]
pub(crate) struct EcoRange(String, String);

impl FromStr for EcoRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.to_ascii_uppercase();
        let (first, last) = text.split_once('-').unwrap_or((&text, &text));
        let range = Self(format!("{:0<3}", first.trim()), format!("{:9<3}", last.trim()));
        let is_code = |code: &str| matches!(code.as_bytes(), [b'A'..=b'E', b'0'..=b'9', b'0'..=b'9']);
        (is_code(&range.0) && is_code(&range.1) && range.0 <= range.1)
            .then_some(range)
            .ok_or("write a code from A00 to E99, or a range such as B20-B99")
    }
}

impl EcoRange {
    pub fn contains(&self, code: &str) -> bool {
        code.get(..3).is_some_and(|code| (self.0.as_str()..=self.1.as_str()).contains(&code))
    }
}
