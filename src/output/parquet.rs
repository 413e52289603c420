//! Typed Parquet, in row groups of bounded size.

use std::io;
use std::sync::Arc;

use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical};
use parquet::data_type::{BoolType, ByteArray, ByteArrayType, DoubleType, Int64Type};
use parquet::errors::{ParquetError, Result};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::Type as Schema;

use super::{Column, Output, Rows};
use crate::value::{Type, Value};

const ROW_GROUP: usize = 100_000;

/// One column of some rows. Only the list for its type is used.
#[derive(Default)]
pub(super) struct Values {
    /// 1 for each row that has a value, and 0 for a null.
    present: Vec<i16>,
    integers: Vec<i64>,
    floats: Vec<f64>,
    booleans: Vec<bool>,
    text: Vec<u8>,
    lengths: Vec<usize>,
}

impl Values {
    pub fn push(&mut self, cell: &Value) {
        self.present.push((*cell != Value::Null).into());
        let mut push_text = |text: &str| {
            self.text.extend_from_slice(text.as_bytes());
            self.lengths.push(text.len());
        };
        match *cell {
            Value::Null => {}
            Value::Text(ref text) => push_text(text),
            Value::Word(word) => push_text(word),
            Value::Integer(number) => self.integers.push(number),
            Value::Float(number) => self.floats.push(number),
            Value::Boolean(truth) => self.booleans.push(truth),
        }
    }

    fn write(self, kind: Type, column: &mut SerializedColumnWriter) -> Result<usize> {
        let present = Some(&self.present[..]);
        match kind {
            Type::Integer => column.typed::<Int64Type>().write_batch(&self.integers, present, None),
            Type::Float => column.typed::<DoubleType>().write_batch(&self.floats, present, None),
            Type::Boolean => column.typed::<BoolType>().write_batch(&self.booleans, present, None),
            Type::Text => {
                let (all, mut end) = (ByteArray::from(self.text), 0);
                let next = |length: &usize| {
                    end += length;
                    all.slice(end - length, *length)
                };
                column.typed::<ByteArrayType>().write_batch(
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
    waiting: Vec<Rows>,
    count: usize,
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
        let properties = WriterProperties::builder().set_compression(Compression::SNAPPY).build();
        let file = SerializedFileWriter::new(out, Arc::new(schema), Arc::new(properties)).map_err(to_io)?;
        Ok(Self { file, kinds: columns.iter().map(|column| column.kind).collect(), waiting: Vec::new(), count: 0 })
    }

    pub fn write(&mut self, rows: Rows) -> io::Result<()> {
        self.count += rows.count;
        self.waiting.extend((rows.count > 0).then_some(rows));
        if self.count >= ROW_GROUP { self.row_group().map_err(to_io) } else { Ok(()) }
    }

    fn row_group(&mut self) -> Result<()> {
        let mut group = self.file.next_row_group()?;
        for (index, &kind) in self.kinds.iter().enumerate() {
            let Some(mut column) = group.next_column()? else { break };
            for rows in &mut self.waiting {
                std::mem::take(&mut rows.values[index]).write(kind, &mut column)?;
            }
            column.close()?;
        }
        (self.waiting, self.count) = (Vec::new(), 0);
        group.close().map(drop)
    }

    pub fn finish(mut self) -> io::Result<Output> {
        if self.count > 0 {
            self.row_group().map_err(to_io)?;
        }
        self.file.into_inner().map_err(to_io)
    }
}
