//! The one reader of CSV and TSV: the cells of a row, and the separators that a table may have.

use csv_core::{ReadRecordResult, ReaderBuilder};

/// The separators of cells, in the order in which they are tried.
pub(crate) const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// The start of a table, as it reads with one separator.
pub(crate) struct Trial {
    pub separator: u8,
    pub first: Vec<String>,
    pub second: Vec<String>,
}

/// Reads the first rows of two texts with the comma, and with each other separator that the first has. Only the caller
/// knows which reading makes sense.
pub(crate) fn try_separators(first: &[u8], second: &[u8]) -> impl Iterator<Item = Trial> {
    let separators = SEPARATORS.into_iter().filter(|separator| *separator == b',' || first.contains(separator));
    separators.map(move |separator| {
        let mut cells = Cells::new(separator);
        Trial { separator, first: cells.of(first), second: cells.of(second) }
    })
}

pub(crate) struct Cells {
    reader: csv_core::Reader,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    count: usize,
}

impl Cells {
    pub fn new(separator: u8) -> Self {
        Self {
            reader: ReaderBuilder::new().delimiter(separator).build(),
            bytes: vec![0; 256],
            ends: vec![0; 16],
            count: 0,
        }
    }

    fn of(&mut self, row: &[u8]) -> Vec<String> {
        self.read(row);
        self.to_strings()
    }

    /// Each row of a whole table, with the line that it starts on.
    pub fn all_rows(text: &str, separator: u8) -> Vec<(usize, Vec<String>)> {
        let (mut cells, mut rows) = (Self::new(separator), Vec::new());
        let (mut rest, mut line) = (text.as_bytes(), 1);
        while let Some(first) = rest.first() {
            let mut length = 1;
            if !b"\r\n".contains(first) {
                length = cells.read(rest).unwrap_or(rest.len()).max(1);
                rows.push((line, cells.to_strings()));
            }
            line += bytecount::count(&rest[..length], b'\n');
            rest = &rest[length..];
        }
        rows
    }

    pub fn to_strings(&self) -> Vec<String> {
        self.iter().map(|cell| String::from_utf8_lossy(cell).into_owned()).collect()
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
        assert_eq!(Cells::new(b',').of(row.as_bytes()), vec![cell; 40]);
        assert_eq!(Cells::new(b',').read(format!("{row}\nnext").as_bytes()), Some(row.len()));
    }

    #[test]
    fn each_row_of_a_table_has_its_first_line() {
        let rows = Cells::all_rows("a;b\r\n\r\n\"c\nd\";\ne", b';');
        let rows: Vec<_> = rows.iter().map(|(line, cells)| format!("{line} {}", cells.join("+"))).collect();
        assert_eq!(rows, ["1 a+b", "3 c\nd+", "5 e"]);
    }
}
