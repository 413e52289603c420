//! The standard's four results, told apart without a branch: which of them comes next cannot be predicted.

use crate::pgn::{Outcome, Span};
use crate::rules::Color;

pub(super) struct Spelling {
    pub outcome: Outcome,
    /// The text as a number, and its bytes.
    word: u64,
    pub length: usize,
}

/// Those that end in 0, 1 and 2, and the other.
static SPELLINGS: [Spelling; 4] = [
    Spelling::new(Outcome::Win(Color::White), b"1-0\0\0\0\0\0"),
    Spelling::new(Outcome::Win(Color::Black), b"0-1\0\0\0\0\0"),
    Spelling::new(Outcome::Draw, b"1/2-1/2\0"),
    Spelling::new(Outcome::Unknown, b"*\0\0\0\0\0\0\0"),
];

impl Spelling {
    const fn new(outcome: Outcome, text: &[u8; 8]) -> Self {
        let word = u64::from_le_bytes(*text);
        Self { outcome, word, length: 1 + word.ilog2() as usize / 8 }
    }

    /// The result that ends a game's text, if it is the whole of the token that starts `last_word`.
    #[inline(always)]
    pub fn ending(text: &[u8], last_word: u64) -> Option<&'static Self> {
        let spelling = &SPELLINGS[usize::from(text.last()?.wrapping_sub(b'0').min(3))];
        let (unused, after) = (64 - 8 * spelling.length, (last_word >> (8 * spelling.length)) as u8);
        let is_token = last_word << unused == spelling.word << unused && (after <= b' ' || after == b'[');
        (is_token && spelling.ends(text)).then_some(spelling)
    }

    #[inline(always)]
    pub fn is_at(&self, text: &[u8], span: Span) -> bool {
        span.range().len() == self.length && self.ends(&text[..span.end as usize])
    }

    /// A text of less than eight bytes is taken not to.
    #[inline(always)]
    fn ends(&self, text: &[u8]) -> bool {
        text.last_chunk().is_some_and(|&last| u64::from_le_bytes(last) >> (64 - 8 * self.length) == self.word)
    }
}
