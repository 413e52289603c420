//! Some rows of an Arrow table, with their own types.

use std::borrow::Cow;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::*;
use arrow_array::{Array, ArrayRef, ArrowPrimitiveType};
use arrow_schema::{DataType, TimeUnit};
use chrono::{DateTime, NaiveDate};

use crate::sources::records::{Abridged, Content, NESTING, RecordBatch, Request, Written, check_length};

/// The names under which an object in a list has its move.
pub(crate) const MOVE_MEMBERS: [&str; 3] = ["san", "move", "uci"];

/// The columns of some rows. Each member of a nested column is a column of its own.
pub(crate) struct Columns {
    pub names: Vec<String>,
    arrays: Vec<ArrayRef>,
    rows: usize,
}

impl Columns {
    pub fn new(batch: &arrow_array::RecordBatch) -> Self {
        let mut columns = Self { names: Vec::new(), arrays: Vec::new(), rows: batch.num_rows() };
        for (field, array) in batch.schema_ref().fields().iter().zip(batch.columns()) {
            columns.add(field.name().clone(), array);
        }
        columns
    }

    fn add(&mut self, name: String, array: &ArrayRef) {
        let Some(members) = array.as_struct_opt() else {
            self.names.push(name);
            return self.arrays.push(Arc::clone(array));
        };
        for (field, member) in members.fields().iter().zip(members.columns()) {
            self.add(format!("{name}{NESTING}{}", field.name()), member);
        }
    }

    pub fn is_list(&self, index: usize) -> bool {
        self.arrays[index].data_type().is_nested()
    }

    /// Keeps the columns for which `kept` is true.
    pub fn only(self, kept: &[bool]) -> Self {
        let columns = self.names.into_iter().zip(self.arrays).zip(kept).filter(|&(_, &is_kept)| is_kept);
        let (names, arrays) = columns.map(|(column, _)| column).unzip();
        Self { names, arrays, rows: self.rows }
    }

    pub fn bytes(&self) -> usize {
        self.arrays.iter().map(Array::get_array_memory_size).sum()
    }

