//! Finds the tokens of a game's movetext, 64 bytes at a time and without looking into comments.
//!
//! This pass only marks them. In one loop with it, copying them would hold up the processor while it waits for the marks.

use super::kernel::{Block, ByteSet};

/// Longer movetext is left to the plain path.
pub(super) const MOST: usize = 1 << 16;

// Three sets tell all kinds of bytes apart. A brace is in the first and the last, and a closing one in all.
/// A word that starts with one of these digits is a number or a result.
const DIGITS: ByteSet = ByteSet::of(b"123456789{}");
const BRACKETS: ByteSet = ByteSet::of(b"[()}");
/// What stands between words. The space stands for all bytes below it too.
const BETWEEN: ByteSet = ByteSet::of(b" .(){}");

pub(super) const MOST_BLOCKS: usize = MOST / 64;

/// A bit for each byte of a block at which something starts.
#[derive(Clone, Copy, Default)]
pub(super) struct Marks {
    pub tokens: u64,
    /// The tokens that start with no number.
    pub others: u64,
}

/// What must follow movetext for it to be read: the rest of its last block, and another.
pub(super) const MARGIN: usize = 2 * 64;

/// A margin that ends any movetext before it.
pub(super) const MARGIN_OF_BRACKETS: &str = match str::from_utf8(&[b'['; MARGIN]) {
    Ok(text) => text,
    Err(_) => unreachable!(),
};

pub(super) enum Failure {
    /// The text ends within the [`MARGIN`], or before.
    NoMargin,
    /// The movetext is too long, or its braces fail to alternate.
    Refused,
}

pub(super) struct Movetext {
    /// Up to the next `[` outside a comment, or the end of the text.
    pub length: usize,

    pub line_ends: u32,
    pub has_variations: bool,
}

/// A bit for each byte of a block that is of some kind.
#[derive(Clone, Copy)]
struct Kinds {
    digits: u64,
    /// The bytes from each opening brace up to the closing one, if the block starts outside a comment.
    braced: u64,
    brackets: u64,
    between: u64,
}

impl Kinds {
    #[inline(always)]
    fn of<B: Block>(cpu: B::Cpu, bytes: &[u8; 64]) -> Self {
        let block = B::load(cpu, bytes);
        let (digits, between) = (block.among(DIGITS), block.at_least(b' ').among(BETWEEN));
        Self { digits, braced: B::prefix_xor(cpu, digits & between), brackets: block.among(BRACKETS), between }
    }

    #[inline(always)]
    fn braces(self) -> u64 {
        self.digits & self.between
    }
}

/// The line feeds of some blocks by their column, in which the compiler counts them a vector at a time.
#[derive(Default)]
struct LineFeeds([u8; 32]);

impl LineFeeds {
    /// With more blocks, a column may overflow.
    const MOST_BLOCKS: usize = u8::MAX as usize / 2;

    #[inline(always)]
    fn add(&mut self, bytes: &[u8; 64]) {
        let (low, high) = bytes.split_at(32);
        for ((count, &low), &high) in self.0.iter_mut().zip(low).zip(high) {
            *count = count.wrapping_add(u8::from(low == b'\n') + u8::from(high == b'\n'));
        }
    }

    /// The line feeds of the `blocks` that have been added.
    #[inline(always)]
    fn total(&self, blocks: &[[u8; 64]]) -> u32 {
        if blocks.len() > Self::MOST_BLOCKS {
            return bytecount::count(blocks.as_flattened(), b'\n') as u32;
        }
        self.0.iter().map(|&count| u32::from(count)).sum()
    }
}

/// What the blocks so far have had.
#[derive(Default)]
struct Passed {
    in_word: u64,
    parentheses: u64,
}

impl Passed {
    /// Adds those bytes of a block that are `ours`.
    #[inline(always)]
    fn add(&mut self, kinds: Kinds, comment: u64, ours: u64) -> Marks {
        let (word, parentheses) = (ours & !(comment | kinds.between), ours & kinds.brackets & !comment & !kinds.digits);
        let starts = word & !(word << 1 | self.in_word) | parentheses;
        self.in_word = word >> 63;
        self.parentheses |= parentheses;
        Marks { tokens: starts, others: starts & !kinds.digits }
    }
}

