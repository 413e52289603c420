//! A game as paragraphs and diagrams. Its text has no control characters, and is escaped for no format.

use super::heading::Heading;
use crate::chess::notation::Language;
use crate::render::diagram::Figure;
use crate::render::diagram::graph::Graph;

/// Deeper variations are indented no further.
pub(super) const DEEPEST: usize = 6;

pub(crate) struct Article {
    pub heading: Heading,
    /// The first position for a live board, if the game has a start.
    pub(super) start: Option<Figure>,
    pub(super) blocks: Vec<Block>,
    /// The language that its notes are taken to be in.
    #[cfg_attr(not(feature = "pdf"), expect(dead_code, reason = "only a PDF is hyphenated"))]
    pub(super) language: &'static Language,
}

pub(super) enum Block {
    Paragraph(Kind, Vec<Span>),
    Diagram(Figure),
    Graph(Graph),
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum Kind {
    MainLine,
    Note,
    /// A variation, with its depth, from 1 to [`DEEPEST`].
    Variation(usize),
    /// What is wrong with the move before it, or with the game.
    Error,
}

/// Spaces stand between spans.
pub(super) enum Span {
    /// A move, with its number and its signs. It is never parted at the end of a line.
    Move(String, Option<Link>),
    /// The move at which an error ends a line.
    BadMove(String),
    Words(String),
}

/// How a live board gets to a move.
pub(super) struct Link {
    pub figure: Figure,
    /// The move before it, by its place among those with links from 1; the start is 0.
    pub before: usize,
    /// The NAG that says how good the move is, from 1 to 6.
    pub quality: Option<u32>,
}

impl Span {
    pub fn text(&self) -> &str {
        match self {
            Self::Move(text, _) | Self::BadMove(text) | Self::Words(text) => text,
        }
    }

    pub fn text_mut(&mut self) -> &mut String {
        match self {
            Self::Move(text, _) | Self::BadMove(text) | Self::Words(text) => text,
        }
    }
}
