//! The cells of one row of CSV or TSV.

use csv_core::{ReadRecordResult, ReaderBuilder};

pub(crate) struct Cells {
    reader: csv_core::Reader,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    count: usize,
}

impl Cells {
    pub fn new(delimiter: u8) -> Self {
        Self {
            reader: ReaderBuilder::new().delimiter(delimiter).build(),
            bytes: vec![0; 256],
            ends: vec![0; 16],
            count: 0,
        }
    }

    pub fn of(row: &[u8], delimiter: u8) -> Vec<String> {
        let mut cells = Self::new(delimiter);
        cells.read(row);
        cells.iter().map(|cell| String::from_utf8_lossy(cell).into_owned()).collect()
    }

    /// Reads the row at the start of `input`. Gives its length, or `None` if no line end closed it.
    pub fn read(&mut self, input: &[u8]) -> Option<usize> {
        let (mut used, mut written) = (0, 0);
        self.reader.reset();
        self.count = 0;
        while used < input.len() {
            let (result, taken, bytes, cells) =
                self.reader.read_record(&input[used..], &mut self.bytes[written..], &mut self.ends[self.count..]);
            used += taken;
            written += bytes;
            self.count += cells;
            match result {
                ReadRecordResult::Record => return Some(used - 1),
                ReadRecordResult::OutputFull => self.bytes.resize(2 * self.bytes.len(), 0),
                ReadRecordResult::OutputEndsFull => self.ends.resize(2 * self.ends.len(), 0),
                ReadRecordResult::InputEmpty | ReadRecordResult::End => break,
            }
        }
        self.ends.resize(self.ends.len().max(self.count + 1), 0);
        self.ends[self.count] = written;
        self.count += 1;
        None
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        let start = |cell: usize| cell.checked_sub(1).map_or(0, |before| self.ends[before]);
        (0..self.count).map(move |cell| self.bytes[start(cell)..self.ends[cell]].trim_ascii())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_may_be_long_and_wide_and_hold_line_ends() {
        let cell = "a\n".repeat(300) + "b";
        let row = vec![format!("\"{cell}\""); 40].join(",");
        assert_eq!(Cells::of(row.as_bytes(), b','), vec![cell; 40]);
        assert_eq!(Cells::new(b',').read(format!("{row}\nnext").as_bytes()), Some(row.len()));
    }
}
