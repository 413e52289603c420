//! Cells as the arrays of an Arrow batch.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use arrow_array::builder::{BooleanBuilder, LargeStringBuilder};
use arrow_array::cast::AsArray;
use arrow_array::{
    Array, ArrayRef, FixedSizeBinaryArray, Float64Array, Int64Array, RecordBatch, StringArray, UInt32Array,
};
use arrow_buffer::{BooleanBuffer, NullBuffer, OffsetBuffer};
use arrow_schema::{DataType, Field, SchemaRef};

use super::schema::Column;
use super::sink::TakeBatch;
use crate::query::value::{Type, Value};
use crate::query::value_list::{Stored, ValueList};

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

/// Cells of one size. Unlike Arrow's builders, this takes many at a time without a branch for each null.
#[derive(Clone)]
struct Fixed<T> {
    values: Vec<T>,
    is_known: Vec<bool>,
    /// What stands in the place of a null.
    filler: T,
}

impl<T: Copy> Fixed<T> {
    fn new(rows: usize, filler: T) -> Self {
        Self { values: Vec::with_capacity(rows), is_known: Vec::with_capacity(rows), filler }
    }

    #[inline]
    fn push(&mut self, cell: Option<T>) {
        self.values.push(cell.unwrap_or(self.filler));
        self.is_known.push(cell.is_some());
    }

    #[inline]
    fn extend<Cell>(&mut self, cells: &[Cell], read: impl Fn(&Cell) -> Option<T>) {
        self.values.extend(cells.iter().map(|cell| read(cell).unwrap_or(self.filler)));
        self.is_known.extend(cells.iter().map(|cell| read(cell).is_some()));
    }

    fn nulls(&self) -> Option<NullBuffer> {
        let bits = || BooleanBuffer::collect_bool(self.is_known.len(), |row| self.is_known[row]);
        self.is_known.contains(&false).then(|| bits().into())
    }
}

enum Builder {
    Text(LargeStringBuilder),
    Board(Fixed<[u8; SQUARES]>),
    Integer(Fixed<i64>),
    Float(Fixed<f64>),
    Boolean(BooleanBuilder),
}

impl Builder {
    fn new(column: &Column, rows: usize) -> Self {
        match column.kind {
            Type::Text if column.is_board => Self::Board(Fixed::new(0, [0; _])),
            Type::Text => Self::Text(LargeStringBuilder::with_capacity(rows, 0)),
            Type::Integer => Self::Integer(Fixed::new(rows, 0)),
            Type::Float => Self::Float(Fixed::new(rows, 0.0)),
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
            (Self::Board(boards), Value::Word(digits)) => boards.push(board_of(digits)),
            (Self::Board(boards), _) => boards.push(None),
            (Self::Integer(numbers), &Value::Integer(number)) => numbers.push(Some(number)),
            (Self::Integer(numbers), _) => numbers.push(None),
            (Self::Float(numbers), &Value::Float(number)) => numbers.push(Some(number)),
            (Self::Float(numbers), &Value::Integer(number)) => numbers.push(Some(number as f64)),
            (Self::Float(numbers), _) => numbers.push(None),
            (Self::Boolean(builder), &Value::Boolean(truth)) => builder.append_value(truth),
            (Self::Boolean(builder), _) => builder.append_null(),
        }
    }

    fn extend(&mut self, cells: &ValueList) {
        match self {
            Self::Integer(numbers) => numbers.extend(&cells.all, Stored::integer),
            Self::Float(numbers) => numbers.extend(&cells.all, Stored::float),
            _ => cells.values().for_each(|cell| self.push(&cell)),
        }
    }

    fn finish(self) -> ArrayRef {
        match self {
            Self::Text(mut builder) => Arc::new(builder.finish()),
            Self::Board(boards) => {
                let nulls = boards.nulls();
                Arc::new(FixedSizeBinaryArray::new(SQUARES as i32, boards.values.into_flattened().into(), nulls))
            }
            Self::Integer(numbers) => {
                let nulls = numbers.nulls();
                Arc::new(Int64Array::new(numbers.values.into(), nulls))
            }
            Self::Float(numbers) => {
                let nulls = numbers.nulls();
                Arc::new(Float64Array::new(numbers.values.into(), nulls))
            }
            Self::Boolean(mut builder) => Arc::new(builder.finish()),
        }
    }

    /// The cells so far, while more may follow.
    fn snapshot(&self) -> ArrayRef {
        match self {
            Self::Text(builder) => Arc::new(builder.finish_cloned()),
            Self::Board(boards) => Self::Board(boards.clone()).finish(),
            Self::Integer(numbers) => Self::Integer(numbers.clone()).finish(),
            Self::Float(numbers) => Self::Float(numbers.clone()).finish(),
            Self::Boolean(builder) => Arc::new(builder.finish_cloned()),
        }
    }
}

/// The numbers of a board that has a hexadecimal digit for each square.
fn board_of(digits: &str) -> Option<[u8; SQUARES]> {
    let digits = <[u8; SQUARES]>::try_from(digits.as_bytes()).ok()?;
    Some(digits.map(|digit| (digit & 15) + 9 * (digit >> 6)))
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

    pub fn extend(&mut self, column: usize, cells: &ValueList) {
        self.builders[column].extend(cells);
    }

    pub fn set_boards(&mut self, column: usize, boards: Vec<[u8; SQUARES]>) {
        self.builders[column] =
            Builder::Board(Fixed { is_known: vec![true; boards.len()], values: boards, filler: [0; _] });
    }

    pub fn refer(&mut self, first_column: usize, numbers: impl Iterator<Item = u32>) {
        self.references[first_column].extend(numbers);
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
