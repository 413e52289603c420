//! Finds the tokens of a game's movetext, 64 bytes at a time and without looking into comments.

use super::kernel::Block;
use super::table::zeroed;

/// Longer movetext is left to the plain path.
const BLOCKS: usize = 1024;
pub(super) const MOST: usize = 64 * BLOCKS;
/// Tokens that are copied between two branches. A block with clocks has fewer, and one of bare moves four times as
/// many.
const GROUP: usize = 7;

pub(super) struct Index {
    /// The movetext with a zero in place of every byte outside a token. A parenthesis is a token of no bytes.
    words: Box<[u8; MOST + 128]>,
    /// For each block, the bytes where tokens start.
    starts: Box<[u64; BLOCKS]>,
    blocks: usize,
}

pub(super) struct Movetext {
    /// Up to the next `[` outside a comment, or the end of the text.
    pub length: usize,
    pub line_ends: u32,
}

impl Index {
    pub fn new() -> Self {
        Self { words: zeroed(), starts: zeroed(), blocks: 0 }
    }

    /// Indexes the movetext at the start of `text`, unless its braces fail to alternate.
    /// Without `BRANCHES`, parentheses are taken for parts of words.
    #[inline(always)]
    pub fn build<B: Block, const BRANCHES: bool>(&mut self, text: &[u8]) -> Option<Movetext> {
        let (mut line_ends, mut in_comment, mut in_word) = (0, 0u64, 0);
        for (number, (words, starts)) in self.words.as_chunks_mut().0.iter_mut().zip(&mut *self.starts).enumerate() {
            let block = B::at(text, 64 * number);
            let (open, close) = (block.equal(b'{'), block.equal(b'}'));
            let comment = B::prefix_xor(open | close) ^ in_comment;
            let bracket = block.equal(b'[') & !comment;
            let ours = !bracket & bracket.wrapping_sub(1);
            if (open ^ comment) & (open | close) & ours != 0 {
                return None;
            }
            let outside = ours & !comment;
            let parentheses = if BRANCHES { (block.equal(b'(') | block.equal(b')')) & outside } else { 0 };
            let word = outside & !(block.at_most(b' ') | block.equal(b'.') | close | parentheses);
            block.store_only(word, words);
            *starts = word & !(word << 1 | in_word) | parentheses;
            line_ends += (block.equal(b'\n') & ours).count_ones();
            (in_comment, in_word) = (((comment as i64) >> 63) as u64, word >> 63);
            if bracket != 0 {
                self.blocks = number + 1;
                return Some(Movetext { length: 64 * number + bracket.trailing_zeros() as usize, line_ends });
            }
            if 64 * number > text.len() {
                break;
            }
        }
        None
    }

    /// Takes the last token out of the index, and gives its place.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<usize> {
        let block = self.starts[..self.blocks].iter().rposition(|&starts| starts != 0)?;
        let bit = self.starts[block].ilog2();
        self.starts[block] ^= 1 << bit;
        Some(64 * block + bit as usize)
    }

    pub fn places(&self) -> impl Iterator<Item = usize> {
        let bits = |starts: u64| {
            std::iter::successors(Some(starts), |rest| Some(rest & rest.wrapping_sub(1))).take_while(|&rest| rest != 0)
        };
        self.starts[..self.blocks]
            .iter()
            .zip(0..)
            .flat_map(move |(&starts, block)| bits(starts).map(move |rest| 64 * block + rest.trailing_zeros() as usize))
    }

    /// Copies the first eight bytes from each token's start, and counts the tokens. What lands after them has no
    /// meaning.
    #[inline(always)]
    pub fn copy_words(&self, out: &mut [u64; MOST + 128]) -> usize {
        let mut count = 0;
        for (block, &starts) in self.starts.iter().enumerate().take(self.blocks) {
            let (words, mut rest, mut at) = (&self.words[64 * block..][..72], starts, count);
            loop {
                for place in &mut out[at % MOST..][..GROUP] {
                    *place = words[rest.trailing_zeros() as usize..]
                        .first_chunk()
                        .map_or(0, |&word| u64::from_le_bytes(word));
                    rest &= rest.wrapping_sub(1);
                }
                at += GROUP;
                if rest == 0 {
                    break;
                }
            }
            count += starts.count_ones() as usize;
        }
        count
    }
}