/// Marks the tokens of the movetext at the start of `text`. With `COMMENTS`, it marks their `braces` too.
#[inline(always)]
pub(super) fn mark<B: Block, const COMMENTS: bool>(
    cpu: B::Cpu,
    text: &[u8],
    marks: &mut [Marks; MOST_BLOCKS],
    braces: &mut [u64; MOST_BLOCKS],
) -> Result<Movetext, Failure> {
    let (mut passed, mut line_feeds, mut in_comment) = (Passed::default(), LineFeeds::default(), 0);
    let blocks = text.as_chunks().0;
    let mut next = Kinds::of::<B>(cpu, blocks.first().ok_or(Failure::NoMargin)?);
    for (number, (marks, [bytes, ahead])) in marks.iter_mut().zip(blocks.array_windows()).enumerate() {
        // The vectors run a block ahead, so that nothing waits for them.
        let kinds = next;
        next = Kinds::of::<B>(cpu, ahead);
        let comment = kinds.braced ^ in_comment;
        // A comment has the brace that opens it, but not the one that closes it.
        let stray_braces = kinds.braces() & !(kinds.brackets ^ comment);
        let stops = kinds.brackets & !(comment | kinds.between) | stray_braces;
        if stops != 0 {
            let ours = !stops & (stops - 1);
            if stray_braces & (ours + 1) != 0 {
                return Err(Failure::Refused);
            }
            *marks = passed.add(kinds, comment, ours);
            if COMMENTS {
                braces[number] = kinds.braces() & ours;
            }
            return Ok(Movetext {
                length: 64 * number + stops.trailing_zeros() as usize,
                line_ends: line_feeds.total(&blocks[..number]) + (B::load(cpu, bytes).equal(b'\n') & ours).count_ones(),
                has_variations: passed.parentheses != 0,
            });
        }
        *marks = passed.add(kinds, comment, !0);
        if COMMENTS {
            braces[number] = kinds.braces();
        }
        line_feeds.add(bytes);
        in_comment = ((comment as i64) >> 63) as u64;
    }
    Err(if blocks.len() <= marks.len() { Failure::NoMargin } else { Failure::Refused })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::tuned::kernel::Kernel;
    use crate::chess::tuned::portable::Portable;

    /// The marked bytes of the tokens, of the others and of the braces, and the line feeds.
    fn marked(movetext: &str) -> Option<([String; 3], u32)> {
        let text = movetext.to_owned() + MARGIN_OF_BRACKETS;
        let (mut marks, mut braces) = ([Marks::default(); _], [0; _]);
        let found =
            mark::<<Portable as Kernel>::Block, true>(Portable, text.as_bytes(), &mut marks, &mut braces).ok()?;
        let letters = |bits: [u64; MOST_BLOCKS]| {
            let is_marked = |&(at, _): &(usize, char)| bits[at / 64] >> (at % 64) & 1 == 1;
            text[..found.length].char_indices().filter(is_marked).map(|(_, letter)| letter).collect()
        };
        Some(([marks.map(|marks| marks.tokens), marks.map(|marks| marks.others), braces].map(letters), found.line_ends))
    }

    #[test]
    fn tokens_are_marked_wherever_a_block_ends() {
        for indent in 0..64 {
            let text = " ".repeat(indent) + "1.e4{9 [(x)]\n}(1. d4)\r\n1... c5 $1 0-1\n[Event {";
            assert_eq!(marked(&text), Some((["1e(1d)1c$0", "e(d)c$0", "{}"].map(String::from), 3)));
        }
    }

    #[test]
    fn braces_must_alternate() {
        for text in ["1. e4 } e5 {", "1. e4 {a {b} }", "1. e4 {a"] {
            assert_eq!(marked(text), None, "{text}");
        }
    }

    #[test]
    fn any_number_of_line_feeds_is_counted() {
        for count in [64 * LineFeeds::MOST_BLOCKS + 63, 64 * (LineFeeds::MOST_BLOCKS + 1), 40_000] {
            assert_eq!(marked(&"\n".repeat(count)).map(|(.., lines)| lines as usize), Some(count));
        }
    }
}
