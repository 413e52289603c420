//! Writes Arrow batches as Parquet, with the columns encoded side by side on the pool.

use std::io::{self, Write};
use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_select::coalesce::BatchCoalescer;
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_writer::{ArrowColumnWriter, ArrowRowGroupWriterFactory, ArrowWriterOptions, compute_leaves};
use parquet::basic::Compression;
use parquet::errors::{ParquetError, Result};
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::SerializedFileWriter;

use super::arrow::arrow_schema;
use super::schema::Column;
use crate::query::value::Type;
use crate::run::pipeline::Backlog;

/// The rows that are encoded at a time. With a fixed number, the bytes do not depend on where the workers' batches end.
const STEP_ROWS: usize = 8192;
/// A row group ends once it has so many bytes, compressed. One group is held in memory, and so is the footer's entry
/// for each.
const GROUP_BYTES: usize = 16 << 20;

pub(super) struct Writer<W: Write + Send> {
    file: SerializedFileWriter<W>,
    factory: ArrowRowGroupWriterFactory,
    waiting: BatchCoalescer,
    /// The writers of the open row group, from the first column on. Those of later columns are still `encoding`.
    writers: Vec<ArrowColumnWriter>,
    encoding: Backlog<Result<ArrowColumnWriter>>,
}

/// Keeps the kind of an error of the output, such as a closed pipe.
fn io_error(error: ParquetError) -> io::Error {
    match error {
        ParquetError::External(cause) => cause.downcast().map_or_else(io::Error::other, |cause| *cause),
        other => io::Error::other(other),
    }
}

fn properties(columns: &[Column]) -> WriterProperties {
    let common = WriterProperties::builder()
        .set_compression(Compression::SNAPPY)
        .set_statistics_enabled(EnabledStatistics::Chunk)
        .set_offset_index_disabled(true);
    // Nearly every group has the whole range of moves and names, so bounds on text would spare a reader nothing.
    let texts = columns.iter().filter(|column| column.kind == Type::Text);
    texts
        .fold(common, |all, text| all.set_column_statistics_enabled(text.name.as_str().into(), EnabledStatistics::None))
        .build()
}

impl<W: Write + Send> Writer<W> {
    pub fn new(columns: &[Column], out: W) -> io::Result<Self> {
        let schema = arrow_schema(columns);
        let options = ArrowWriterOptions::new().with_properties(properties(columns)).with_skip_arrow_metadata(true);
        let writer = ArrowWriter::try_new_with_options(out, Arc::clone(&schema), options);
        let (file, factory) = writer.and_then(ArrowWriter::into_serialized_writer).map_err(io_error)?;
        let waiting = BatchCoalescer::new(schema, STEP_ROWS);
        Ok(Self { file, factory, waiting, writers: Vec::new(), encoding: Backlog::new(columns.len()) })
    }

    pub fn write(&mut self, batch: RecordBatch) -> io::Result<()> {
        self.waiting.push_batch(batch).map_err(io::Error::other)?;
        self.encode_waiting().map_err(io_error)
    }

    pub fn finish(mut self) -> io::Result<W> {
        self.waiting.finish_buffered_batch().map_err(io::Error::other)?;
        self.encode_waiting().and_then(|()| self.end_group()).map_err(io_error)?;
        self.file.into_inner().map_err(io_error)
    }

    fn encode_waiting(&mut self) -> Result<()> {
        while let Some(batch) = self.waiting.next_completed_batch() {
            self.collect_writers()?;
            if self.writers.iter().map(ArrowColumnWriter::get_estimated_total_bytes).sum::<usize>() >= GROUP_BYTES {
                self.end_group()?;
            }
            if self.writers.is_empty() {
                self.writers = self.factory.create_column_writers(self.file.flushed_row_groups().len())?;
            }
            self.encode(&batch)?;
        }
        Ok(())
    }

    fn encode(&mut self, batch: &RecordBatch) -> Result<()> {
        let columns = batch.schema_ref().fields().iter().cloned().zip(batch.columns().iter().cloned());
        for (mut writer, (field, array)) in std::mem::take(&mut self.writers).into_iter().zip(columns) {
            let done = self.encoding.push(move || {
                compute_leaves(&field, &array)?.iter().try_for_each(|leaf| writer.write(leaf))?;
                Ok(writer)
            });
            self.writers.extend(done.transpose()?);
        }
        Ok(())
    }

