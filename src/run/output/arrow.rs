//! Cells as the arrays of an Arrow batch.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use arrow_array::builder::{
    ArrayBuilder, BooleanBuilder, FixedSizeBinaryBuilder, Float64Builder, Int64Builder, LargeStringBuilder,
};
use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, RecordBatch, StringArray, UInt32Array};
use arrow_buffer::OffsetBuffer;
use arrow_schema::{DataType, Field, SchemaRef};

use super::schema::Column;
use super::sink::TakeBatch;
use crate::query::value::{Type, Value};

const SQUARES: usize = 64;

/// Text has offsets of 64 bits, since the long games of one batch may have more than 2 GiB.
pub(super) fn arrow_schema(columns: &[Column]) -> SchemaRef {
    let data_type = |column: &Column| match column.kind {
        Type::Text if column.is_board => DataType::FixedSizeBinary(SQUARES as i32),
        Type::Text => DataType::LargeUtf8,
        Type::Integer => DataType::Int64,
        Type::Float => DataType::Float64,
        Type::Boolean => DataType::Boolean,
    };
    let fields: Vec<Field> = columns.iter().map(|column| Field::new(&column.name, data_type(column), true)).collect();
    Arc::new(arrow_schema::Schema::new(fields))
}

/// A batch with the offsets of 32 bits that readers of Parquet give to text. `None` if it has too much text for them.
fn narrowed(batch: &RecordBatch) -> Option<RecordBatch> {
    let narrow = |array: &ArrayRef| {
        let Some(texts) = array.as_string_opt::<i64>() else { return Some(Arc::clone(array)) };
        let first = texts.offsets()[0];
        let length = i32::try_from(texts.offsets()[texts.len()] - first).ok()?;
        let offsets = OffsetBuffer::new(texts.offsets().iter().map(|offset| (offset - first) as i32).collect());
        let bytes = texts.values().slice_with_length(first as usize, length as usize);
        Some(Arc::new(StringArray::new(offsets, bytes, texts.nulls().cloned())) as ArrayRef)
    };
    let arrays: Vec<ArrayRef> = batch.columns().iter().map(narrow).collect::<Option<_>>()?;
    let names = batch.schema_ref().fields().iter().map(|field| field.name());
    RecordBatch::try_from_iter_with_nullable(names.zip(arrays).map(|(name, array)| (name, array, true))).ok()
}

pub(super) fn empty_batch(columns: &[Column]) -> RecordBatch {
    let empty = RecordBatch::new_empty(arrow_schema(columns));
    narrowed(&empty).unwrap_or(empty)
}

/// Gives a batch away, in halves if it has too much text.
pub(super) fn hand_over(batch: &RecordBatch, take: &mut TakeBatch) -> io::Result<()> {
    let rows = batch.num_rows();
    match narrowed(batch) {
        _ if rows == 0 => Ok(()),
        Some(batch) => take(batch),
        None if rows == 1 => Err(io::Error::other("a cell has more than 2 GiB")),
        None => {
            hand_over(&batch.slice(0, rows / 2), take)?;
            hand_over(&batch.slice(rows / 2, rows - rows / 2), take)
        }
    }
}

enum Builder {
    Text(LargeStringBuilder),
    Board(FixedSizeBinaryBuilder),
    Integer(Int64Builder),
    Float(Float64Builder),
    Boolean(BooleanBuilder),
}

impl Builder {
    fn new(column: &Column, rows: usize) -> Self {
        match column.kind {
            Type::Text if column.is_board => Self::Board(FixedSizeBinaryBuilder::with_capacity(rows, SQUARES as i32)),
            Type::Text => Self::Text(LargeStringBuilder::with_capacity(rows, 0)),
            Type::Integer => Self::Integer(Int64Builder::with_capacity(rows)),
            Type::Float => Self::Float(Float64Builder::with_capacity(rows)),
            Type::Boolean => Self::Boolean(BooleanBuilder::with_capacity(rows)),
        }
    }

    #[inline]
    fn push(&mut self, cell: &Value) {
        match (self, cell) {
            (Self::Text(builder), Value::Null) => builder.append_null(),
            (Self::Text(builder), Value::Text(text)) => builder.append_value(text),
            (Self::Text(builder), Value::Word(word)) => builder.append_value(word),
            (Self::Text(builder), other) => builder.append_value(other.to_text()),
            (Self::Board(builder), Value::Word(digits))
                if let Ok(digits) = <[u8; SQUARES]>::try_from(digits.as_bytes()) =>
            {
                let _ = builder.append_value(digits.map(|digit| (digit & 15) + 9 * (digit >> 6)));
            }
            (Self::Board(builder), _) => builder.append_null(),
            (Self::Integer(builder), &Value::Integer(number)) => builder.append_value(number),
            (Self::Integer(builder), _) => builder.append_null(),
            (Self::Float(builder), &Value::Float(number)) => builder.append_value(number),
            (Self::Float(builder), &Value::Integer(number)) => builder.append_value(number as f64),
            (Self::Float(builder), _) => builder.append_null(),
            (Self::Boolean(builder), &Value::Boolean(truth)) => builder.append_value(truth),
            (Self::Boolean(builder), _) => builder.append_null(),
        }
    }

    fn finish(mut self) -> ArrayRef {
        match &mut self {
            Self::Text(builder) => ArrayBuilder::finish(builder),
            Self::Board(builder) => ArrayBuilder::finish(builder),
            Self::Integer(builder) => ArrayBuilder::finish(builder),
            Self::Float(builder) => ArrayBuilder::finish(builder),
            Self::Boolean(builder) => ArrayBuilder::finish(builder),
        }
    }

    /// The cells so far, while more may follow.
    fn snapshot(&self) -> ArrayRef {
        match self {
            Self::Text(builder) => ArrayBuilder::finish_cloned(builder),
            Self::Board(builder) => ArrayBuilder::finish_cloned(builder),
            Self::Integer(builder) => ArrayBuilder::finish_cloned(builder),
            Self::Float(builder) => ArrayBuilder::finish_cloned(builder),
            Self::Boolean(builder) => ArrayBuilder::finish_cloned(builder),
        }
    }
}

pub(super) struct Arrays {
    builders: Vec<Builder>,
    /// For each run of columns with shared cells, at its first column: the number of the set that each row has.
    references: Vec<Vec<u32>>,
}

impl Arrays {
    pub fn new(columns: &[Column], rows: usize) -> Self {
        let builders = columns.iter().map(|column| Builder::new(column, rows)).collect();
        Self { builders, references: vec![Vec::new(); columns.len()] }
    }

    #[inline]
    pub fn push(&mut self, column: usize, cell: &Value) {
        self.builders[column].push(cell);
    }

    #[inline]
    pub fn refer(&mut self, first_column: usize, number: u32) {
        self.references[first_column].push(number);
    }

    /// `shared` has each stretch of columns whose cells the rows refer to, with the sets of those cells.
    pub fn finish<'a>(
        mut self,
        columns: &[Column],
        shared: impl Iterator<Item = (Range<usize>, &'a Self)>,
    ) -> RecordBatch {
        let mut arrays: Vec<ArrayRef> = self.builders.into_iter().map(Builder::finish).collect();
        for (stretch, sets) in shared {
            let numbers = UInt32Array::from(std::mem::take(&mut self.references[stretch.start]));
            for column in stretch {
                let taken = arrow_select::take::take(&sets.builders[column].snapshot(), &numbers, None);
                arrays[column] = taken.expect("each number is that of a set");
            }
        }
        RecordBatch::try_new(arrow_schema(columns), arrays).expect("each row has a cell in each column")
    }
}
