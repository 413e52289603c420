//! Cuts rows into pages and row groups. Where the workers' parts end never changes a byte.

use std::io::{self, Write};
use std::ops::Range;

use polars_parquet_format::RowGroup;

use super::chunk::Chunk;
use super::footer::{Footer, MAGIC};
use super::page::{Content, Packer, Page};
use super::values::{Translation, Values};
use crate::output::{Column, Output};
use crate::pipeline::Backlog;

/// A page of FENs then stays in the cache while it is compressed.
const PAGE_ROWS: usize = 8192;
/// A row group ends once it has so many bytes before compression. One group is held, compressed.
const GROUP_BYTES: usize = 16 << 20;

/// Pages, each with the place of its column.
struct Packed {
    pages: Vec<(usize, Page)>,
    /// The rows of the group, if these are its last pages.
    completes: Option<usize>,
    /// Its memory serves later pages.
    packer: Packer,
}

pub(in crate::output) struct Writer<W = Output> {
    out: W,
    written: i64,
    columns: Vec<Column>,
    /// The dictionaries of the group, and the cells of its next pages.
    cells: Vec<Values>,
    /// The rows of the group so far, and the bytes of its full pages.
    rows: usize,
    bytes: usize,
    packing: Backlog<io::Result<Packed>>,
    spare_packers: Vec<Packer>,
    chunks: Vec<Chunk>,
    footer: Footer,
}

fn no_cells(columns: &[Column]) -> Vec<Values> {
    columns.iter().map(|column| Values::with_capacity(column.kind, PAGE_ROWS)).collect()
}

impl<W: Write> Writer<W> {
    pub fn new(columns: &[Column], mut out: W) -> io::Result<Self> {
        out.write_all(MAGIC)?;
        Ok(Self {
            out,
            written: MAGIC.len() as i64,
            columns: columns.into(),
            cells: no_cells(columns),
            rows: 0,
            bytes: 0,
            packing: Backlog::new(2),
            spare_packers: Vec::new(),
            chunks: columns.iter().map(|_| Chunk::default()).collect(),
            footer: Footer::new(),
        })
    }

    /// Adds so many rows.
    pub fn write(&mut self, part: &[Values], count: usize) -> io::Result<()> {
        let mut translations = vec![Translation::default(); part.len()];
        let mut done = 0;
        while done < count {
            let end = count.min(done + PAGE_ROWS - self.rows % PAGE_ROWS);
            self.append(part, done..end, &mut translations);
            done = end;
            if !self.rows.is_multiple_of(PAGE_ROWS) {
                break;
            }
            self.end_pages()?;
            if self.bytes + self.cells.iter().map(Values::dictionary_size).sum::<usize>() >= GROUP_BYTES {
                self.end_group()?;
                translations.fill(Translation::default());
            }
        }
        Ok(())
    }

    fn append(&mut self, part: &[Values], rows: Range<usize>, translations: &mut [Translation]) {
        for ((ours, theirs), translation) in self.cells.iter_mut().zip(part).zip(translations) {
            ours.append(theirs, rows.clone(), translation);
        }
        self.rows += rows.len();
    }

    fn end_pages(&mut self) -> io::Result<()> {
        let contents: Vec<_> = self.cells.iter_mut().map(Values::take_page).enumerate().collect();
        self.bytes += contents.iter().map(|(_, content)| content.size()).sum::<usize>();
        self.pack(contents, None)
    }

    fn end_group(&mut self) -> io::Result<()> {
        let cells = std::mem::replace(&mut self.cells, no_cells(&self.columns));
        let dictionaries =
            cells.into_iter().enumerate().filter_map(|(place, cells)| Some((place, cells.into_dictionary()?)));
        let rows = std::mem::take(&mut self.rows);
        self.bytes = 0;
        self.pack(dictionaries.collect(), Some(rows))
    }

    /// Has the pool pack some pages.
    fn pack(&mut self, contents: Vec<(usize, Content)>, completes: Option<usize>) -> io::Result<()> {
        let mut packer = self.spare_packers.pop().unwrap_or_else(Packer::new);
        let oldest = self.packing.push(move || {
            let pages = contents.into_iter().map(|(place, content)| Ok((place, packer.pack(&content)?)));
            Ok(Packed { pages: pages.collect::<io::Result<_>>()?, completes, packer })
        });
        oldest.map_or(Ok(()), |packed| self.keep(packed?))
    }

    fn keep(&mut self, packed: Packed) -> io::Result<()> {
        self.spare_packers.push(packed.packer);
        for (place, page) in packed.pages {
            self.chunks[place].add(page);
        }
        packed.completes.map_or(Ok(()), |rows| self.write_group(rows as i64))
    }

