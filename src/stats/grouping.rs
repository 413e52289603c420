//! Which groups a game belongs to.

use std::borrow::Cow;
use std::fmt::{self, Write};
use std::str::FromStr;

use super::Groups;
use crate::classify::opening::Opening;
use crate::classify::{Name, tags};
use crate::game::Game;
use crate::notation::write;
use crate::pgn::Key;
use crate::rules::{Color, End};

pub(crate) const SEPARATOR: char = '\u{1F}';
const BAND: u32 = 200;
const UNKNOWN: &str = "?";

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) enum By {
    /// One of [`By::SIMPLE`].
    Simple(&'static str),
    Tag(String),
    Line(usize),
}

impl By {
    pub const PLAYER: Self = Self::Simple("player");
    pub const COLOR: Self = Self::Simple("color");
    pub const OPENING: Self = Self::Simple("opening");
    const SIMPLE: [&str; 13] = [
        "player", "color", "white", "black", "event", "opening", "eco", "year", "month", "rating", "speed", "end",
        "file",
    ];

    /// The name of the key's column.
    pub fn column(&self) -> &str {
        match self {
            Self::Simple(name) => name,
            Self::Tag(name) => name,
            Self::Line(_) => "line",
        }
    }

    /// Whether the groups have an order of their own.
    pub fn is_scale(&self) -> bool {
        matches!(self, Self::Simple("year" | "month" | "rating"))
    }
}

impl FromStr for By {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let by = match text.split_once(':') {
            Some(("tag", name)) if !name.is_empty() => Some(Self::Tag(name.into())),
            Some(("line", plies)) => plies.parse().ok().filter(|&plies| plies > 0).map(Self::Line),
            _ => Self::SIMPLE.into_iter().find(|&name| name == text).map(Self::Simple),
        };
        by.ok_or_else(|| format!("the keys are {}, tag:NAME and line:N", Self::SIMPLE.join(", ")))
    }
}

impl fmt::Display for By {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Simple(name) => f.write_str(name),
            Self::Tag(name) => write!(f, "tag:{name}"),
            Self::Line(plies) => write!(f, "line:{plies}"),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Grouping {
    pub keys: Vec<By>,
    /// Only this person's side of each game counts.
    pub profile: Option<Name>,
}

impl Grouping {
    /// Whether a game counts once for each player, from that player's side.
    pub fn is_personal(&self) -> bool {
        self.profile.is_some() || self.keys.contains(&By::PLAYER) || self.keys.contains(&By::COLOR)
    }

    pub fn add(&self, groups: &mut Groups, game: &Game, end: End, opening: Option<Opening>) {
        let sides = if self.keys.is_empty() { 0 } else { 1 + usize::from(self.is_personal()) };
        let mut key = String::new();
        for side in Color::BOTH.into_iter().take(sides) {
            let player = game.header().known(tags::player_key(side));
            let is_bye = game.plies == 0 && player.as_ref().is_none_or(|name| name.eq_ignore_ascii_case("bye"));
            if self.profile.as_ref().is_some_and(|name| !player.is_some_and(|player| name.matches(&player)))
                || is_bye && self.keys.contains(&By::PLAYER)
            {
                continue;
            }
            key.clear();
            for by in &self.keys {
                let value = self.value(by, game, side, end, opening).unwrap_or(UNKNOWN.into());
                let _ = write!(key, "{}{SEPARATOR}", value.trim().replace(SEPARATOR, " "));
            }
            key.pop();
            let index = groups
                .get_index_of(key.as_str())
                .unwrap_or_else(|| groups.insert_full(key.as_str().into(), Default::default()).0);
            groups[index].add(game, side);
        }
    }

    fn value<'a>(
        &self,
        by: &By,
        game: &'a Game,
        side: Color,
        end: End,
        opening: Option<Opening>,
    ) -> Option<Cow<'a, str>> {
        let header = game.header();
        match by {
            By::Tag(name) => header.named(name).filter(|value| !value.is_empty()),
            By::Line(plies) => Some(write::line(&game.start, game.line.iter().take(*plies).map(|ply| ply.played())))
                .filter(|line| !line.is_empty())
                .map(Cow::Owned),
            By::Simple("player") => header.known(tags::player_key(side)),
            By::Simple("color") => Some(side.name().into()),
            By::Simple("opening") => Some(opening?.name.into()),
            By::Simple("eco") => Some(opening?.eco.into()),
            By::Simple("year") => Some(format!("{:04}", header.date()?.year).into()),
            By::Simple("month") => header
                .date()
                .filter(|date| date.month > 0)
                .map(|date| format!("{:04}-{:02}", date.year, date.month).into()),
            By::Simple("rating") => {
                let of = |color| tags::rating(header, color);
                let low = if self.is_personal() { of(side)? } else { (of(Color::White)? + of(Color::Black)?) / 2 }
                    / BAND
                    * BAND;
                Some(format!("{low}-{}", low + BAND - 1).into())
            }
            By::Simple("speed") => Some(tags::speed(header).into()),
            By::Simple("end") => Some(end.name().into()),
            By::Simple("file") => Some(game.origin.name.as_str().into()),
            By::Simple(tag) => header.known(Key::of(tag.as_bytes())),
        }
    }
}
