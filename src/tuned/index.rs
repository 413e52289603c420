//! Finds the tokens of a game's movetext, 64 bytes at a time and without looking into comments.

use super::kernel::Block;
use super::table::zeroed;

/// Longer movetext is left to the plain path.
const MOST: usize = 1 << 16;

pub(super) struct Index {
    /// The movetext with a zero in place of every byte outside a token. A parenthesis is a token of no bytes.
    words: Box<[u8; MOST + 64]>,
    starts: Box<[u16; MOST + 64]>,
    count: usize,
}

pub(super) struct Movetext {
    /// Up to the next `[` outside a comment, or the end of the text.
    pub length: usize,
    pub has_variations: bool,
}

impl Index {
    pub fn new() -> Self {
        Self { words: zeroed(), starts: zeroed(), count: 0 }
    }

    #[inline(always)]
    pub fn starts(&self) -> &[u16] {
        &self.starts[..self.count]
    }

    #[inline(always)]
    pub fn word(&self, start: u16) -> [u8; 8] {
        *self.words[usize::from(start)..].first_chunk().unwrap_or(&[0; 8])
    }

    /// Indexes the movetext at the start of `text`, unless its braces fail to alternate.
    #[inline(always)]
    pub fn build<B: Block>(&mut self, text: &[u8]) -> Option<Movetext> {
        let (mut count, mut in_comment, mut in_word, mut all_parentheses) = (0, 0u64, 0, 0);
        for at in (0..MOST).step_by(64) {
            let block = B::at(text, at);
            let (open, close) = (block.equal(b'{'), block.equal(b'}'));
            let comment = B::prefix_xor(open | close) ^ in_comment;
            let bracket = block.equal(b'[') & !comment;
            let ours = !bracket & bracket.wrapping_sub(1);
            if (open & !comment | close & comment) & ours != 0 {
                return None;
            }
            let outside = ours & !comment;
            let parentheses = (block.equal(b'(') | block.equal(b')')) & outside;
            let word = outside & !(block.at_most(b' ') | block.equal(b'.') | close | parentheses);
            let starts = word & !(word << 1 | in_word) | parentheses;
            block.store_only(word, self.words[at..].first_chunk_mut()?);
            B::list(starts, at as u16, self.starts[count % MOST..].first_chunk_mut()?);
            count += starts.count_ones() as usize;
            (in_comment, in_word) = ((comment >> 63).wrapping_neg(), word >> 63);
            all_parentheses |= parentheses;
            if bracket != 0 || at + 64 > text.len() {
                self.count = count;
                let length = text.len().min(at + bracket.trailing_zeros() as usize);
                return Some(Movetext { length, has_variations: all_parentheses != 0 });
            }
        }
        None
    }
}