    fn write_group(&mut self, rows: i64) -> io::Result<()> {
        let start = self.written;
        let uncompressed = self.chunks.iter().map(Chunk::uncompressed_size).sum();
        let mut descriptions = Vec::new();
        for (chunk, column) in self.chunks.iter_mut().zip(&self.columns) {
            descriptions.push(chunk.description(column, rows, self.written));
            self.written += chunk.size();
            for page in chunk.pages.drain(..) {
                self.out.write_all(&page.bytes)?;
            }
        }
        self.footer.add(&RowGroup::new(descriptions, uncompressed, rows, None, start, self.written - start, None))
    }

    pub fn finish(mut self) -> io::Result<W> {
        if !self.rows.is_multiple_of(PAGE_ROWS) {
            self.end_pages()?;
        }
        if self.rows > 0 {
            self.end_group()?;
        }
        while let Some(packed) = self.packing.pop() {
            self.keep(packed?)?;
        }
        self.footer.write(&self.columns, &mut self.out)?;
        Ok(self.out)
    }
}

#[cfg(test)]
mod tests {
    use parquet::file::reader::{FileReader, SerializedFileReader};
    use parquet::file::statistics::Statistics;
    use parquet::record::Field;

    use super::*;
    use crate::value::{Type, Value};

    const ROWS: usize = 5 * PAGE_ROWS + 77;
    const KINDS: [Type; 6] = [Type::Text, Type::Text, Type::Integer, Type::Float, Type::Boolean, Type::Integer];

    /// Few texts; long texts that fill a group in four pages; numbers that outgrow a dictionary in the second page; and
    /// numbers, truths and nulls.
    fn cell(row: usize, column: usize) -> Value<'static> {
        match column {
            _ if row % 11 == column => Value::Null,
            0 => Value::text(Some(format!("{:x}", row * row % 900))),
            1 => Value::text(Some(format!("{row:0600}"))),
            2 if row < PAGE_ROWS => Value::Integer(row as i64 % 90 - 600),
            2 => Value::Integer(7 * row as i64),
            3 => Value::Float((row % 50) as f64 / 4.0),
            4 => Value::Boolean(row.is_multiple_of(3)),
            _ => Value::Null,
        }
    }

    fn file(rows: usize, part_rows: usize) -> Vec<u8> {
        let columns: Vec<_> =
            KINDS.iter().enumerate().map(|(place, &kind)| Column::new(&format!("c{place}"), kind)).collect();
        let mut writer = Writer::new(&columns, Vec::new()).unwrap();
        for first in (0..rows).step_by(part_rows) {
            let (mut part, rows) = (no_cells(&columns), first..rows.min(first + part_rows));
            for (column, cells) in part.iter_mut().enumerate() {
                rows.clone().for_each(|row| cells.push(&cell(row, column)));
            }
            writer.write(&part, rows.len()).unwrap();
        }
        writer.finish().unwrap()
    }

    fn reader(file: Vec<u8>) -> SerializedFileReader<bytes::Bytes> {
        SerializedFileReader::new(file.into()).unwrap()
    }

    #[test]
    fn where_the_parts_were_cut_changes_no_byte() {
        let whole = file(ROWS, ROWS);
        for part_rows in [200, PAGE_ROWS, 20_000] {
            assert!(file(ROWS, part_rows) == whole, "{part_rows}");
        }
    }

    #[test]
    fn another_reader_finds_every_cell() {
        for rows in [0, 1, PAGE_ROWS, ROWS] {
            let mut count = 0;
            for (row, cells) in reader(file(rows, 3000)).get_row_iter(None).unwrap().enumerate() {
                for (column, (_, found)) in cells.unwrap().get_column_iter().enumerate() {
                    let expected = match cell(row, column) {
                        Value::Null => Field::Null,
                        Value::Integer(number) => Field::Long(number),
                        Value::Float(number) => Field::Double(number),
                        Value::Boolean(truth) => Field::Bool(truth),
                        text => Field::Str(text.to_text()),
                    };
                    assert_eq!(*found, expected, "{row} {column}");
                }
                count += 1;
            }
            assert_eq!(count, rows);
        }
    }

    #[test]
    fn the_footer_bounds_each_group() {
        let reader = reader(file(ROWS, 3000));
        let groups = reader.metadata().row_groups();
        assert!(groups.iter().map(|group| group.num_rows() as usize).eq([4 * PAGE_ROWS, PAGE_ROWS + 77]));
        let statistics = |column: usize| groups[0].column(column).statistics().unwrap();
        assert_eq!(statistics(0).min_bytes_opt(), Some(&b"0"[..]));
        assert_eq!(statistics(1).max_bytes_opt(), None);
        let Statistics::Int64(numbers) = statistics(2) else { panic!("{}", statistics(2)) };
        assert_eq!((numbers.min_opt(), numbers.max_opt()), (Some(&-600), Some(&(7 * (4 * PAGE_ROWS as i64 - 1)))));
        assert_eq!(statistics(5).null_count_opt(), Some(4 * PAGE_ROWS as u64));
    }
}
