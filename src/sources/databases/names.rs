//! A database's names of one kind, such as its players.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::Encoding;

use crate::support::text::decode;

/// The bytes of a database's texts that its code page is guessed from, for the names and again for the comments.
pub(super) const SAMPLE_BYTES: usize = 256 << 10;

#[derive(Default)]
pub(super) struct Names {
    bytes: Vec<u8>,
    /// Where each name stands in `bytes`, by its id.
    places: Vec<Range<u32>>,
}

impl Names {
    /// Adds a name with the next id.
    pub fn push(&mut self, name: &[u8]) {
        self.insert(self.places.len(), name);
    }

    /// Adds a name with any id. Those that are skipped are empty.
    pub fn insert(&mut self, id: usize, name: &[u8]) {
        let start = self.bytes.len() as u32;
        self.bytes.extend_from_slice(name);
        self.places.resize(self.places.len().max(id + 1), 0..0);
        self.places[id] = start..self.bytes.len() as u32;
    }

    /// `None` for an id that the database does not have.
    pub fn get(&self, id: u32, code_page: Option<&'static Encoding>) -> Option<Cow<'_, str>> {
        Some(decode(self.bytes_of(self.places.get(id as usize)?), code_page))
    }

    /// Adds the names that are not ASCII to a sample, one a line.
    pub fn sample(&self, sample: &mut Vec<u8>) {
        for name in self.places.iter().map(|place| self.bytes_of(place)).filter(|name| !name.is_ascii()) {
            if sample.len() < SAMPLE_BYTES {
                add_line(name, sample);
            }
        }
    }

    fn bytes_of(&self, place: &Range<u32>) -> &[u8] {
        self.bytes.get(place.start as usize..place.end as usize).unwrap_or_default()
    }
}

pub(super) fn add_line(text: &[u8], sample: &mut Vec<u8>) {
    sample.extend_from_slice(text);
    sample.push(b'\n');
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_found_by_their_ids_and_decoded() {
        let mut names = Names::default();
        names.insert(1, b"R\xe9ti");
        names.push("Карякин".as_bytes());
        let found = [0, 1, 2, 3].map(|id| names.get(id, Some(encoding_rs::WINDOWS_1252)));
        assert_eq!(found.each_ref().map(Option::as_deref), [Some(""), Some("Réti"), Some("Карякин"), None]);
    }
}
