//! What is the same all through a publication.

use crate::chess::notation::{Language, Notation};
use crate::chess::rules::Color;
use crate::render::diagram::{Paper, Phrase, Svg};

/// Where a game asks for one.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Diagrams {
    /// Diagrams stand at a game's diagram marks, and at a start of its own
    Marked,
    /// Diagrams also stand wherever the game has arrows
    Arrows,
    None,
}

pub(crate) struct Design {
    pub title: Option<String>,
    pub notation: Notation,
    pub language: &'static Language,
    pub diagrams: Diagrams,
    /// A diagram also stands after every so many moves of the main line.
    pub every: Option<u32>,
    /// A game with evaluations ends in their graph.
    pub has_graphs: bool,
    pub bottom: Color,
    pub svg: Svg,
    pub paper: Paper,
    pub columns: u8,
}

impl Design {
    /// A collection has one even if none is given.
    pub(super) fn title(&self, games: usize) -> Option<&str> {
        self.title.as_deref().or((games > 1).then(|| Phrase::Games.of(self.language)))
    }
}
