//! The comments of the game at hand. They are no tokens: each is noted with the number of tokens before it.

use super::copy::{self, Words};
use super::index::MOST_BLOCKS;
use super::memory::Aligned;
use crate::chess::pgn::Span;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) struct Comment {
    /// The text between its braces, counted from the start of the movetext.
    pub text: Span,
    pub tokens_before: u32,
}

#[derive(Default)]
pub(super) struct Comments {
    /// A bit for each brace, by the blocks of the index.
    marks: Aligned<u64>,
    places: Aligned<u64>,
    /// The marks of each block's tokens, and the number of tokens before the block.
    tokens: Vec<(u64, u32)>,
    pub all: Vec<Comment>,
}

impl Comments {
    /// The memory in which the index marks the braces.
    #[inline(always)]
    pub fn marks(&mut self) -> &mut [u64; MOST_BLOCKS] {
        self.marks.array()
    }

    /// Notes the comments whose braces have been marked. `tokens` are the marks of each block's tokens.
    #[inline(always)]
    pub fn note(&mut self, tokens: impl ExactSizeIterator<Item = u64>) {
        let places: &mut Words = self.places.array();
        let braces = copy::places(self.marks.items(tokens.len()).iter().copied(), places);
        self.tokens.resize(tokens.len(), (0, 0));
        let mut earlier = 0;
        for (block, marks) in self.tokens.iter_mut().zip(tokens) {
            *block = (marks, earlier);
            earlier += marks.count_ones();
        }
        self.all.resize(braces / 2, Comment { text: Span::default(), tokens_before: 0 });
        for (comment, &[open, close]) in self.all.iter_mut().zip(places.as_chunks().0) {
            let (marks, earlier) = self.tokens[open as usize / 64];
            comment.text = Span { start: open as u32 + 1, end: close as u32 };
            comment.tokens_before = earlier + (marks & !(u64::MAX << (open % 64))).count_ones();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_comment_knows_the_tokens_before_it() {
        let mut comments = Comments::default();
        comments.marks()[..2].copy_from_slice(&[1 << 63 | 1 << 4 | 1 << 2, 1 << 9 | 1 << 7 | 1 << 1]);
        comments.note([1 << 5 | 1, 1 << 11 | 1 << 3].into_iter());
        let expected = [(3..4, 1), (64..65, 2), (72..73, 3)];
        assert_eq!(
            comments.all,
            expected.map(|(text, tokens_before)| Comment { text: Span::new(text), tokens_before })
        );
    }
}
