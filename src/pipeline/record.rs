//! A judged game, as jobs receive it.

use std::borrow::Cow;

use crate::input::Source;
use crate::pgn::{Damage, Element, Game, Header, Key, Tag, reader};
use crate::replay::{self, Finding, Judgement};

/// What a job wants of games that have no findings. Games with findings always come whole.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Needs {
    /// The text in UTF-8, and the tags.
    pub text: bool,
    /// The moves of the main line.
    pub line: bool,
}

impl Needs {
    pub const ALL: Self = Self { text: true, line: true };
}

/// Where something stands in its source. All three count from 1.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Place {
    pub game: u64,
    pub line: u64,
    pub column: u64,
}

impl Default for Place {
    fn default() -> Self {
        Self::START
    }
}

impl Place {
    pub const START: Self = Self { game: 1, line: 1, column: 1 };

    /// The place after some text.
    pub fn after(self, text: &[u8]) -> Self {
        let characters = |text: &[u8]| {
            if text.is_ascii() {
                return text.len() as u64;
            }
            let marks = memchr::memmem::find_iter(text, "\u{FEFF}").count();
            (text.iter().filter(|&&byte| byte & 0xC0 != 0x80).count() - marks) as u64
        };
        match memchr::memrchr(b'\n', text) {
            Some(last) => Self {
                line: self.line + memchr::memchr_iter(b'\n', text).count() as u64,
                column: 1 + characters(&text[last + 1..]),
                ..self
            },

            None => Self { column: self.column + characters(text), ..self },
        }
    }

    /// The place reached by going from here as far as `offset` is from [`Place::START`].
    pub fn moved(self, offset: Self) -> Self {
        let column = if offset.line > 1 { offset.column } else { self.column + offset.column - 1 };
        Self { game: self.game + offset.game - 1, line: self.line + offset.line - 1, column }
    }
}

pub(crate) struct Record<'a> {
    pub source: &'a Source,
    pub place: Place,
    pub text: &'a [u8],
    pub tags: &'a [Tag],
    /// Present where the plain path has parsed the game.
    pub(super) parsed: Option<&'a Game>,
    pub judged: Judgement,
    /// Not a game but a skipped line that holds moves. Only jobs that ask get these.
    pub is_stray: bool,
    /// Set by a selector that has met the same game before.
    pub is_duplicate: bool,
}

impl<'a> Record<'a> {
    pub fn header(&self) -> Header<'a> {
        Header { text: self.text, tags: self.tags }
    }

    /// Whether this is a row of a file of positions.
    pub fn is_position(&self) -> bool {
        self.parsed.is_some_and(Game::is_position)
    }

    /// The text as it stood in the input, in UTF-8.
    pub fn original(&self) -> &'a [u8] {
        &self.text[..self.parsed.and_then(|game| game.row_length).unwrap_or(self.text.len())]
    }

    /// A cell with escaped quotes stands nowhere in its row as it is; the row's start stands for it.
    pub fn place_of(&self, finding: &Finding) -> Place {
        self.place.after(self.original().get(..finding.span.start as usize).unwrap_or_default())
    }

    /// Whether the game was too large to be held, so that `text` is only its start.
    pub fn is_partial(&self) -> bool {
        self.parsed.is_some_and(|game| matches!(game.damage, Some((Damage::TooLarge, _))))
    }

    /// The movetext, if the tuned path vouched for the game. Then braces alternate, and there is no other comment.
    pub fn regular_movetext(&self) -> Option<&'a [u8]> {
        let last = self.tags.last().filter(|_| self.parsed.is_none())?;
        Some(self.text[last.value.end as usize + 2..].trim_ascii_start())
    }

    pub fn game(&self) -> Cow<'a, Game> {
        match self.parsed.filter(|_| !self.judged.nested) {
            Some(game) => Cow::Borrowed(game),
            None => Cow::Owned(reader::reparse(self.text, self.judged.nested)),
        }
    }

    /// The movetext with its moves resolved.
    pub fn elements(&self) -> Vec<Element<'a>> {
        let regular = self.regular_movetext().and_then(|movetext| replay::regular_elements(movetext, &self.judged));
        regular.unwrap_or_else(|| replay::elements(self.text, &self.game(), &self.judged))
    }

    /// The game's address on the web, if it has one.
    pub fn address(&self) -> Option<Cow<'a, str>> {
        let header = self.header();
        [header.get(Key::Link), header.get(Key::Site), header.named("GameUrl")]
            .into_iter()
            .flatten()
            .find(|value| value.starts_with("http"))
    }
}
