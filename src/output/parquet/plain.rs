//! Values one after the other, in Parquet's plain encoding.

use std::ops::Range;

use crate::value::Type;

/// A text has its length before it, in so many bytes.
const LENGTH: usize = size_of::<u32>();

#[derive(Clone, PartialEq, Debug)]
pub(super) struct Plain {
    pub kind: Type,
    bytes: Vec<u8>,
    /// Where each value starts, and where the last ends.
    bounds: Vec<usize>,
}

impl Plain {
    pub fn new(kind: Type) -> Self {
        Self { kind, bytes: Vec::new(), bounds: vec![0] }
    }

    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline(always)]
    pub fn push(&mut self, value: &[u8]) {
        if self.kind == Type::Text {
            self.bytes.extend_from_slice(&(value.len() as u32).to_le_bytes());
        }
        self.bytes.extend_from_slice(value);
        self.bounds.push(self.bytes.len());
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> &[u8] {
        &self.encoded_part(index..index + 1)[if self.kind == Type::Text { LENGTH } else { 0 }..]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The values as they stand in a page.
    pub fn encoded(&self) -> &[u8] {
        &self.bytes
    }

    #[inline(always)]
    fn encoded_part(&self, values: Range<usize>) -> &[u8] {
        &self.bytes[self.bounds[values.start]..self.bounds[values.end]]
    }

    pub fn extend(&mut self, other: &Self, values: Range<usize>) {
        let (ours, theirs) = (self.bytes.len(), other.bounds[values.start]);
        self.bounds.extend(other.bounds[values.start + 1..=values.end].iter().map(|end| end - theirs + ours));
        self.bytes.extend_from_slice(other.encoded_part(values));
    }

    /// Makes room for so many more values of the size of those so far, with an eighth to spare.
    pub fn reserve(&mut self, values: usize) {
        /// A guess goes no further.
        const MOST_BYTES: usize = 4 << 20;
        self.bytes.reserve((self.bytes.len() / self.len().max(1) * (values + values / 8)).min(MOST_BYTES));
        self.bounds.reserve(values);
    }

    pub fn truncate(&mut self, values: usize) {
        self.bytes.truncate(self.bounds[values]);
        self.bounds.truncate(values + 1);
    }

    /// Leaves an empty list with as much room.
    pub fn take(&mut self) -> Self {
        let mut empty = Self::new(self.kind);
        empty.bytes.reserve(self.bytes.len() + self.bytes.len() / 8);
        empty.bounds.reserve(self.len());
        std::mem::replace(self, empty)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_has_its_length_before_it_wherever_it_is_copied() {
        let (mut all, mut some) = (Plain::new(Type::Text), Plain::new(Type::Text));
        ["e4", "", "Nf3"].iter().for_each(|text| all.push(text.as_bytes()));
        some.push(b"x");
        some.extend(&all, 1..3);
        assert!(some.iter().eq([&b"x"[..], b"", b"Nf3"]));
        assert_eq!(some.encoded_part(1..3), b"\0\0\0\0\x03\0\0\0Nf3");
    }
}