    fn collect_writers(&mut self) -> Result<()> {
        while let Some(writer) = self.encoding.pop() {
            self.writers.push(writer?);
        }
        Ok(())
    }

    fn end_group(&mut self) -> Result<()> {
        self.collect_writers()?;
        if self.writers.is_empty() {
            return Ok(());
        }
        let mut group = self.file.next_row_group()?;
        for writer in self.writers.drain(..) {
            writer.close()?.append_to_row_group(&mut group)?;
        }
        group.close().map(drop)
    }
}

#[cfg(test)]
mod tests {
    use parquet::file::reader::{FileReader, SerializedFileReader};
    use parquet::file::statistics::Statistics;
    use parquet::record::Field;

    use super::*;
    use crate::query::value::Value;
    use crate::run::output::{Batch, RowFormat, Rows, Schema};

    const ROWS: usize = 5 * STEP_ROWS + 77;
    const KINDS: [Type; 6] = [Type::Text, Type::Text, Type::Integer, Type::Float, Type::Boolean, Type::Integer];

    /// Few texts; long texts that cannot be compressed, and fill a group in four steps; numbers, truths and nulls.
    fn cell(row: usize, column: usize) -> Value<'static> {
        let mut rng = fastrand::Rng::with_seed(row as u64);
        match column {
            _ if row % 11 == column => Value::Null,
            0 => Value::text(Some(format!("{:x}", row * row % 900))),
            1 => Value::text(Some((0..600).map(|_| rng.alphanumeric()).collect::<String>())),
            2 => Value::Integer(7 * row as i64 - 600),
            3 => Value::Float((row % 50) as f64 / 4.0),
            4 => Value::Boolean(row.is_multiple_of(3)),
            _ => Value::Null,
        }
    }

    fn file(count: usize, batch_rows: usize) -> Vec<u8> {
        let columns = KINDS.iter().enumerate().map(|(place, &kind)| Column::new(&format!("c{place}"), kind));
        let schema = Schema::new(columns.collect(), RowFormat::Parquet.into());
        let mut writer = Writer::new(&schema.columns, Vec::new()).unwrap();
        for first in (0..count).step_by(batch_rows) {
            let mut rows = Rows::new(&schema, 0);
            for row in first..count.min(first + batch_rows) {
                rows.push_row((0..KINDS.len()).map(|column| cell(row, column)));
            }
            let Batch::Arrow(batch) = rows.finish([]) else { panic!("Parquet is made of Arrow") };
            writer.write(batch).unwrap();
        }
        writer.finish().unwrap()
    }

    fn reader(file: Vec<u8>) -> SerializedFileReader<bytes::Bytes> {
        SerializedFileReader::new(file.into()).unwrap()
    }

    #[test]
    fn where_the_batches_were_cut_changes_no_byte() {
        let whole = file(ROWS, ROWS);
        for batch_rows in [200, STEP_ROWS, 20_000] {
            assert!(file(ROWS, batch_rows) == whole, "{batch_rows}");
        }
    }

    #[test]
    fn a_reader_finds_every_cell() {
        for rows in [0, 1, STEP_ROWS, ROWS] {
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
    fn a_group_ends_by_its_size_and_the_footer_bounds_its_numbers() {
        let reader = reader(file(ROWS, 3000));
        let groups = reader.metadata().row_groups();
        assert!(groups.iter().map(|group| group.num_rows() as usize).eq([4 * STEP_ROWS, STEP_ROWS + 77]));
        let statistics = |column: usize| groups[0].column(column).statistics().unwrap();
        let Statistics::Int64(numbers) = statistics(2) else { panic!("{}", statistics(2)) };
        assert_eq!(
            (numbers.min_opt(), numbers.max_opt()),
            (Some(&-600), Some(&(7 * (4 * STEP_ROWS as i64 - 1) - 600)))
        );
        assert_eq!(statistics(5).null_count_opt(), Some(4 * STEP_ROWS as u64));
    }
}
