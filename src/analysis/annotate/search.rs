//! What an analysis asks of an engine.

use crate::chess::rules::{Move, Position};
use crate::query::classify::comment::Eval;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(crate) enum Effort {
    /// About an eighth of the budget.
    Quick,
    Full,
}

/// A position with the moves that led to it, without which an engine could not see repetitions.
pub(crate) struct Question<'a> {
    pub start: Position,
    pub moves: &'a [Move],
    /// The position after those moves. It has a legal move.
    pub position: Position,
    pub effort: Effort,
}

#[derive(Clone, PartialEq, Debug)]
pub(crate) struct Answer {
    /// From the side to move. `None` if the engine gave only a move.
    pub eval: Option<Eval>,
    /// The best line, all of whose moves are legal.
    pub line: Vec<Move>,
}

pub(crate) trait Searcher {
    type Error;

    fn search(&mut self, question: &Question) -> Result<Answer, Self::Error>;
}

/// The best line in a position, and how good the next best move is.
pub(crate) struct Choice {
    pub best: Answer,
    /// From the side to move. `None` if the engine has named no other move.
    pub second: Option<Eval>,
}

/// A searcher that can follow two moves at once.
pub(crate) trait MultiPv: Searcher {
    fn compare(&mut self, question: &Question) -> Result<Choice, Self::Error>;
}
