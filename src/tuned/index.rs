//! Finds the tokens of a game's movetext, 64 bytes at a time and without looking into comments.

use super::kernel::{Block, ByteSet};
use super::window::{Tail, Window};

/// Longer movetext is left to the plain path.
const MOST: usize = 1 << 16;
/// Tokens that are copied between two branches. A block with clocks has no more, and one of bare moves three times as
/// many.
const GROUP: usize = 6;

const BRACES: ByteSet = ByteSet::of(b"{}");
const BRACKETS: ByteSet = ByteSet::of(b"[()");
/// What stands between words outside comments. The space stands for all bytes below it too.
const BETWEEN: ByteSet = ByteSet::of(b" .}()");

/// A number for each token, with room for what is written past the last.
pub(super) type Words = [u64; MOST + 128];

pub(super) struct Movetext {
    /// Up to the next `[` outside a comment, or the end of the text.
    pub length: usize,
    pub line_ends: u32,
    pub tokens: usize,
    pub has_variations: bool,
}

/// The same where comments are tokens too, and the braces of such a block.
const GROUP_WITH_COMMENTS: usize = 8;
const BRACE_GROUP: usize = 6;

/// The eight bytes from a token's start.
#[inline(always)]
pub(super) fn word(bytes: &Window, _: usize, offset: usize) -> u64 {
    bytes[offset..].first_chunk().map_or(0, |&word| u64::from_le_bytes(word))
}

/// Where a token starts.
#[inline(always)]
pub(super) fn place(_: &Window, block: usize, offset: usize) -> u64 {
    (block + offset) as u64
}

/// Notes the [`word`] or the [`place`] of each token in the movetext at the start of `text`, unless its braces fail to
/// alternate. With `braces`, which gets the place of each, comments are tokens too.
#[inline(always)]
pub(super) fn build<B: Block>(
    cpu: B::Cpu,
    text: &[u8],
    note: impl Fn(&Window, usize, usize) -> u64 + Copy,
    words: &mut Words,
    mut braces: Option<&mut Words>,
) -> Option<Movetext> {
    let (mut line_ends, mut tokens, mut brace_count) = (0, 0, 0);
    let (mut in_comment, mut in_word, mut any_parentheses) = (0u64, 0, 0);
    let (tail, mut earlier) = (Tail::default(), Marked { bytes: &[0; _], at: 0, starts: 0 });
    for at in (0..MOST).step_by(64) {
        let bytes = tail.window(text, at)?;
        let block = B::load(cpu, bytes.first_chunk()?);
        let (open, either) = (block.equal(b'{'), block.among(BRACES));
        let comment = B::prefix_xor(cpu, either) ^ in_comment;
        // Copying lags a block behind, so that it need not wait for the masks.
        tokens = match braces {
            Some(_) => earlier.copy::<GROUP_WITH_COMMENTS>(note, words, tokens),
            None => earlier.copy::<GROUP>(note, words, tokens),
        };
        let (brackets, between) = (block.among(BRACKETS) & !comment, block.at_least(b' ').among(BETWEEN));
        let bracket = brackets & !between;
        let ours = !bracket & bracket.wrapping_sub(1);
        if (open ^ comment) & either & ours != 0 {
            return None;
        }
        let (word, parentheses) = (ours & !(comment | between), ours & brackets);
        earlier = Marked { bytes, at, starts: word & !(word << 1 | in_word) | parentheses };
        if let Some(braces) = &mut braces {
            earlier.starts |= open & ours;
            brace_count = Marked { bytes, at, starts: either & ours }.copy::<BRACE_GROUP>(place, braces, brace_count);
        }
        any_parentheses |= parentheses;
        line_ends += (block.equal(b'\n') & ours).count_ones();
        if bracket != 0 {
            let (length, tokens) = (at + bracket.trailing_zeros() as usize, earlier.copy::<GROUP>(note, words, tokens));
            return Some(Movetext { length, line_ends, tokens, has_variations: any_parentheses != 0 });
        }
        in_comment = ((comment as i64) >> 63) as u64;
        in_word = word >> 63;
    }
    None
}

/// A block, where it stands, and the bytes in it at which something starts.
#[derive(Clone, Copy)]
struct Marked<'a> {
    bytes: &'a Window,
    at: usize,
    starts: u64,
}

impl Marked<'_> {
    /// Adds a note for each start to `count` others, and counts them all.
    #[inline(always)]
    fn copy<const AT_ONCE: usize>(
        mut self,
        note: impl Fn(&Window, usize, usize) -> u64,
        words: &mut Words,
        count: usize,
    ) -> usize {
        let (mut next, all) = (count, count + self.starts.count_ones() as usize);
        loop {
            for out in &mut words[next % MOST..][..AT_ONCE] {
                *out = note(self.bytes, self.at, self.starts.trailing_zeros() as usize);
                self.starts &= self.starts.wrapping_sub(1);
            }
            next += AT_ONCE;
            if self.starts == 0 {
                return all;
            }
        }
    }
}
