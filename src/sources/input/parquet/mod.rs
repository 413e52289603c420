//! A Parquet table of games as typed batches of records.

mod batch;
mod pages;
mod storage;

use std::io;
use std::sync::Arc;

use batch::{Batch, Layout};
use pages::CheckedGroup;
use parquet::arrow::arrow_reader::ParquetRecordBatchReader;
use parquet::arrow::{FieldLevels, ProjectionMask, parquet_to_arrow_field_levels};
use parquet::basic::Repetition;
use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::schema::types::Type;
use storage::{Shared, Storage};

use super::ahead::{Ahead, Part};
use super::panics;
use crate::sources::records::{Batches, RecordBatch};

/// Rows that are decoded at a time, and then make a block.
const BATCH_ROWS: usize = 256;

/// The library panics on some damaged files.
fn decoded<T>(decode: impl FnOnce() -> Result<T, ParquetError>) -> io::Result<T> {
    let corrupt = |cause: String| io::Error::other(format!("the Parquet file is truncated or corrupt ({cause})"));
    panics::caught(decode).map_err(corrupt)?.map_err(|error| corrupt(error.to_string()))
}

struct Table {
    file: SerializedFileReader<Shared>,
    /// The columns that hold one value a row.
    levels: FieldLevels,
    layout: Arc<Layout>,
}

impl Table {
    fn open(file: Shared) -> io::Result<Self> {
        let file = decoded(|| SerializedFileReader::new(file))?;
        let schema = file.metadata().file_metadata().schema_descr();
        let is_single =
            |column: &Type| column.is_primitive() && column.get_basic_info().repetition() != Repetition::REPEATED;
        let columns = schema.root_schema().get_fields();
        let (levels, names) = decoded(|| {
            let places: Vec<usize> = (0..columns.len()).filter(|&place| is_single(&columns[place])).collect();
            let names: Vec<&str> = places.iter().map(|&place| columns[place].name()).collect();
            Ok((parquet_to_arrow_field_levels(schema, ProjectionMask::roots(schema, places), None)?, names))
        })?;
        let layout = Layout::of(&names)
            .ok_or_else(|| io::Error::other("the Parquet table has no column named pgn or movetext"))?;
        Ok(Self { levels, layout: Arc::new(layout), file })
    }

    /// The batches of one row group. Nothing is decoded until the first is asked for.
    fn group(self: Arc<Self>, index: usize) -> Part<Batch> {
        let mut reader: Option<ParquetRecordBatchReader> = None;
        Box::new(std::iter::from_fn(move || {
            let next = decoded(|| {
                if reader.is_none() {
                    let group = CheckedGroup { file: &self.file, index };
                    reader = Some(ParquetRecordBatchReader::try_new_with_row_groups(
                        &self.levels,
                        &group,
                        BATCH_ROWS,
                        None,
                    )?);
                }
                Ok(reader.as_mut().and_then(Iterator::next).transpose()?)
            });
            Some(next.transpose()?.map(|arrays| Batch::new(arrays, &self.layout)))
        }))
    }
}

/// Reads a file's rows in batches. With `is_parallel`, each row group is decoded by a task of its own.
pub(crate) fn batches(file: impl Storage + 'static, is_parallel: bool) -> io::Result<Batches> {
    let table = Arc::new(Table::open(Shared::new(file)?)?);
    let mut groups = (0..table.file.num_row_groups()).map(move |index| Arc::clone(&table).group(index));
    let boxed = |batch: io::Result<Batch>| Ok(Box::new(batch?) as Box<dyn RecordBatch>);
    if !is_parallel {
        return Ok(Box::new(groups.flatten().map(boxed)));
    }
    let mut ahead = Ahead::new(Batch::bytes);
    Ok(Box::new(std::iter::from_fn(move || ahead.next(|| Ok(groups.next())).transpose()).map(boxed)))
}
