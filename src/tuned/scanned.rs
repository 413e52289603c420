//! A game between its scan and its replay.

use std::ops::Range;

use crate::pgn::{Outcome, Span};
use crate::rules::Position;

/// Longer games would leave the other lanes idle.
pub(super) const LONGEST: usize = 800;

/// What the scan of a game, whose text is in order, leaves for its replay.
pub(crate) struct Scanned {
    /// From the end of the tags to the end of the result.
    pub movetext: Span,
    /// The bytes up to the next game, and the line feeds in them.
    pub extent: usize,
    pub line_ends: u32,
    pub(super) codes: Range<usize>,
    pub(super) has_variations: bool,
    /// The last move of a single line has a `#`, which its code then lacks.
    pub(super) says_mate: bool,
    /// `None` for the usual start.
    pub(super) setup: Option<Box<Position>>,
    pub result: Outcome,
    pub(super) ply_count: Option<u32>,
}

impl Scanned {
    pub(super) fn start(&self) -> &Position {
        self.setup.as_deref().unwrap_or(&Position::START)
    }
}
