//! Copies the text at the marks of the index, a few marks between two branches.

use super::index::{MOST, Marks};

/// A number for each token, with room for what is written past the last.
pub(super) type Words = [u64; MOST + 128];

const WORD: usize = size_of::<u64>();

#[inline(always)]
fn word(bytes: &[u8], offset: usize) -> u64 {
    bytes[offset..].first_chunk().map_or(0, |&word| u64::from_le_bytes(word))
}

/// Notes the eight bytes from each token on, and counts them. The text must have a block more than the marks.
#[inline(always)]
pub(super) fn words(text: &[u8], marks: &[Marks], words: &mut Words) -> usize {
    /// A block with clocks has no more tokens, and one of bare moves three times as many.
    const AT_ONCE: usize = 6;
    let mut count = 0;
    for (marks, blocks) in marks.iter().zip(text.as_chunks::<64>().0.array_windows::<2>()) {
        count = visit::<AT_ONCE>(
            marks.tokens,
            count,
            #[inline(always)]
            |place, offset| words[place] = word(blocks.as_flattened(), offset),
        );
    }
    count
}

/// Copies the tokens that are no numbers, and the eight bytes `before` each too. Spaces stand before the text. Also
/// counts all tokens.
#[inline(always)]
pub(super) fn words_and_before(text: &[u8], marks: &[Marks], words: &mut Words, before: &mut Words) -> (usize, u32) {
    /// A block with clocks has no more moves, and one of bare moves four times as many.
    const AT_ONCE: usize = 3;
    let mut first = [b' '; WORD + 64 + WORD];
    first[WORD..].copy_from_slice(&text[..64 + WORD]);
    let (mut bytes, mut rest, mut count, mut tokens) = (&first, &text[64 - WORD..], 0, 0);
    for marks in marks {
        tokens += marks.tokens.count_ones();
        count = visit::<AT_ONCE>(
            marks.others,
            count,
            #[inline(always)]
            |place, offset| {
                before[place] = word(bytes, offset);
                words[place] = word(bytes, offset + WORD);
            },
        );
        let Some(next) = rest.first_chunk() else { break };
        bytes = next;
        rest = &rest[64..];
    }
    (count, tokens)
}

/// Notes where each mark stands, and counts them.
#[inline(always)]
pub(super) fn places(marks: impl Iterator<Item = u64>, places: &mut Words) -> usize {
    /// A block with clocks has no more braces.
    const AT_ONCE: usize = 6;
    let mut count = 0;
    for (number, marks) in marks.enumerate() {
        count = visit::<AT_ONCE>(
            marks,
            count,
            #[inline(always)]
            |place, offset| places[place] = (64 * number + offset) as u64,
        );
    }
    count
}

/// Shows each mark of a block by its place after `count` others and its offset, and counts them all. Up to `AT_ONCE`
/// more places are shown with the offset 64.
#[inline(always)]
fn visit<const AT_ONCE: usize>(mut marks: u64, count: usize, mut note: impl FnMut(usize, usize)) -> usize {
    let (mut next, all) = (count, count + marks.count_ones() as usize);
    visit_some::<AT_ONCE>(&mut marks, next, &mut note);
    while marks != 0 {
        next += AT_ONCE;
        visit_some::<AT_ONCE>(&mut marks, next, &mut note);
    }
    all
}

#[inline(always)]
fn visit_some<const AT_ONCE: usize>(marks: &mut u64, first: usize, note: &mut impl FnMut(usize, usize)) {
    for index in 0..AT_ONCE {
        note(first % MOST + index, marks.trailing_zeros() as usize);
        *marks &= marks.wrapping_sub(1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::tuned::memory::Aligned;

    #[test]
    fn each_mark_gives_the_bytes_on_both_sides() {
        let text: Vec<u8> = (1..=192).collect();
        let (mut words, mut before) = (Aligned::default(), Aligned::default());
        let offsets = [0, 3, 4, 5, 63, 64, 127];
        let marks = [1 << 63 | 0b111001, 1 << 63 | 1].map(|others| Marks { tokens: others | 2, others });
        assert_eq!(words_and_before(&text, &marks, words.array(), before.array()), (7, 9));
        let spaced = [&[b' '; WORD], &text[..]].concat();
        assert_eq!(words.items(7), offsets.map(|offset| word(&text, offset)));
        assert_eq!(before.items(7), offsets.map(|offset| word(&spaced, offset)));
    }
}