    fn cell(&self, column: usize, row: usize) -> Cow<'_, str> {
        text_of(&*self.arrays[column], row).unwrap_or_default()
    }

    fn row(&self, index: usize) -> Vec<Cow<'_, str>> {
        (0..self.arrays.len()).map(|column| self.cell(column, index)).collect()
    }

    /// Whether no cell of a column has more bytes.
    fn fits(&self, column: usize, bytes: usize) -> bool {
        let array = &self.arrays[column];
        match array.as_string_view_opt() {
            Some(texts) => texts.lengths().all(|length| length as usize <= bytes),
            None => array.data_type().is_primitive() || (0..self.rows).all(|row| self.cell(column, row).len() <= bytes),
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = Vec<String>> {
        (0..self.rows).map(|index| self.row(index).into_iter().map(String::from).collect())
    }
}

pub(super) struct Batch {
    pub columns: Columns,
    pub content: Arc<Content>,
    pub abridged: Option<Arc<Abridged>>,
}

impl RecordBatch for Batch {
    fn len(&self) -> usize {
        self.columns.rows
    }

    fn write(&mut self, index: usize, _: Request, out: &mut String) -> Result<Written, String> {
        let cells = self.columns.row(index);
        check_length(cells.iter().map(|cell| cell.len()).sum())?;
        Ok(self.content.write(&cells, out))
    }

    fn each_abridged(&self, visit: &mut dyn FnMut(usize, &mut String)) {
        let Some(abridged) = &self.abridged else { return };
        let all = 0..self.columns.arrays.len();
        let mut tags = all.clone().filter(|&column| column != abridged.game_column());
        if !tags.all(|column| self.columns.fits(column, Abridged::LONGEST_CELL)) {
            return;
        }
        let mut cells = vec![Cow::Borrowed(""); all.len()];
        let mut text = String::new();
        for row in 0..self.len() {
            for &column in abridged.columns() {
                cells[column] = self.columns.cell(column, row);
            }
            text.clear();
            if abridged.write(&cells, &mut text) {
                visit(row, &mut text);
            }
        }
    }
}

/// A cell as a tag would have it, with spaces between the items of a list. `None` for a null, and for a type that no tag can hold.
fn text_of(array: &dyn Array, row: usize) -> Option<Cow<'_, str>> {
    fn value<T: ArrowPrimitiveType>(array: &dyn Array, row: usize) -> T::Native {
        array.as_primitive::<T>().value(row)
    }
    array.is_valid(row).then_some(())?;
    let text = match array.data_type() {
        DataType::Utf8View => return Some(array.as_string_view().value(row).into()),
        DataType::Utf8 => return Some(array.as_string::<i32>().value(row).into()),
        DataType::Binary => return Some(String::from_utf8_lossy(array.as_binary::<i32>().value(row))),
        DataType::FixedSizeBinary(_) => return Some(String::from_utf8_lossy(array.as_fixed_size_binary().value(row))),
        DataType::LargeUtf8 => return Some(array.as_string::<i64>().value(row).into()),
        DataType::LargeBinary => return Some(String::from_utf8_lossy(array.as_binary::<i64>().value(row))),
        DataType::BinaryView => return Some(String::from_utf8_lossy(array.as_binary_view().value(row))),
        DataType::Dictionary(..) => {
            let dictionary = array.as_any_dictionary();
            return text_of(dictionary.values(), text_of(dictionary.keys(), row)?.parse().ok()?);
        }
        DataType::List(_) => joined(&array.as_list::<i32>().value(row)),
        DataType::LargeList(_) => joined(&array.as_list::<i64>().value(row)),
        DataType::FixedSizeList(..) => joined(&array.as_fixed_size_list().value(row)),
        // Of the objects in a list, only the member that names the move is read.
        DataType::Struct(_) => {
            return text_of(MOVE_MEMBERS.iter().find_map(|name| array.as_struct().column_by_name(name))?, row);
        }
        DataType::Boolean => array.as_boolean().value(row).to_string(),
        DataType::Int8 => value::<Int8Type>(array, row).to_string(),
        DataType::Int16 => value::<Int16Type>(array, row).to_string(),
        DataType::Int32 => value::<Int32Type>(array, row).to_string(),
        DataType::Int64 => value::<Int64Type>(array, row).to_string(),
        DataType::UInt8 => value::<UInt8Type>(array, row).to_string(),
        DataType::UInt16 => value::<UInt16Type>(array, row).to_string(),
        DataType::UInt32 => value::<UInt32Type>(array, row).to_string(),
        DataType::UInt64 => value::<UInt64Type>(array, row).to_string(),
        // A whole number comes without a point. A column of ratings with gaps is often stored so.
        DataType::Float16 => value::<Float16Type>(array, row).to_string(),
        DataType::Float32 => value::<Float32Type>(array, row).to_string(),
        DataType::Float64 => value::<Float64Type>(array, row).to_string(),
        DataType::Decimal128(..) => array.as_primitive::<Decimal128Type>().value_as_string(row),
        DataType::Decimal256(..) => array.as_primitive::<Decimal256Type>().value_as_string(row),
        DataType::Date32 => NaiveDate::from_epoch_days(value::<Date32Type>(array, row))?.to_string(),
        DataType::Date64 => moment(value::<Date64Type>(array, row), TimeUnit::Millisecond, "%F")?,
        DataType::Time32(unit @ TimeUnit::Second) => moment(value::<Time32SecondType>(array, row).into(), *unit, "%T")?,
        DataType::Time32(unit @ TimeUnit::Millisecond) => {
            moment(value::<Time32MillisecondType>(array, row).into(), *unit, "%T")?
        }
        DataType::Time64(unit @ TimeUnit::Microsecond) => {
            moment(value::<Time64MicrosecondType>(array, row), *unit, "%T")?
        }
        DataType::Time64(unit @ TimeUnit::Nanosecond) => {
            moment(value::<Time64NanosecondType>(array, row), *unit, "%T")?
        }
        DataType::Timestamp(unit, _) => {
            let count = match unit {
                TimeUnit::Second => value::<TimestampSecondType>(array, row),
                TimeUnit::Millisecond => value::<TimestampMillisecondType>(array, row),
                TimeUnit::Microsecond => value::<TimestampMicrosecondType>(array, row),
                TimeUnit::Nanosecond => value::<TimestampNanosecondType>(array, row),
            };
            moment(count, *unit, "%F %T")?
        }
        _ => return None,
    };
    Some(text.into())
}

fn joined(items: &dyn Array) -> String {
    (0..items.len()).filter_map(|item| text_of(items, item)).collect::<Vec<_>>().join(" ")
}

/// The moment that lies so many units after the start of 1970, in UTC.
fn moment(count: i64, unit: TimeUnit, format: &str) -> Option<String> {
    let per_second = match unit {
        TimeUnit::Second => 1,
        TimeUnit::Millisecond => 1_000,
        TimeUnit::Microsecond => 1_000_000,
        TimeUnit::Nanosecond => 1_000_000_000,
    };
    Some(DateTime::from_timestamp(count.div_euclid(per_second), 0)?.format(format).to_string())
}

#[cfg(test)]
mod tests {
    use arrow_array::{Date32Array, Float64Array, Int16Array, StringArray, TimestampNanosecondArray};

    use super::*;

    #[test]
    fn typed_cells_become_tags_and_nulls_none() {
        let columns: [(&str, ArrayRef); 5] = [
            ("white_elo", Arc::new(Float64Array::from(vec![1500.0]))),
            ("BlackElo", Arc::new(Int16Array::from(vec![None]))),
            ("moves", Arc::new(StringArray::from(vec!["e4 e5"]))),
            ("date", Arc::new(Date32Array::from(vec![19_791]))),
            ("Start", Arc::new(TimestampNanosecondArray::from(vec![1_709_942_461_000_000_000]))),
        ];
        let columns = Columns::new(&arrow_array::RecordBatch::try_from_iter(columns).unwrap());
        let content = Content::of(&columns.names, &Vec::from_iter(columns.rows()), &Default::default()).unwrap();
        let mut pgn = String::new();
        let written = Batch { columns, content: content.into(), abridged: None }.write(0, Request::default(), &mut pgn);
        assert!(matches!(written, Ok(Written::Text)));
        assert_eq!(pgn, "[WhiteElo \"1500\"]\n[Date \"2024.03.09\"]\n[Start \"2024-03-09 00:01:01\"]\n\n1. e4 e5 *");
    }
}
