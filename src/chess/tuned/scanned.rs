//! A game between its scan and its replay.

use std::ops::Range;

use super::values::Values;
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
    pub(super) language: &'static Language,
    /// Counts the scans of a block. Its lines carry this.
    pub(super) number: u32,
    /// The place of the game's sketch, which is empty unless its tree is wanted.
    pub(super) sketch: Range<u32>,
}
