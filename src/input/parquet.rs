//! A Parquet table of games as JSON, a row a line.

use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use bytes::Bytes;
use chrono::{DateTime, NaiveDate};
use parquet::basic::Repetition;
use parquet::errors::ParquetError;
use parquet::file::reader::{ChunkReader, FileReader, Length, SerializedFileReader};
use parquet::record::reader::{ReaderIter, TreeBuilder};
use parquet::record::{Field, Row};
use parquet::schema::types::{SchemaDescriptor, Type};

use super::ahead::{Ahead, Part};
use super::pages::CheckedGroup;
use super::panics;
use crate::records::GAME_COLUMNS;

/// Rows that are decoded at a time.
const BATCH: usize = 256;

pub(crate) trait Storage: Read + Seek + Send {}

impl<T: Read + Seek + Send> Storage for T {}

/// A file that several threads read, each at a place of its own.
#[derive(Clone)]
struct Shared {
    file: Arc<Mutex<dyn Storage>>,
    length: u64,
    offset: u64,
}

impl Read for Shared {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.offset))?;
        let count = file.read(buffer)?;
        self.offset += count as u64;
        Ok(count)
    }
}

impl Length for Shared {
    fn len(&self) -> u64 {
        self.length
    }
}

impl ChunkReader for Shared {
    type T = BufReader<Self>;

    fn get_read(&self, offset: u64) -> Result<Self::T, ParquetError> {
        Ok(BufReader::new(Self { offset, ..self.clone() }))
    }

    fn get_bytes(&self, offset: u64, length: usize) -> Result<Bytes, ParquetError> {
        if offset.saturating_add(length as u64) > self.length {
            return Err(ParquetError::EOF("a page lies past the end".into()));
        }
        let mut bytes = vec![0; length];
        Self { offset, ..self.clone() }.read_exact(&mut bytes)?;
        Ok(bytes.into())
    }
}

/// The library panics on some damaged files.
fn decoded<T>(decode: impl FnOnce() -> Result<T, ParquetError>) -> io::Result<T> {
    let corrupt = |cause: String| io::Error::other(format!("the Parquet file is truncated or corrupt ({cause})"));
    panics::caught(decode).map_err(corrupt)?.map_err(|error| corrupt(error.to_string()))
}

struct Table {
    file: SerializedFileReader<Shared>,
    /// Those that hold one value a row.
    columns: Arc<SchemaDescriptor>,
}

/// The rows of some row groups.
struct Lines {
    table: Arc<Table>,
    groups: Range<usize>,
    rows: Option<ReaderIter>,
    line: Cursor<Vec<u8>>,
}

impl Lines {
    fn new(table: &Arc<Table>, groups: Range<usize>) -> Self {
        Self { table: Arc::clone(table), groups, rows: None, line: Cursor::default() }
    }

    fn next_row(&mut self) -> Result<Option<Row>, ParquetError> {
        loop {
            if let Some(row) = self.rows.as_mut().and_then(Iterator::next) {
                return row.map(Some);
            }
            let Some(group) = self.groups.next() else { return Ok(None) };
            let group = CheckedGroup(self.table.file.get_row_group(group)?);
            self.rows =
                Some(TreeBuilder::new().with_batch_size(BATCH).as_iter(Arc::clone(&self.table.columns), &group)?);
        }
    }
}

impl Read for Lines {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.line.fill_buf()?.is_empty() {
            let Some(row) = decoded(|| self.next_row())? else { return Ok(0) };
            self.line.set_position(0);
            self.line.get_mut().clear();
            write_line(&row, self.line.get_mut())?;
        }
        self.line.read(buffer)
    }
}

fn write_line(row: &Row, out: &mut Vec<u8>) -> io::Result<()> {
    for (name, field) in row.get_column_iter() {
        out.push(if out.is_empty() { b'{' } else { b',' });
        serde_json::to_writer(&mut *out, name)?;
        out.push(b':');
        match field {
            Field::Str(text) => serde_json::to_writer(&mut *out, text)?,
            other => serde_json::to_writer(&mut *out, &text_of(other))?,
        }
    }
    out.extend(b"}\n");
    Ok(())
}

fn text_of(field: &Field) -> Option<String> {
    let moment = |micros: i64, format| Some(DateTime::from_timestamp_micros(micros)?.format(format).to_string());
    match *field {
        Field::Null => None,
        Field::Bytes(ref bytes) => Some(String::from_utf8_lossy(bytes.data()).into_owned()),
        // A column of whole numbers with gaps is often stored so.
        Field::Float(number) => Some(number.to_string()),
        Field::Double(number) => Some(number.to_string()),
        Field::Date(days) => NaiveDate::from_epoch_days(days).map(|date| date.to_string()),
        Field::TimeMillis(millis) => moment(i64::from(millis) * 1000, "%T"),
        Field::TimeMicros(micros) => moment(micros, "%T"),
        Field::TimestampMillis(millis) => moment(millis.checked_mul(1000)?, "%F %T"),
        Field::TimestampMicros(micros) => moment(micros, "%F %T"),
        ref other => panics::caught(|| other.to_string()).ok(),
    }
}

/// The row groups, each decoded by a task of its own.
struct Groups {
    table: Arc<Table>,
    groups: Range<usize>,
    ahead: Ahead,
}

impl Read for Groups {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let part = |group: usize| Box::new(Lines::new(&self.table, group..group + 1)) as Part;
        self.ahead.read(buffer, || Ok(self.groups.next().map(part)))
    }
}

pub(crate) fn lines(mut file: impl Storage + 'static, is_parallel: bool) -> io::Result<Box<dyn Read>> {
    let length = file.seek(SeekFrom::End(0))?;
    let table = Arc::new(decoded(|| {
        let file = SerializedFileReader::new(Shared { file: Arc::new(Mutex::new(file)), length, offset: 0 })?;
        let schema = file.metadata().file_metadata().schema();
        let is_single =
            |column: &&Arc<Type>| column.is_primitive() && column.get_basic_info().repetition() != Repetition::REPEATED;
        let columns = schema.get_fields().iter().filter(is_single).cloned().collect();
        let schema = Type::group_type_builder(schema.name()).with_fields(columns).build()?;
        Ok(Table { file, columns: Arc::new(SchemaDescriptor::new(Arc::new(schema))) })
    })?);
    let is_named =
        |wanted: &str| table.columns.columns().iter().any(|column| column.name().eq_ignore_ascii_case(wanted));
    if !GAME_COLUMNS.into_iter().any(is_named) {
        return Err(io::Error::other("the Parquet table has no column named pgn or movetext"));
    }
    let groups = 0..table.file.num_row_groups();
    Ok(match is_parallel {
        true => Box::new(Groups { table, groups, ahead: Ahead::default() }),
        false => Box::new(Lines::new(&table, groups)),
    })
}
