//! Turns the rows of a table of games into PGN, and splits that.

use super::split::{Entry, Form, Segment, Splitter};
use crate::game::Place;
use crate::input::decode;
use crate::records::Records;

/// A row that cannot be read.
pub(crate) struct BrokenRow {
    pub place: Place,
    pub cause: String,
}

impl BrokenRow {
    /// Tells of the first of some rows, and counts the others.
    pub fn describe(rows: &[Self]) -> Option<String> {
        let (Self { place, cause }, others) = rows.split_first()?;
        let more = others.last().map(|last| format!("; so are {} more, up to line {}", others.len(), last.place.line));
        Some(format!("line {}: {cause}, and row {} is lost{}", place.line, place.game, more.unwrap_or_default()))
    }
}

/// PGN made from rows. Each game in it has the place of its row.
#[derive(Default)]
pub(super) struct Converted {
    pub text: String,
    pub segment: Segment,
    pub broken: Vec<BrokenRow>,
}

impl Converted {
    /// Adds the `rows` found in `text`, which starts at `first`.
    pub fn add(&mut self, splitter: &mut Splitter, records: &Records, text: &[u8], rows: &Segment, first: Place) {
        let mut converter = records.converter();
        for row in &rows.entries {
            let (place, start) = (first.moved(row.place), self.text.len());
            let record = decode(&text[row.range.clone()], splitter.source.code_page);
            match converter.write(&record, &mut self.text) {
                Ok(()) if self.text.len() > start => self.split(splitter, start, place),
                Ok(()) => {
                    self.text.push_str(&record);
                    self.segment.entries.push(Entry { range: start..self.text.len(), place, form: Form::Stray });
                }
                Err(cause) => {
                    self.text.truncate(start);
                    self.broken.push(BrokenRow { place, cause });
                }
            }
        }
    }

    fn split(&mut self, splitter: &mut Splitter, start: usize, place: Place) {
        let first = self.segment.entries.len();
        self.text.push_str("\n\n");
        self.segment.used = start;
        self.segment.lost = false;
        splitter.games(self.text.as_bytes(), usize::MAX, true, &mut self.segment);
        for entry in &mut self.segment.entries[first..] {
            entry.place = place;
        }
    }
}
