//! A cache in front of the nom grammar, keyed by a token's bytes. An archive has only a few thousand distinct tokens.

use super::kernel::{ByteSet, Numbers};
use super::meaning::{Alphabet, UNKNOWN};
use super::memory::Aligned;
use super::portable::One;

const SLOTS: usize = 1 << 15;
/// Slots tried after a token's own.
const PROBES: usize = 4;

pub(super) struct Table {
    /// Each slot is a key and then its meaning.
    slots: Aligned<u64>,
    pub alphabet: Alphabet,
}

/// The table at work.
pub(super) struct Slots<'a> {
    /// Any 16-bit number is a place in it, which spares a test of bounds.
    slots: &'a mut [u64; (1 << 16) + 1],
    alphabet: Alphabet,
}

/// The token that starts a word.
#[inline(always)]
pub(super) fn key<N: Numbers>(word: N) -> N {
    // Rarer bytes that end a token stay in the key.
    let found = word.bytes_among(const { ByteSet::of(b" ()\n{\r.") });
    // A bracket ends the token before it, and is one itself.
    word & ((found - 1) & !found | 0xFF)
}

/// Where a key's own slot starts. Two bits of its third byte stay unmixed, so that `Nf1` and `Nf3` share a cache line.
#[inline(always)]
pub(super) fn home<N: Numbers>(key: N) -> N {
    let mixed = key & !(3u64 << 16);
    let hash = (mixed + (mixed >> 27)).times(0x9E37_79B1) >> (31 - SLOTS.ilog2());
    (hash ^ key >> 15 & 6) & (2 * SLOTS as u64 - 2)
}

impl Table {
    pub fn new(alphabet: Alphabet) -> Self {
        let mut table = Self { slots: Aligned::default(), alphabet };
        // A fresh page that is first read and then written takes two faults, and the second stops every thread.
        std::hint::black_box(table.slots().slots).fill(0);
        table
    }

    #[inline(always)]
    pub fn slots(&mut self) -> Slots<'_> {
        Slots { slots: self.slots.array(), alphabet: self.alphabet }
    }
}

impl Slots<'_> {
    /// The meanings of a vector of keys. The empty key means nothing.
    #[inline(always)]
    pub fn look_up<N: Numbers>(&mut self, cpu: N::Cpu, keys: &[u64], homes: &[u64]) -> N {
        let slots = &*self.slots;
        let (found, meaning) =
            N::gather_pairs(cpu, |lane| slots[usize::from(homes[lane] as u16)..].first_chunk().unwrap_or(&[0; 2]));
        let missing = found ^ N::load(cpu, keys);
        if !missing.any() {
            return meaning;
        }
        let mut meanings = [0; 8];
        meaning.store(&mut meanings);
        self.probe((!missing.is_zero()).bits(), keys, &mut meanings);
        N::load(cpu, &meanings)
    }

    #[cold]
    #[inline(never)]
    fn probe(&mut self, lanes: u8, keys: &[u64], meanings: &mut [u64; 8]) {
        for lane in (0..8).filter(|lane| lanes >> lane & 1 == 1) {
            let (home, key, slots) =
                (home(One::new(keys[lane])).0 as usize / 2, keys[lane], self.slots.as_chunks_mut::<2>().0);
            let mut nearby = (0..=PROBES).map(|step| (home + 37 * step) % SLOTS);
            let slot = nearby.find(|&slot| [key, 0].contains(&slots[slot][0])).unwrap_or(home);
            if slots[slot][0] != key {
                slots[slot] = [key, read_key(key, self.alphabet)];
            }
            // Each use moves a token to its own slot, so that of two rivals the frequent one is mostly there.
            slots.swap(slot, home);
            meanings[lane] = slots[home][1];
        }
    }
}

/// A word that fills its key may be longer. The empty key means nothing in a full table too, as it does in a vacant slot.
fn read_key(key: u64, alphabet: Alphabet) -> u64 {
    let bytes = key.to_le_bytes();
    let length = bytes.iter().position(|&byte| byte == b'\t').unwrap_or(8 - key.leading_zeros() as usize / 8);
    match length {
        _ if key == 0 => 0,
        0..8 => alphabet.read(&bytes[..length]),
        _ => UNKNOWN,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_empty_key_means_nothing_even_in_a_full_table() {
        let mut table = Table::new(Alphabet { language: crate::chess::notation::Language::ENGLISH, is_strict: false });
        let mut meanings = [0; 8];
        for key in (1..=8 * SLOTS as u64).map(|number| number.wrapping_mul(0x9E37_79B9_7F4A_7C15)).chain([0]) {
            table.slots().probe(1, &[key], &mut meanings);
        }
        assert_eq!(meanings[0], 0);
    }
}
