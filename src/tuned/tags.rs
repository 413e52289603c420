//! The tag section, where every tag is spelt `[Name "value"]` with no escape, and none is repeated.

use super::kernel::Block;
use crate::pgn::{Key, Span, Tag, limits};

const SLOTS: usize = 512;
/// Distinct names, each with a bit of its own.
const IDS: usize = 128;

#[derive(Clone, Copy)]
struct Name {
    bytes: u128,
    id: u8,
    key: Key,
}

const VACANT: Name = Name { bytes: !0, id: 0, key: Key::Other };

pub(super) struct TagReader {
    cache: Box<[Name; SLOTS]>,
    /// The names other than those of [`Key`], in lower case. Their ids follow the keys'.
    others: Vec<Vec<u8>>,
    /// The last section's ids, and the value for each key.
    seen: u128,
    values: [Span; 32],
}

impl TagReader {
    pub fn new() -> Self {
        Self { cache: Box::new([VACANT; SLOTS]), others: Vec::new(), seen: 0, values: [Span::default(); 32] }
    }

    /// A value in the section read last.
    #[inline(always)]
    pub fn value<'a>(&self, key: Key, text: &'a [u8]) -> Option<&'a [u8]> {
        (self.seen >> key as u32 & 1 == 1).then(|| self.values[key as usize].of(text))
    }

    /// Reads the section at the start of `text`, and gives the place where movetext starts.
    #[inline(always)]
    pub fn read<B: Block>(&mut self, text: &[u8], mut tags: Option<&mut Vec<Tag>>) -> Option<usize> {
        let (mut at, mut seen) = (0, 0u128);
        while *text.get(at)? == b'[' {
            let block = B::at(text, at);
            let stops = block.equal(b'"') | block.equal(b'\\') | block.at_most(b'\r');
            let open = at + stops.trailing_zeros() as usize;
            let later = stops & stops.wrapping_sub(1);
            let close = if later != 0 { at + later.trailing_zeros() as usize } else { distant_stop(text, at + 64)? };
            if stops == 0 || text.get(open - 1..=open)? != b" \"" || text.get(close..close + 2)? != b"\"]" {
                return None;
            }
            let name = self.name(text, at + 1, open - 1)?;
            if seen >> name.id & 1 == 1 {
                return None;
            }
            seen |= 1 << name.id;
            let value = Span::new(open + 1..close);
            self.values[name.key as usize & 31] = value;
            if let Some(tags) = &mut tags {
                tags.push(Tag { key: name.key, name: Span::new(at + 1..open - 1), value, escaped: false });
            }
            at = close + 2;
            while *text.get(at)? <= b' ' && at < close + 64 {
                at += 1;
            }
        }
        self.seen = seen;
        (at > 0).then_some(at)
    }

    #[inline(always)]
    fn name(&mut self, text: &[u8], start: usize, end: usize) -> Option<Name> {
        let (length @ 1..16, Some(bytes)) = (end - start, text[start..].first_chunk()) else {
            return self.learn(&text[start..end]);
        };
        let bytes = u128::from_le_bytes(*bytes) & ((1 << (8 * length)) - 1);
        let slot = ((bytes as u64 ^ (bytes >> 61) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOTS.ilog2()))
            as usize;
        if self.cache[slot].bytes != bytes {
            self.cache[slot] = Name { bytes, ..self.learn(&text[start..end])? };
        }
        Some(self.cache[slot])
    }

    #[cold]
    fn learn(&mut self, name: &[u8]) -> Option<Name> {
        if name.is_empty() || name.len() > 60 || !name.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
        {
            return None;
        }
        let key = Key::of(name);
        let index = self.others.iter().position(|other| other.eq_ignore_ascii_case(name)).unwrap_or(self.others.len());
        let id = key as usize + if key == Key::Other { index } else { 0 };
        if id == IDS {
            *self = Self::new();
            return None;
        }
        if key == Key::Other && index == self.others.len() {
            self.others.push(name.to_ascii_lowercase());
        }
        Some(Name { bytes: 0, id: id as u8, key })
    }
}

/// The end of a value that is longer than one block.
fn distant_stop(text: &[u8], from: usize) -> Option<usize> {
    let mut near = text.get(from..)?.iter().take(limits::LINE_BYTES / 2);
    Some(from + near.position(|&byte| byte == b'"' || byte == b'\\' || byte <= b'\r')?)
}
