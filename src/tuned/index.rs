//! Finds the tokens of a game's movetext, 64 bytes at a time and without looking into comments.

use super::kernel::Block;
use super::window::{Tail, Window};

/// Longer movetext is left to the plain path.
const MOST: usize = 1 << 16;
/// Tokens that are copied between two branches. A block with clocks has no more, and one of bare moves three times as
/// many.
const GROUP: usize = 6;

/// A number for each token, with room for what is written past the last.
pub(super) type Words = [u64; MOST + 128];

pub(super) struct Movetext {
    /// Up to the next `[` outside a comment, or the end of the text.
    pub length: usize,
    pub line_ends: u32,
    pub tokens: usize,
}

/// Copies the first eight bytes from each token's start in the movetext at the start of `text`, unless its braces fail
/// to alternate. With `BRANCHES`, parentheses and comments are tokens too, and `braces` gets the place of each brace.
#[inline(always)]
pub(super) fn build<B: Block, const BRANCHES: bool>(
    cpu: B::Cpu,
    text: &[u8],
    words: &mut Words,
    braces: &mut Vec<u32>,
) -> Option<Movetext> {
    let (mut line_ends, mut tokens, mut in_comment, mut in_word) = (0, 0, 0u64, 0);
    let (tail, mut earlier) = (Tail::default(), (&[0; _], 0));
    for at in (0..MOST).step_by(64) {
        let bytes = tail.window(text, at)?;
        let block = B::load(cpu, bytes.first_chunk()?);
        let (open, close) = (block.equal(b'{'), block.equal(b'}'));
        let comment = B::prefix_xor(cpu, open | close) ^ in_comment;
        // Copying lags a block behind, so that it need not wait for the masks.
        tokens = copy(earlier, words, tokens);
        let bracket = block.equal(b'[') & !comment;
        let ours = !bracket & bracket.wrapping_sub(1);
        if (open ^ comment) & (open | close) & ours != 0 {
            return None;
        }
        let outside = ours & !comment;
        let parentheses = if BRANCHES { (block.equal(b'(') | block.equal(b')')) & outside } else { 0 };
        let word = outside & !(block.at_most(b' ') | block.equal(b'.') | close | parentheses);
        earlier = (bytes, word & !(word << 1 | in_word) | parentheses | if BRANCHES { open & ours } else { 0 });
        let mut found = if BRANCHES { (open | close) & ours } else { 0 };
        while found != 0 {
            braces.push(at as u32 + found.trailing_zeros());
            found &= found - 1;
        }
        line_ends += (block.equal(b'\n') & ours).count_ones();
        if bracket != 0 {
            let (length, tokens) = (at + bracket.trailing_zeros() as usize, copy(earlier, words, tokens));
            return Some(Movetext { length, line_ends, tokens });
        }
        in_comment = ((comment as i64) >> 63) as u64;
        in_word = word >> 63;
    }
    None
}

/// Adds the tokens that start at some bytes to `count` others, and counts them all.
#[inline(always)]
fn copy((bytes, mut starts): (&Window, u64), words: &mut Words, count: usize) -> usize {
    let (mut place, all) = (count, count + starts.count_ones() as usize);
    loop {
        for out in &mut words[place % MOST..][..GROUP] {
            *out = bytes[starts.trailing_zeros() as usize..].first_chunk().map_or(0, |&word| u64::from_le_bytes(word));
            starts &= starts.wrapping_sub(1);
        }
        place += GROUP;
        if starts == 0 {
            return all;
        }
    }
}
