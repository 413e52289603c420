//! Rows that are made a column at a time, as the moves of a game are. Cells that all have in common are spelt once.

use super::rows::{Rows, Shape};
use super::weave::Weave;
use crate::value::Value;
use crate::value_list::ValueList;

/// Each column is added in order, as common or varying. When the rows are finished, the next can be begun.
pub(crate) struct Series<'a> {
    shape: &'a Shape,
    rows: Rows,
    count: usize,
    column: usize,
    /// The varying column at hand, if the format is binary.
    cells: ValueList,
    weave: Weave,
}

impl<'a> Series<'a> {
    pub fn new(shape: &'a Shape, rows: Rows) -> Self {
        Self { shape, rows, count: 0, column: 0, cells: ValueList::default(), weave: Weave::default() }
    }

    /// Begins so many rows.
    pub fn begin(&mut self, count: usize) {
        self.count = count;
        self.column = 0;
        self.weave.begin(count);
    }

    pub fn push_common(&mut self, cell: &Value) {
        if self.shape.is_binary() {
            self.rows.store(self.column, cell, self.count);
        } else {
            self.weave.common.push_str(self.shape.lead(self.column));
            self.shape.spell(cell, &mut self.weave.common);
        }
        self.column += 1;
    }

    /// `read` adds a cell for each row.
    pub fn push_varying(&mut self, read: impl FnOnce(&mut ValueList)) {
        if self.shape.is_binary() {
            self.cells.clear();
            read(&mut self.cells);
            self.rows.store_all(self.column, &self.cells);
        } else {
            self.weave.common.push_str(self.shape.lead(self.column));
            self.weave.push_varying(self.shape, self.shape.columns[self.column].kind, read);
        }
        self.column += 1;
    }

    pub fn finish(&mut self) {
        self.rows.count += self.count;
        if !self.shape.is_binary() {
            self.weave.common.push_str(self.shape.row_end().trim_end_matches('\n'));
            self.weave.finish(&mut self.rows.text);
        }
    }

    pub fn into_rows(self) -> Rows {
        self.rows
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::output::{Column, RowFormat};
    use crate::value::Type;

    #[test]
    fn a_series_is_spelt_as_its_rows_would_be_one_by_one() {
        let numbers =
            [0, 999, 1000, -7].into_iter().flat_map(|number| [Value::Integer(number), Value::Float(number as f64)]);
        let words =
            [Value::Word("e4"), Value::Word("checkmate"), Value::Text("é,b".into()), Value::Text("=1+1".into())];
        let values: Vec<Value> =
            numbers.chain(words).chain([Value::Null, Value::Float(0.25), Value::Boolean(true)]).collect();
        for format in [RowFormat::Csv, RowFormat::Tsv, RowFormat::Jsonl, RowFormat::Table] {
            let all_kinds = [&[Type::Text][..], &[Type::Integer, Type::Float, Type::Boolean]];
            for (kinds, common) in all_kinds.into_iter().flat_map(|kinds| (0..8).map(move |common| (kinds, common))) {
                let columns = kinds.len();
                let is_common = |column: usize| common >> column & 1 == 1;
                let cell = |column: usize, row: usize| values[if is_common(column) { 8 + column } else { row }].clone();
                let shape = Shape::new(kinds.iter().map(|&kind| Column::new("a", kind)).collect(), format, false);
                let (mut series, mut apart) = (Series::new(&shape, shape.rows()), shape.rows());
                for count in [2, 0, values.len()] {
                    series.begin(count);
                    for column in 0..columns {
                        if is_common(column) {
                            series.push_common(&cell(column, 0));
                        } else {
                            series.push_varying(|cells| (0..count).for_each(|row| cells.push(cell(column, row))));
                        }
                    }
                    series.finish();
                    (0..count).for_each(|row| shape.push_all(&mut apart, (0..columns).map(|column| cell(column, row))));
                }
                let together = series.into_rows();
                assert_eq!((together.text, together.count), (apart.text, apart.count));
            }
        }
    }
}
