//! What the grammar finds in the text of a game. Only the judge reads this, and makes the game from it.

use super::{Kind, Outcome, Span, Tag, Token};
use crate::chess::notation::San;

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
pub(crate) struct Syntax {
    pub tags: Vec<Tag>,
    pub tokens: Vec<Token>,
    pub result: Option<(Outcome, Span)>,
    /// The first damage, and where it starts.
    pub damage: Option<(Damage, Span)>,
    /// A comment ends at its first `}`, but could also be read as holding a pair of braces.
    pub may_nest: bool,
    /// The game's first token is a line that names the players.
    pub has_heading: bool,
    /// Some token is a move in descriptive notation.
    pub has_described: bool,
    /// The input ends in the middle of the game's last line.
    pub ends_abruptly: bool,
}

/// How a game's movetext ends.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Marker {
    Written(Outcome, Span),
    /// There is no result, with the last thing that the game has.
    Missing(Span),
    /// There is no result, and the input ends in the middle of the game's last line.
    CutOff(Span),
}

impl Marker {
    pub fn outcome(self) -> Option<Outcome> {
        if let Self::Written(outcome, _) = self { Some(outcome) } else { None }
    }
}

impl Syntax {
    pub fn marker(&self) -> Marker {
        let last = self.tokens.last().map(|token| token.span).or(self.tags.last().map(|tag| tag.name));
        match self.result {
            Some((outcome, span)) => Marker::Written(outcome, span),
            None if self.ends_abruptly => Marker::CutOff(last.unwrap_or_default()),
            None => Marker::Missing(last.unwrap_or_default()),
        }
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
            Kind::Described | Kind::Unreadable => Some((None, token.span)),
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
    Game(Syntax),
}
