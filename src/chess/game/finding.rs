//! One thing that is wrong with a game.

use super::{Code, Severity};
use crate::chess::pgn::Span;
use crate::chess::rules::{Bitboard, Position};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Finding {
    pub code: Code,
    pub span: Span,
    pub message: String,
    pub article: &'static str,
    pub help: Option<String>,
    /// The number of the half-move at `span`, along its line.
    pub ply: Option<u32>,
    pub in_variation: bool,
    /// The position concerned: for a move, the one before it.
    pub position: Option<Position>,
    /// The squares that the message speaks of.
    pub marks: Bitboard,
}

impl Finding {
    pub fn new(code: Code, span: Span, message: impl Into<String>) -> Self {
        let (message, article) = (message.into(), code.entry().article);
        Self {
            code,
            span,
            message,
            article,
            help: None,
            ply: None,
            in_variation: false,
            position: None,
            marks: Bitboard::EMPTY,
        }
    }

    pub fn is_error(&self) -> bool {
        self.code.severity() == Severity::Error
    }

    pub fn article(self, article: &'static str) -> Self {
        Self { article, ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn showing(self, position: &Position, marks: Bitboard) -> Self {
        Self { position: Some(*position), marks, ..self }
    }

    pub fn at_ply(self, ply: usize) -> Self {
        Self { ply: Some(ply as u32), ..self }
    }
}
