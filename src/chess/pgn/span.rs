//! Stretches of a game's text.

use std::ops::Range;

/// A stretch of a game's text, in bytes from the game's start.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }

    /// The place of `part`, which is a slice of `whole`.
    pub fn locate(part: &[u8], whole: &[u8]) -> Self {
        let start = part.as_ptr().addr() - whole.as_ptr().addr();
        Self::new(start..start + part.len())
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn of(self, text: &[u8]) -> &[u8] {
        &text[self.range()]
    }

    #[inline]
    pub fn text(self, text: &str) -> &str {
        text.get(self.range()).unwrap_or("\u{FFFD}")
    }
}
