//! A game as written.

use std::ops::Range;

use super::{Kind, Outcome, Tag, Token};
use crate::notation::San;

/// A stretch of a game's text, in bytes from the game's start.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    /// The place of `part`, which is a slice of `whole`.
    pub fn locate(part: &[u8], whole: &[u8]) -> Self {
        let start = part.as_ptr().addr() - whole.as_ptr().addr();
        Self::new(start..start + part.len())
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn of(self, text: &[u8]) -> &[u8] {
        &text[self.range()]
    }

    /// The text, in a game that has been converted to UTF-8.
    pub fn text(self, text: &[u8]) -> &str {
        str::from_utf8(self.of(text)).unwrap_or("\u{FFFD}")
    }
}

/// A fault in the frame of a game, as against its moves.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Damage {
    OpenComment,
    OpenVariation,
    OpenTag,
    CutOff,
    TooLarge,
    TooManyTokens,
    TooDeep,
    TooManyTags,
    LongTag,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Game {
    pub tags: Vec<Tag>,
    pub tokens: Vec<Token>,
    pub result: Option<(Outcome, Span)>,
    /// The first damage, and where it starts.
    pub damage: Option<(Damage, Span)>,
    /// A comment ends at its first `}`, but could also be read as holding a pair of braces.
    pub may_nest: bool,
    /// The input ends in the middle of the game's last line.
    pub ends_abruptly: bool,
    /// For a row of a file of positions, the length of the row itself, before what was appended to its text.
    pub row_length: Option<usize>,
}

impl Game {
    /// A row of a file of positions has no result, and its position must be one that a game can reach.
    pub fn is_position(&self) -> bool {
        self.row_length.is_some()
    }

    pub fn damaged(&mut self, damage: Damage, span: Span) {
        self.damage.get_or_insert((damage, span));
    }

    pub fn main_line(&self) -> impl Iterator<Item = &Token> {
        let mut depth = 0;
        self.tokens.iter().filter(move |token| {
            depth += usize::from(matches!(token.kind, Kind::Open));
            let inside = depth > 0;
            depth -= usize::from(matches!(token.kind, Kind::Close));
            !inside
        })
    }

    /// The main line's moves, with `None` for a word that is no move.
    pub fn main_moves(&self) -> impl Iterator<Item = (Option<San>, Span)> {
        self.main_line().filter_map(|token| match token.kind {
            Kind::Move(written) => Some((Some(written), token.span)),
            Kind::Unreadable => Some((None, token.span)),
            _ => None,
        })
    }
}

/// What stands at some place in an input.
#[derive(Debug)]
pub(crate) enum Item {
    /// White space, a title or other text between games.
    Gap,
    /// A line between games that holds moves.
    StrayMoves,
    Game(Game),
}
