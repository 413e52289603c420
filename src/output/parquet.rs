//! Typed Parquet, in row groups of bounded size.

use std::io;
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical};
use parquet::column::writer::{
    ColumnCloseResult, ColumnWriter, get_column_writer, get_typed_column_writer_mut as typed,
};
use parquet::data_type::{BoolType, ByteArray, ByteArrayType, DoubleType, Int64Type};
use parquet::errors::{ParquetError, Result};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedFileWriter, SerializedPageWriter, TrackedWrite};
use parquet::schema::types::Type as Schema;

use super::values::Values;
use super::{Column, Output, Rows};
use crate::pipeline::Backlog;
use crate::value::Type;

const ROW_GROUP: usize = 100_000;

impl Values {
    fn write(self, kind: Type, column: &mut ColumnWriter) -> Result<usize> {
        let present = Some(&self.present[..]);
        match kind {
            Type::Integer => typed::<Int64Type>(column).write_batch(&self.integers, present, None),
            Type::Float => typed::<DoubleType>(column).write_batch(&self.floats, present, None),
            Type::Boolean => typed::<BoolType>(column).write_batch(&self.booleans, present, None),
            Type::Text => {
                let (all, mut end) = (ByteArray::from(self.text), 0);
                let next = |length: &usize| {
                    end += length;
                    all.slice(end - length, *length)
                };
                typed::<ByteArrayType>(column).write_batch(
                    &self.lengths.iter().map(next).collect::<Vec<_>>(),
                    present,
                    None,
                )
            }
        }
    }
}

pub(super) struct Writer {
    file: SerializedFileWriter<Output>,
    kinds: Vec<Type>,
    waiting: Vec<Vec<Values>>,
    count: usize,
    encoded: Backlog<Result<Vec<Chunk>>>,
}

/// One column of a row group, encoded and compressed.
type Chunk = (Bytes, ColumnCloseResult);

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
        let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
        let file = SerializedFileWriter::new(out, Arc::new(schema), Arc::new(properties)).map_err(to_io)?;
        Ok(Self {
            file,
            kinds: columns.iter().map(|column| column.kind).collect(),
            waiting: Vec::new(),
            count: 0,
            encoded: Backlog::new(1),
        })
    }

    pub fn write(&mut self, rows: Rows) -> io::Result<()> {
        self.count += rows.count;
        self.waiting.extend((rows.count > 0).then_some(rows.values));
        if self.count >= ROW_GROUP { self.row_group().map_err(to_io) } else { Ok(()) }
    }

    /// Has the pool encode the rows that are waiting.
    fn row_group(&mut self) -> Result<()> {
        let (mut waiting, kinds) = (std::mem::take(&mut self.waiting), self.kinds.clone());
        let (descriptors, properties) =
            (self.file.schema_descr().columns().to_vec(), Arc::clone(self.file.properties()));
        let encode = move || {
            let mut chunks = Vec::new();
            for (index, (descriptor, kind)) in descriptors.into_iter().zip(kinds).enumerate() {
                let mut pages = TrackedWrite::new(Vec::new());
                let mut column = get_column_writer(
                    descriptor,
                    Arc::clone(&properties),
                    Box::new(SerializedPageWriter::new(&mut pages)),
                );
                for rows in &mut waiting {
                    std::mem::take(&mut rows[index]).write(kind, &mut column)?;
                }
                let closed = column.close()?;
                chunks.push((pages.into_inner()?.into(), closed));
            }
            Ok(chunks)
        };
        self.count = 0;
        self.encoded.push(encode).map_or(Ok(()), |chunks| self.append(chunks?))
    }

    fn append(&mut self, chunks: Vec<Chunk>) -> Result<()> {
        let mut group = self.file.next_row_group()?;
        for (pages, closed) in chunks {
            group.append_column(&pages, closed)?;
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
