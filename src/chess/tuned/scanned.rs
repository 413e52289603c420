//! A game between its scan and its replay.

use super::values::Values;
use crate::chess::game::Game;
use crate::chess::notation::Language;
use crate::chess::pgn::{Marker, Span};

/// What the scan of a game, whose text is in order, leaves for its replay.
pub(crate) struct Scanned {
    /// The text from the end of the tags to the end of the game.
    pub movetext: Span,
    /// The bytes up to the next game, and the line feeds in them.
    pub extent: u32,
    pub line_ends: u32,
    pub marker: Marker,
    pub values: Values,
    pub language: &'static Language,
    /// The length of the main line, and its place in the first wave.
    pub plies: u32,
    pub(super) line: u32,
    /// Counts the scans of a block. Its lines carry this.
    pub(super) number: u32,
    /// The number of the game's sketch, if its tree is wanted.
    pub(super) sketch: Option<u32>,
}

impl Scanned {
    /// Gives a game its result.
    #[inline]
    pub fn frame(&self, game: &mut Game) {
        game.result = self.values.result;
        game.marker = self.marker.outcome().unwrap_or(game.result);
    }
}
