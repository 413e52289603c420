//! What is the same all through a publication.

use crate::chess::notation::{Language, Notation};
use crate::chess::rules::Color;
use crate::render::diagram::{Paper, Svg};

/// Where a game asks for one.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Diagrams {
    /// Diagrams stand at a game's diagram marks, and at a start of its own
    Marked,
    /// Diagrams also stand wherever the game has arrows
    Arrows,
    None,
}

/// How a variation within another is set off.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Nesting {
    /// It has a paragraph of its own, further indented.
    Indented,
    /// It stays in the paragraph, between brackets. That suits a narrow column.
    Bracketed,
}

pub(crate) struct Design {
    pub notation: Notation,
    pub language: &'static Language,
    pub diagrams: Diagrams,
    /// A diagram also stands after every so many moves of the main line.
    pub every: Option<u32>,
    /// A game with evaluations ends in their graph.
    pub has_graphs: bool,
    /// The side at the bottom. By default that is a study's `Orientation`, or White.
    pub bottom: Option<Color>,
    pub nesting: Nesting,
    pub svg: Svg,
    pub paper: Paper,
    pub columns: u8,
}

#[cfg(feature = "pdf")]
impl Design {
    /// The design of a publication that has no games.
    pub fn of_tables(paper: Paper) -> Self {
        Self {
            notation: Notation::STANDARD,
            language: Language::ENGLISH,
            diagrams: Diagrams::None,
            every: None,
            has_graphs: false,
            bottom: None,
            nesting: Nesting::Bracketed,
            svg: Svg::new(Default::default()),
            paper,
            columns: 2,
        }
    }
}
