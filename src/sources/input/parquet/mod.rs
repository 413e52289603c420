//! A Parquet table of games as typed batches of records.

mod chunks;
mod pages;

use std::io;
use std::sync::Arc;

use arrow_schema::{DataType, Field, FieldRef};
use chunks::Chunks;
use pages::CheckedGroup;
use parquet::arrow::arrow_reader::ParquetRecordBatchReader;
use parquet::arrow::{FieldLevels, ProjectionMask, parquet_to_arrow_field_levels, parquet_to_arrow_schema};
use parquet::errors::ParquetError;
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};
use parquet::schema::types::{ColumnDescriptor, SchemaDescriptor};

use super::ahead::{Ahead, Part};
use super::arrow::{self, BATCH_ROWS, Columns, MOVE_MEMBERS, Wanted};
use super::panics;
use crate::chess::pgn::limits;
use crate::sources::records::{Batches, Hints, NESTING};
use crate::sources::storage::Storage;

/// The library panics on some damaged files.
fn decoded<T>(decode: impl FnOnce() -> Result<T, ParquetError>) -> io::Result<T> {
    let corrupt = |cause: String| io::Error::other(format!("the Parquet file is truncated or corrupt ({cause})"));
    panics::caught(decode).map_err(corrupt)?.map_err(|error| corrupt(error.to_string()))
}

struct Table {
    file: Storage,
    metadata: ParquetMetaData,
    /// The columns that are read.
    levels: FieldLevels,
}

fn wanted_columns(schema: &SchemaDescriptor, hints: &Hints) -> Vec<usize> {
    let names: Vec<String> = schema.columns().iter().map(|column| column.path().parts()[0].clone()).collect();
    let wanted = Wanted::new(&names, hints);
    let is_wanted = |index: usize, column: &ColumnDescriptor| {
        let path = column.path().parts();
        // The items of a list lie two levels below it.
        let is_item = path.len() <= 3 || MOVE_MEMBERS.contains(&path[3].as_str());
        match column.max_rep_level() {
            _ if column.type_length() > limits::LINE_BYTES as i32 => false,
            0 => path.len() == 1 || Wanted::member(&path.join(&NESTING.to_string())),
            1 => is_item && wanted.list(index),
            _ => false,
        }
    };
    (0..schema.num_columns()).filter(|&index| is_wanted(index, &schema.column(index))).collect()
}

/// Texts are read as views into their pages, so that one which a dictionary repeats is held once.
fn as_view(field: &FieldRef) -> FieldRef {
    match field.data_type() {
        DataType::Utf8 => Arc::new(Field::clone(field).with_data_type(DataType::Utf8View)),
        _ => Arc::clone(field),
    }
}

impl Table {
    fn open(file: Storage, hints: &Hints) -> io::Result<Self> {
        decoded(|| {
            let metadata = ParquetMetaDataReader::new().parse_and_finish(&Chunks::of_footer(&file))?;
            let schema = metadata.file_metadata().schema_descr();
            let mask = ProjectionMask::leaves(schema, wanted_columns(schema, hints));
            let fields = parquet_to_arrow_schema(schema, None)?.fields().iter().map(as_view).collect();
            Ok(Self { levels: parquet_to_arrow_field_levels(schema, mask, Some(&fields))?, metadata, file })
        })
    }

    fn column_names(&self) -> Vec<String> {
        let columns = self.metadata.file_metadata().schema().get_fields();
        columns.iter().map(|column| column.name().into()).collect()
    }

    /// The batches of one row group. Nothing is decoded until the first is asked for.
    fn group(self: Arc<Self>, index: usize) -> Part<Columns> {
        let mut reader: Option<ParquetRecordBatchReader> = None;
        Box::new(std::iter::from_fn(move || {
            let next = decoded(|| {
                if reader.is_none() {
                    let group = CheckedGroup { file: &self.file, metadata: &self.metadata, index };
                    reader = Some(ParquetRecordBatchReader::try_new_with_row_groups(
                        &self.levels,
                        &group,
                        BATCH_ROWS,
                        None,
                    )?);
                }
                Ok(reader.as_mut().and_then(Iterator::next).transpose()?)
            });
            Some(next.transpose()?.map(|arrays| Columns::new(&arrays)))
        }))
    }
}

/// Reads a file's rows in batches. With `is_parallel`, each row group is decoded by a task of its own.
pub(crate) fn batches(file: Storage, hints: &Hints, is_parallel: bool) -> io::Result<Batches> {
    let table = Arc::new(Table::open(file, hints)?);
    let records = table.metadata.file_metadata().num_rows().try_into().unwrap_or(0);
    arrow::batches(table.column_names(), records, decoded_batches(table, is_parallel), hints)
}

fn decoded_batches(table: Arc<Table>, is_parallel: bool) -> Box<dyn Iterator<Item = io::Result<Columns>>> {
    let mut groups = (0..table.metadata.num_row_groups()).map(move |index| Arc::clone(&table).group(index));
    if !is_parallel {
        return Box::new(groups.flatten());
    }
    let mut ahead = Ahead::new(Columns::bytes);
    Box::new(std::iter::from_fn(move || ahead.next(|| Ok(groups.next())).transpose()))
}
