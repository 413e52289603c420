//! The texts between the values of tags, such as `"]\n[Site "`. An archive has its tags in few orders, so each text is
//! learnt once and then only compared.

use crate::chess::pgn::{Key, Span};

/// Tags have ids below this one, which stands for the start of a section.
pub(super) const START: u8 = u8::MAX;
/// A tag whose separator is longer is left to the plain path. That takes a name of over 25 letters.
pub(super) const LONGEST: usize = 32;
/// What is remembered to follow one tag.
const SUCCESSORS: usize = 12;

/// The text from a value's closing quote, or from the section's start, to the next value.
#[derive(Clone, Copy)]
#[repr(C, align(128))]
pub(super) struct Separator {
    bytes: [u8; LONGEST],
    /// All ones for each of its bytes.
    mask: [u8; LONGEST],
    pub name: Span,
    pub line_ends: u32,
    pub length: u8,
    /// Names that differ only in case have one id. That of a [`Key`] is its number.
    pub id: u8,
    pub key: Key,
}

pub(super) struct Separators {
    /// The known texts, by the id of the tag before.
    all: Box<[Vec<Separator>; 256]>,
    /// The first of each, one load nearer.
    firsts: Box<[Separator; 256]>,
    /// The names other than those of [`Key`]. Their ids follow the keys'.
    others: Vec<Vec<u8>>,
}

impl Separator {
    /// No text starts with it, since it has a bit outside its mask.
    const NONE: Self = Self {
        bytes: [1; _],
        mask: [0; _],
        name: Span { start: 0, end: 0 },
        line_ends: 0,
        length: 0,
        id: START,
        key: Key::Other,
    };

    /// The compiler makes this a few vector instructions.
    #[inline(always)]
    fn starts(&self, text: &[u8; LONGEST]) -> bool {
        let mut differences = 0;
        for ((byte, mask), expected) in text.iter().zip(self.mask).zip(self.bytes) {
            differences |= byte & mask ^ expected;
        }
        differences == 0
    }
}

impl Separators {
    pub fn new() -> Self {
        Self { all: Box::new([const { Vec::new() }; _]), firsts: Box::new([Separator::NONE; _]), others: Vec::new() }
    }

    /// The separator that a text starts with, among those that have followed the tag `last`. `Iterator::find` would be
    /// compiled apart, without the instruction set.
    #[inline(always)]
    pub fn successor(&self, last: u8, text: &[u8; LONGEST]) -> Option<&Separator> {
        let (mut separator, mut next) = (&self.firsts[usize::from(last)], 1);
        while !separator.starts(text) {
            separator = self.all[usize::from(last)].get(next)?;
            next += 1;
        }
        Some(separator)
    }

    /// Remembers the separator at the start of `text`, in which a name starts at `start`.
    #[cold]
    pub fn learn(&mut self, last: u8, text: &[u8; LONGEST], start: usize, line_ends: u32) -> Option<()> {
        let end = start + text.get(start..)?.iter().position(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_')?;
        let (name, length) = (&text[start..end], end + 2);
        if name.is_empty() || !text[end..].starts_with(b" \"") {
            return None;
        }
        let mask = std::array::from_fn(|at| if at < length { u8::MAX } else { 0 });
        let separator = Separator {
            bytes: std::array::from_fn(|at| text[at] & mask[at]),
            mask,
            name: Span::new(start..end),
            line_ends,
            length: length as u8,
            id: self.id(name)?,
            key: Key::of(name),
        };
        let known = &mut self.all[usize::from(last)];
        if known.len() == SUCCESSORS {
            known.clear();
        }
        known.push(separator);
        self.firsts[usize::from(last)] = known[0];
        Some(())
    }

    /// When the ids run out, everything is forgotten.
    fn id(&mut self, name: &[u8]) -> Option<u8> {
        let key = Key::of(name);
        if key != Key::Other {
            return Some(key as u8);
        }
        let other = self.others.iter().position(|other| other.eq_ignore_ascii_case(name)).unwrap_or_else(|| {
            self.others.push(name.into());
            self.others.len() - 1
        });
        let id = Some(key as usize + other).filter(|&id| id < START.into());
        if id.is_none() {
            *self = Self::new();
        }
        id.map(|id| id as u8)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn padded(text: &str) -> [u8; LONGEST] {
        std::array::from_fn(|at| text.as_bytes().get(at).copied().unwrap_or(b' '))
    }

    #[test]
    fn a_separator_is_known_after_the_tag_that_it_has_followed() {
        let (mut separators, event) = (Separators::new(), Key::Event as u8);
        for text in ["\"]\n[Site \"Riga", "\"]\n[board \"1"] {
            assert!(separators.successor(event, &padded(text)).is_none());
            separators.learn(event, &padded(text), 4, 1).unwrap();
        }
        let key =
            |last, text| separators.successor(last, &padded(text)).map(|separator| (separator.key, separator.length));
        assert_eq!(key(event, "\"]\n[Site \"Oslo"), Some((Key::Site, 10)));
        assert_eq!(key(event, "\"]\n[board \"2"), Some((Key::Other, 11)));
        assert_eq!(key(START, "\"]\n[Site \"Oslo"), None);
    }

    #[test]
    fn a_name_that_does_not_fit_is_not_learnt() {
        let learn = |letters| Separators::new().learn(START, &padded(&format!("[{} \"", "N".repeat(letters))), 1, 0);
        assert_eq!([learn(0), learn(LONGEST - 3), learn(LONGEST - 2)], [None, Some(()), None]);
    }
}
