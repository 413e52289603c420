//! A cache in front of the nom grammar, keyed by a token's bytes. An archive has only a few thousand distinct tokens.

use super::code;
use crate::notation::Language;
use crate::pgn::Kind;
use crate::pgn::token::token;

const SLOTS: usize = 1 << 14;
/// Slots tried after a token's own.
const PROBES: usize = 4;

/// What a token means: its code in the low half, then a move number, then a mask that says if there is a number.
#[derive(Clone, Copy)]
pub(super) struct Meaning(u64);

impl Meaning {
    /// A token that the plain path must read poses as a number that no move has.
    const UNKNOWN: Self = Self::number(u16::MAX);

    const fn number(value: u16) -> Self {
        Self(0xFFFF << 48 | (value as u64) << 32)
    }

    #[inline(always)]
    pub fn code(self) -> u32 {
        self.0 as u32
    }

    /// Not zero if this is a number other than `expected`.
    #[inline(always)]
    pub fn misnumbered(self, expected: usize) -> u64 {
        (self.0 >> 32 ^ expected as u64) & self.0 >> 48
    }

    /// The code for a game with variations, where numbers are checked later.
    #[inline(always)]
    pub fn code_or_number(self) -> u32 {
        if self.0 >> 48 == 0 { self.code() } else { code::NUMBER | (self.0 >> 32) as u32 & 0xFFFF }
    }
}

pub(super) struct Table {
    slots: Box<[[u64; 2]; SLOTS]>,
    language: &'static Language,
}

/// A boxed array of zeros, whose pages are not touched until they are used.
pub(super) fn zeroed<T: Clone + Default, const N: usize>() -> Box<[T; N]> {
    vec![T::default(); N].try_into().unwrap_or_else(|_| unreachable!("the vector has the array's length"))
}

impl Table {
    pub fn new(language: &'static Language) -> Self {
        Self { slots: zeroed(), language }
    }

    /// The meaning of the token that starts `bytes` and ends at their first zero.
    #[inline(always)]
    pub fn look_up(&mut self, bytes: [u8; 8]) -> Meaning {
        let word = u64::from_le_bytes(bytes);
        let zeros = word.wrapping_sub(0x0101_0101_0101_0101) & !word & 0x8080_8080_8080_8080;
        let key = word & (zeros ^ zeros.wrapping_sub(1));
        let home = (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOTS.ilog2())) as usize;
        let [found, meaning] = self.slots[home];
        if found == key { Meaning(meaning) } else { self.probe(key, home) }
    }

    #[cold]
    #[inline(never)]
    fn probe(&mut self, key: u64, home: usize) -> Meaning {
        let nearby = (home..=home + PROBES).map(|slot| slot % SLOTS);
        let slot = nearby.into_iter().find(|&slot| [key, 0].contains(&self.slots[slot][0])).unwrap_or(home);
        if self.slots[slot][0] != key {
            self.slots[slot] = [key, self.parse(key).unwrap_or(Meaning::UNKNOWN).0];
        }
        // Each use moves a token to its own slot, so that of two rivals the frequent one is mostly there.
        self.slots.swap(slot, home);
        Meaning(self.slots[home][1])
    }

    /// Accepts a number, or a move and NAGs in the standard's spelling.
    fn parse(&self, key: u64) -> Option<Meaning> {
        let bytes = key.to_le_bytes();
        let mut rest = &bytes[..bytes.iter().position(|&byte| byte == 0).filter(|_| bytes.is_ascii())?];
        let (whole, mut meaning) = (rest.len(), Meaning(0));
        while let Some(&first) = rest.first() {
            let (after, kind) = token(rest);
            meaning = match kind {
                Kind::Number { value, .. } if rest.len() == whole && after.is_empty() => {
                    Meaning::number(value.try_into().ok()?)
                }
                Kind::Move(written) if rest.len() == whole => Meaning(code::encode(written, self.language)?.into()),
                Kind::Nag(_) if b"$!?".contains(&first) => meaning,
                _ => return None,
            };
            rest = after;
        }
        Some(meaning)
    }
}
