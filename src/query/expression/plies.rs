//! Sets of the positions of a main line, by their plies.

use smallvec::{SmallVec, smallvec};

/// This many words hold all but the longest games, and are made and copied without a loop.
const USUAL: usize = 4;

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct Plies {
    words: SmallVec<[u64; USUAL]>,
    /// The line's positions, with its start.
    positions: usize,
}

impl Plies {
    #[inline]
    fn none(positions: usize) -> Self {
        let count = positions / 64 + 1;
        Self {
            words: if count <= USUAL { SmallVec::from_buf_and_len([0; USUAL], count) } else { smallvec![0; count] },
            positions,
        }
    }

    #[inline]
    pub fn all(positions: usize) -> Self {
        let mut all = Self::none(positions);
        for (index, word) in all.words.iter_mut().enumerate() {
            *word = if index == positions / 64 { (1 << (positions % 64)) - 1 } else { !0 };
        }
        all
    }

    /// The empty set over the same line.
    #[inline]
    pub fn emptied(&self) -> Self {
        Self::none(self.positions)
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    pub fn len(&self) -> u32 {
        self.words.iter().map(|word| word.count_ones()).sum()
    }

    pub fn has(&self, ply: usize) -> bool {
        ply < self.positions && self.words[ply / 64] >> (ply % 64) & 1 == 1
    }

    pub(super) fn insert(&mut self, ply: usize) {
        self.words[ply / 64] |= 1 << (ply % 64);
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        self.words.iter().enumerate().flat_map(|(index, &word)| bits(word).map(move |bit| 64 * index + bit))
    }

    /// The plies that a move has led to, which are all but the start.
    #[inline]
    pub fn moves(&self) -> impl Iterator<Item = usize> {
        self.iter().filter(|&ply| ply > 0)
    }

    #[inline(always)]
    pub(super) fn filtered(&self, mut holds: impl FnMut(usize) -> bool) -> Self {
        let mut kept = self.emptied();
        for (index, (kept, &word)) in kept.words.iter_mut().zip(&self.words).enumerate() {
            for bit in bits(word) {
                *kept |= u64::from(holds(64 * index + bit)) << bit;
            }
        }
        kept
    }

    pub(super) fn or(&self, other: &Self) -> Self {
        self.combined(other, |ours, theirs| ours | theirs)
    }

    pub(super) fn except(&self, other: &Self) -> Self {
        self.combined(other, |ours, theirs| ours & !theirs)
    }

    fn combined(&self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let mut combined = self.emptied();
        for (word, (&ours, &theirs)) in combined.words.iter_mut().zip(self.words.iter().zip(&other.words)) {
            *word = combine(ours, theirs);
        }
        combined
    }

    /// The plies of the same line that are multiples of a number.
    pub(super) fn multiples_of(&self, step: usize) -> Self {
        let mut multiples = self.emptied();
        (0..self.positions).step_by(step).for_each(|ply| multiples.insert(ply));
        multiples
    }

    /// The plies that are up to `farthest` after one of these.
    pub(super) fn followers(&self, farthest: usize) -> Self {
        self.spread(|ply| ply + 1, farthest)
    }

    /// The plies that are up to `farthest` from one of these.
    pub(super) fn around(&self, farthest: usize) -> Self {
        self.spread(|ply| ply.saturating_sub(farthest), farthest)
    }

    fn spread(&self, start: impl Fn(usize) -> usize, farthest: usize) -> Self {
        let (mut spread, mut done) = (self.emptied(), 0);
        for ply in self.iter() {
            let end = ply.saturating_add(farthest).saturating_add(1).min(self.positions);
            (done.max(start(ply))..end).for_each(|reached| spread.insert(reached));
            done = end;
        }
        spread
    }

    /// The plies of this set that one of `later` follows within so many plies.
    pub(super) fn followed_by(&self, later: &Self, farthest: usize) -> Self {
        let mut later = later.iter().peekable();
        self.filtered(|ply| {
            while later.next_if(|&next| next <= ply).is_some() {}
            later.peek().is_some_and(|next| next - ply <= farthest)
        })
    }

    /// The plies of this set from which so many plies in a row are in `held`.
    pub(super) fn starting_runs(&self, held: &Self, length: usize) -> Self {
        let mut gap = 0;
        self.combined(held, |ours, theirs| ours & theirs).filtered(|ply| {
            gap = gap.max(ply);
            while held.has(gap) {
                gap += 1;
            }
            gap - ply >= length
        })
    }
}

#[inline(always)]
fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}
