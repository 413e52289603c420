//! The file: its schema, and its row groups.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use parquet::basic::{LogicalType, Repetition, Type as Physical};
use parquet::errors::{ParquetError, Result};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::Type as Schema;

use super::chunk::{Chunk, Compressor};
use super::values::Values;
use crate::output::{Column, Output};
use crate::pipeline::Backlog;
use crate::value::Type;

/// The cells of the first row groups. Each thread holds about one group.
const GROUP_CELLS: usize = 600_000;
/// After each so many groups, the next have that many cells more. Every group's entry in the footer is held to the end,
/// and so both costs grow only with the square root of a file's size.
const GROUPS_ALIKE: usize = 2048;

pub(in crate::output) struct Writer {
    file: SerializedFileWriter<Output>,
    /// Parts, and which of their rows belong to the next group. Where a part ends thus never changes a byte.
    waiting: Vec<(Arc<[Values]>, Range<usize>)>,
    count: usize,
    /// Those that have been begun before it.
    groups: usize,
    encoded: Backlog<Result<Vec<Chunk>>>,
}

fn group_rows(columns: usize, earlier_groups: usize) -> usize {
    (1 + earlier_groups / GROUPS_ALIKE) * GROUP_CELLS.div_ceil(columns.max(1))
}

/// Keeps the kind of an error of the output, so that a closed pipe is still known as one.
fn to_io(error: ParquetError) -> io::Error {
    match error {
        ParquetError::External(cause) => cause.downcast().map_or_else(io::Error::other, |cause| *cause),
        other => io::Error::other(other),
    }
}

impl Writer {
    pub fn new(columns: &[Column], out: Output) -> io::Result<Self> {
        let field = |column: &Column| {
            let physical =
                [Physical::BYTE_ARRAY, Physical::INT64, Physical::DOUBLE, Physical::BOOLEAN][column.kind as usize];
            let builder = Schema::primitive_type_builder(&column.name, physical).with_repetition(Repetition::OPTIONAL);
            builder.with_logical_type((column.kind == Type::Text).then_some(LogicalType::String)).build().map(Arc::new)
        };
        let fields = columns.iter().map(field).collect::<Result<_>>().map_err(to_io)?;
        let schema = Schema::group_type_builder("schema").with_fields(fields).build().map_err(to_io)?;

        let file = SerializedFileWriter::new(out, Arc::new(schema), Arc::default()).map_err(to_io)?;
        Ok(Self { file, waiting: Vec::new(), count: 0, groups: 0, encoded: Backlog::new(1) })
    }

    /// Adds so many rows.
    pub fn write(&mut self, mut columns: Vec<Values>, count: usize) -> io::Result<()> {
        columns.iter_mut().for_each(Values::seal);
        let (columns, mut done): (Arc<[Values]>, _) = (columns.into(), 0);
        while done < count {
            let rows = group_rows(columns.len(), self.groups);
            let taken = (count - done).min(rows - self.count);
            self.waiting.push((Arc::clone(&columns), done..done + taken));
            self.count += taken;
            done += taken;
            if self.count == rows {
                self.row_group().map_err(to_io)?;
            }
        }
        Ok(())
    }

    /// Has the pool encode the rows that are waiting.
    fn row_group(&mut self) -> Result<()> {
        let (parts, descriptors) = (std::mem::take(&mut self.waiting), self.file.schema_descr().columns().to_vec());
        let mut compressor = Compressor::new();
        let encode = move |(index, descriptor): (usize, _)| {
            let mut column = Values::new(parts[0].0[index].kind());
            column.reserve(parts.iter().map(|(_, rows)| rows.len()).sum());
            for (part, rows) in &parts {
                column.append(&part[index], rows.clone());
            }
            Chunk::new(&column, descriptor, &mut compressor)
        };
        self.count = 0;
        self.groups += 1;
        let oldest = self.encoded.push(move || descriptors.into_iter().enumerate().map(encode).collect());
        oldest.map_or(Ok(()), |chunks| self.append(chunks?))
    }

    fn append(&mut self, chunks: Vec<Chunk>) -> Result<()> {
        let mut group = self.file.next_row_group()?;
        for Chunk { pages, description } in chunks {
            group.append_column(&pages, description)?;
        }
        group.close().map(drop)
    }

    pub fn finish(mut self) -> io::Result<Output> {
        if self.count > 0 {
            self.row_group().map_err(to_io)?;
        }
        while let Some(chunks) = self.encoded.pop() {
            chunks.and_then(|chunks| self.append(chunks)).map_err(to_io)?;
        }
        self.file.into_inner().map_err(to_io)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hundred_times_the_rows_take_about_ten_times_the_groups() {
        let groups_for = |rows: usize| {
            let mut written = 0;
            (0..)
                .position(|earlier| {
                    written += group_rows(20, earlier);
                    written >= rows
                })
                .unwrap()
                + 1
        };
        assert_eq!([30_000, 30_001, 60_000_000].map(groups_for), [1, 2, 2000]);
        assert_eq!(groups_for(100_000_000_000) / groups_for(1_000_000_000), 10);
    }
}
