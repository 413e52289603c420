//! One thing that is wrong with a game.

use super::Code;
use crate::pgn::Span;
use crate::rules::{Bitboard, Position};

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

/// What was probably played instead.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Suggestion {
    pub text: String,
    pub ply: u32,
    pub certain: bool,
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
