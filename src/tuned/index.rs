//! Finds the tokens of a game's movetext, 64 bytes at a time and without looking into comments.
//!
//! One pass marks them, and another copies them. In one loop, the copying would hold up the processor while it waits for
//! the marks.

use super::kernel::{Block, ByteSet};

/// Longer movetext is left to the plain path.
const MOST: usize = 1 << 16;

const BRACES: ByteSet = ByteSet::of(b"{}");
const BRACKETS: ByteSet = ByteSet::of(b"[()");
/// What stands between words outside comments. The space stands for all bytes below it too.
const BETWEEN: ByteSet = ByteSet::of(b" .}()");

/// A number for each token, with room for what is written past the last.
pub(super) type Words = [u64; MOST + 128];

/// For each block, a bit for each byte at which something starts.
pub(super) type Marks = [u64; MOST / 64];

/// What must follow movetext for it to be read: the rest of its last block, and another.
pub(super) const MARGIN: usize = 2 * 64;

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
    braces: u64,
    /// From each opening brace up to the closing one, if the block starts outside a comment.
    braced: u64,
    brackets: u64,
    between: u64,
}

impl Kinds {
    #[inline(always)]
    fn of<B: Block>(cpu: B::Cpu, bytes: &[u8; 64]) -> Self {
        let block = B::load(cpu, bytes);
        let braces = block.among(BRACES);
        Self {
            braces,
            braced: B::prefix_xor(cpu, braces),
            brackets: block.among(BRACKETS),
            between: block.at_least(b' ').among(BETWEEN),
        }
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

    /// Those of the `blocks` that have been added.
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
    stray_braces: u64,
}

impl Passed {
    /// Adds those bytes of a block that are `ours`, and gives the starts of their words and parentheses.
    #[inline(always)]
    fn add(&mut self, kinds: Kinds, comment: u64, ours: u64) -> u64 {
        let (word, parentheses) = (ours & !(comment | kinds.between), ours & kinds.brackets & !comment);
        let starts = word & !(word << 1 | self.in_word) | parentheses;
        self.in_word = word >> 63;
        self.parentheses |= parentheses;
        // A comment has the brace that opens it, but not the one that closes it.
        self.stray_braces |= !(kinds.between ^ comment) & kinds.braces & ours;

        starts
    }
}

/// Marks the tokens of the movetext at the start of `text`. With `braces`, in which those are marked, comments are tokens
/// too.
#[inline(always)]
pub(super) fn mark<B: Block>(
    cpu: B::Cpu,
    text: &[u8],
    tokens: &mut Marks,
    mut braces: Option<&mut Marks>,
) -> Result<Movetext, Failure> {
    let (mut passed, mut line_feeds, mut in_comment) = (Passed::default(), LineFeeds::default(), 0);
    let blocks = text.as_chunks().0;
    let (first, later) = blocks.split_first().ok_or(Failure::NoMargin)?;
    let mut next = Kinds::of::<B>(cpu, first);
    for (number, (starts, (bytes, ahead))) in tokens.iter_mut().zip(blocks.iter().zip(later)).enumerate() {
        // The vectors run a block ahead, so that nothing waits for them.
        let kinds = next;
        next = Kinds::of::<B>(cpu, ahead);
        let comment = kinds.braced ^ in_comment;
        let square_brackets = kinds.brackets & !(comment | kinds.between);
        let ours = !square_brackets & square_brackets.wrapping_sub(1);
        if let Some(braces) = &mut braces {
            braces[number] = kinds.braces & ours;
        }
        let opening = if braces.is_some() { kinds.braces & comment } else { 0 };
        if square_brackets != 0 {
            *starts = passed.add(kinds, comment, ours) | opening & ours;
            let length = 64 * number + square_brackets.trailing_zeros() as usize;
            let line_ends =
                line_feeds.total(&blocks[..number]) + (B::load(cpu, bytes).equal(b'\n') & ours).count_ones();
            let movetext = Movetext { length, line_ends, has_variations: passed.parentheses != 0 };
            return if passed.stray_braces == 0 { Ok(movetext) } else { Err(Failure::Refused) };
        }
        *starts = passed.add(kinds, comment, !0) | opening;
        line_feeds.add(bytes);
        in_comment = ((comment as i64) >> 63) as u64;
    }
    Err(if later.len() < tokens.len() { Failure::NoMargin } else { Failure::Refused })
}

/// Notes the eight bytes from each mark on, and counts them. `AT_ONCE` are copied between two branches.
#[inline(always)]
pub(super) fn copy_words<const AT_ONCE: usize>(text: &[u8], marks: &[u64], words: &mut Words) -> usize {
    // The last word of a block may reach into the next.
    let (blocks, mut count) = (text.as_chunks::<64>().0.array_windows::<2>(), 0);
    for (&marks, blocks) in marks.iter().zip(blocks) {
        let bytes = blocks.as_flattened();
        count = note::<AT_ONCE>(
            marks,
            #[inline(always)]
            |offset| bytes[offset..].first_chunk().map_or(0, |&word| u64::from_le_bytes(word)),
            words,
            count,
        );
    }
    count
}

/// Notes where each mark stands.
#[inline(always)]
pub(super) fn copy_places(marks: &[u64], places: &mut Words) {
    /// A block with clocks has no more braces.
    const AT_ONCE: usize = 6;
    let mut count = 0;
    for (number, &marks) in marks.iter().enumerate() {
        count = note::<AT_ONCE>(
            marks,
            #[inline(always)]
            |offset| (64 * number + offset) as u64,
            places,
            count,
        );
    }
}

/// Adds a note for each mark of a block to `count` others, and counts them all.
#[inline(always)]
fn note<const AT_ONCE: usize>(mut marks: u64, note: impl Fn(usize) -> u64, notes: &mut Words, count: usize) -> usize {
    let (mut next, all) = (count, count + marks.count_ones() as usize);
    note_some::<AT_ONCE>(&mut marks, &note, notes, next);
    while marks != 0 {
        next += AT_ONCE;
        note_some::<AT_ONCE>(&mut marks, &note, notes, next);
    }
    all
}

/// Takes the first marks, and writes their notes from the place `first` on. Those of missing marks have no meaning.
#[inline(always)]
fn note_some<const AT_ONCE: usize>(marks: &mut u64, note: &impl Fn(usize) -> u64, notes: &mut Words, first: usize) {
    for out in &mut notes[first % MOST..][..AT_ONCE] {
        *out = note(marks.trailing_zeros() as usize);
        *marks &= marks.wrapping_sub(1);
    }
}
