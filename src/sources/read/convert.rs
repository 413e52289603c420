//! From the rows of a table of games to their texts, ready to be judged.

use super::split::{Form, Segment, Splitter, Unit};
use crate::chess::game::Place;
use crate::sources::input::decode;
use crate::sources::records::{RecordBatch, Records, Written};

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
            let record = decode(&text[row.range.clone()], splitter.source.code_page);
            self.add_record(splitter, first.moved(row.place), |out| converter.write(&record, out));
        }
    }

    /// Adds records of which the first has this number. Each counts as a line.
    pub fn add_batch(&mut self, splitter: &mut Splitter, batch: &dyn RecordBatch, first: u64) {
        for (index, number) in (0..batch.len()).zip(first..) {
            self.add_record(splitter, Place { game: number, line: number, column: 1 }, |out| batch.write(index, out));
        }
    }

    fn add_record(
        &mut self,
        splitter: &mut Splitter,
        place: Place,
        write: impl FnOnce(&mut String) -> Result<Written, String>,
    ) {
        let start = self.text.len();
        let form = match write(&mut self.text) {
            Ok(Written::Text) => return self.split(splitter, start, place),
            Ok(Written::Built(syntax)) => Form::Plain(syntax),
            Ok(Written::NoGame) => Form::Stray,
            Err(cause) => {
                self.text.truncate(start);
                return self.broken.push(BrokenRow { place, cause });
            }
        };
        self.segment.entries.push(Unit { range: start..self.text.len(), place, form });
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
