//! Some rows of a Parquet table, with their own types.

use std::borrow::Cow;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::*;
use arrow_array::{Array, ArrowPrimitiveType};
use arrow_schema::{DataType, TimeUnit};
use chrono::{DateTime, NaiveDate};

use crate::sources::records::columns::{self, are_of_chess_com, game_column, tag_name};
use crate::sources::records::{RecordBatch, Written, check_length};

/// What the columns of a table mean.
pub(super) struct Layout {
    tag_names: Vec<String>,
    game: usize,
    is_of_chess_com: bool,
}

impl Layout {
    /// `None` if no column holds games.
    pub fn of(names: &[&str]) -> Option<Self> {
        Some(Self {
            tag_names: names.iter().map(|name| tag_name(name).into()).collect(),
            game: game_column(names.iter().copied())?,
            is_of_chess_com: are_of_chess_com(names.iter().copied()),
        })
    }
}

pub(super) struct Batch {
    arrays: arrow_array::RecordBatch,
    layout: Arc<Layout>,
}

impl Batch {
    pub fn new(arrays: arrow_array::RecordBatch, layout: &Arc<Layout>) -> Self {
        Self { arrays, layout: Arc::clone(layout) }
    }

    pub fn bytes(&self) -> usize {
        self.arrays.get_array_memory_size()
    }
}

impl RecordBatch for Batch {
    fn len(&self) -> usize {
        self.arrays.num_rows()
    }

    fn write(&self, index: usize, out: &mut String) -> Result<Written, String> {
        let cells: Vec<Cow<str>> =
            self.arrays.columns().iter().map(|array| text_of(array, index).unwrap_or_default()).collect();
        check_length(cells.iter().map(|cell| cell.len()).sum())?;
        let Layout { tag_names, game, is_of_chess_com } = &*self.layout;
        let has_tags = !(*is_of_chess_com && cells[*game].starts_with('['));
        let others = (0..cells.len()).filter(|column| column != game && has_tags);
        let written = columns::write(&cells[*game], others.map(|column| (&*tag_names[column], &*cells[column])), out);
        if matches!(written, Written::NoGame) {
            out.push_str(&cells.join(","));
        }
        Ok(written)
    }
}

/// A cell as a tag would have it. `None` for a null, and for a type that no tag can hold.
fn text_of(array: &dyn Array, row: usize) -> Option<Cow<'_, str>> {
    fn value<T: ArrowPrimitiveType>(array: &dyn Array, row: usize) -> T::Native {
        array.as_primitive::<T>().value(row)
    }
    array.is_valid(row).then_some(())?;
    let text = match array.data_type() {
        DataType::Utf8 => return Some(array.as_string::<i32>().value(row).into()),
        DataType::Binary => return Some(String::from_utf8_lossy(array.as_binary::<i32>().value(row))),
        DataType::FixedSizeBinary(_) => return Some(String::from_utf8_lossy(array.as_fixed_size_binary().value(row))),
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
    use arrow_array::{ArrayRef, Date32Array, Float64Array, Int16Array, StringArray, TimestampNanosecondArray};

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
        let layout = Layout::of(&columns.each_ref().map(|(name, _)| *name)).unwrap();
        let batch = Batch::new(arrow_array::RecordBatch::try_from_iter(columns).unwrap(), &Arc::new(layout));
        let mut pgn = String::new();
        assert!(matches!(batch.write(0, &mut pgn), Ok(Written::Text)));
        assert_eq!(pgn, "[WhiteElo \"1500\"]\n[Date \"2024.03.09\"]\n[Start \"2024-03-09 00:01:01\"]\n\n1. e4 e5 *");
    }
}
