//! Rows in the making. Any thread may make a batch of them; a [`super::Table`] writes the batches in order.

use std::ops::Range;

#[cfg(feature = "parquet")]
use super::arrow::Arrays;
use super::schema::Schema;
use crate::query::value::Value;
use crate::query::value_list::ValueList;

/// Some rows of a table.
pub(crate) enum Batch {
    /// Whole lines in the table's format.
    Text(String),
    #[cfg(feature = "parquet")]
    Arrow(arrow_array::RecordBatch),
}

enum Cells {
    Text(String),
    #[cfg(feature = "parquet")]
    Arrow(Arrays),
}

impl Cells {
    /// Empty cells, with room for about so many rows.
    fn new(schema: &Schema, rows: usize) -> Self {
        /// A guess that spares the text most of its growing.
        const CELL_BYTES: usize = 9;
        #[cfg(feature = "parquet")]
        if schema.is_binary() {
            return Self::Arrow(Arrays::new(&schema.columns, rows));
        }
        Self::Text(String::with_capacity(rows * schema.columns.len() * CELL_BYTES))
    }

    #[inline(always)]
    fn push(&mut self, schema: &Schema, column: usize, cell: &Value) {
        match self {
            Self::Text(text) => schema.write_cell(column, cell, text),
            #[cfg(feature = "parquet")]
            Self::Arrow(arrays) => arrays.push(column, cell),
        }
    }
}

/// The cells that some rows have in one column, or in several neighbouring ones. A column gets all its cells in one way.
#[derive(Clone, Copy)]
pub(crate) enum Stretch<'a> {
    /// Each row has the set with this number.
    Same(&'a SharedCells, u32),
    /// The number of each row's set.
    Shared(&'a SharedCells, &'a [u32]),
    /// A column, and each row's cell in it.
    Values(usize, &'a ValueList),
}

/// Each row gets its cells from the first column to the last, and is then ended.
pub(crate) struct Rows<'a> {
    schema: &'a Schema,
    cells: Cells,
    count: usize,
}

impl<'a> Rows<'a> {
    /// Empty rows, with room for about so many rows.
    pub fn new(schema: &'a Schema, expected: usize) -> Self {
        Self { schema, cells: Cells::new(schema, expected), count: 0 }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub fn push(&mut self, column: usize, cell: &Value) {
        self.cells.push(self.schema, column, cell);
    }

    /// Adds so many whole rows. The stretches go from the first column to the last.
    pub fn extend(&mut self, count: usize, stretches: &[Stretch]) {
        self.count += count;
        match &mut self.cells {
            Cells::Text(text) => (0..count).for_each(|row| write_row(self.schema, stretches, row, text)),
            #[cfg(feature = "parquet")]
            Cells::Arrow(arrays) => stretches.iter().for_each(|&stretch| extend_arrays(arrays, count, stretch)),
        }
    }

    /// Gives a column of boards all its cells, in a table that is no text. The rows are added without that column.
    #[cfg_attr(not(feature = "parquet"), expect(unused_variables, reason = "every table is text"))]
    pub fn set_boards(&mut self, column: usize, boards: Vec<[u8; 64]>) {
        match &mut self.cells {
            Cells::Text(_) => unreachable!("in text, a board is a word"),
            #[cfg(feature = "parquet")]
            Cells::Arrow(arrays) => arrays.set_boards(column, boards),
        }
    }

    #[inline(always)]
    pub fn end_row(&mut self) {
        self.count += 1;
        match &mut self.cells {
            Cells::Text(text) => self.schema.end_row(text),
            #[cfg(feature = "parquet")]
            Cells::Arrow(_) => {}
        }
    }

    pub fn push_row<'v>(&mut self, cells: impl IntoIterator<Item = Value<'v>>) {
        for (column, cell) in cells.into_iter().enumerate() {
            self.push(column, &cell);
        }
        self.end_row();
    }

    /// `shared` has all the sets of cells that the rows refer to.
    #[cfg_attr(not(feature = "parquet"), expect(unused_variables, reason = "text has its shared cells already"))]
    pub fn finish<'s>(self, shared: impl IntoIterator<Item = &'s SharedCells>) -> Batch {
        match self.cells {
            Cells::Text(text) => Batch::Text(text),
            #[cfg(feature = "parquet")]
            Cells::Arrow(arrays) => {
                let sets = shared.into_iter().filter_map(|shared| match &shared.cells {
                    Cells::Arrow(sets) => Some((shared.columns.clone(), sets)),
                    Cells::Text(_) => None,
                });
                Batch::Arrow(arrays.finish(&self.schema.columns, sets))
            }
        }
    }
}

#[inline(always)]
fn write_row(schema: &Schema, stretches: &[Stretch], row: usize, out: &mut String) {
    for stretch in stretches {
        match *stretch {
            Stretch::Same(shared, number) => out.push_str(shared.text(number)),
            Stretch::Shared(shared, numbers) => out.push_str(shared.text(numbers[row])),
            Stretch::Values(column, cells) => schema.write_cell(column, &cells.all[row].value(&cells.text), out),
        }
    }
    schema.end_row(out);
}

#[cfg(feature = "parquet")]
fn extend_arrays(arrays: &mut Arrays, count: usize, stretch: Stretch) {
    match stretch {
        Stretch::Same(shared, number) => arrays.refer(shared.columns.start, std::iter::repeat_n(number, count)),
        Stretch::Shared(shared, numbers) => arrays.refer(shared.columns.start, numbers.iter().copied()),
        Stretch::Values(column, cells) => arrays.extend(column, cells),
    }
}

/// Sets of cells in neighbouring columns, each of which many rows have. A set is read and spelt once, and numbered from 0.
pub(crate) struct SharedCells {
    columns: Range<usize>,
    cells: Cells,
    /// In a format of text, where each set starts, and where the last ends.
    bounds: Vec<usize>,
}

impl SharedCells {
    pub fn new(schema: &Schema, columns: Range<usize>) -> Self {
        Self { columns, cells: Cells::new(schema, 0), bounds: vec![0] }
    }

    pub fn columns(&self) -> Range<usize> {
        self.columns.clone()
    }

    /// A set as a format of text spells it.
    #[inline(always)]
    fn text(&self, number: u32) -> &str {
        match &self.cells {
            Cells::Text(sets) => &sets[self.bounds[number as usize]..self.bounds[number as usize + 1]],
            #[cfg(feature = "parquet")]
            Cells::Arrow(_) => unreachable!("rows and their shared cells have one schema"),
        }
    }

    /// After the cell of the last column, the set is whole.
    pub fn push(&mut self, schema: &Schema, column: usize, cell: &Value) {
        self.cells.push(schema, column, cell);
        match &self.cells {
            Cells::Text(text) if column + 1 == self.columns.end => self.bounds.push(text.len()),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::query::value::Type;
    use crate::run::output::{Column, RowFormat};

    #[test]
    fn shared_cells_give_the_rows_that_single_cells_would() {
        for format in [
            RowFormat::Csv,
            RowFormat::Jsonl,
            #[cfg(feature = "parquet")]
            RowFormat::Parquet,
        ] {
            let columns = [("a", Type::Text), ("b", Type::Float), ("c", Type::Integer)];
            let schema = Schema::new(columns.map(|(name, kind)| Column::new(name, kind)).into(), format.into());
            let sets = [[Value::Text("x,y".into()), Value::Null], [Value::Null, Value::Float(0.5)]];
            let mut shared = SharedCells::new(&schema, 0..2);
            for (column, cell) in sets.iter().flat_map(|set| set.iter().enumerate()) {
                shared.push(&schema, column, cell);
            }
            let (mut together, mut apart) = (Rows::new(&schema, 0), Rows::new(&schema, 0));
            let mut last_column = ValueList::default();
            for (row, number) in (0..).zip([1, 0, 1]) {
                last_column.push(Value::Integer(row));
                apart.push_row(sets[number].iter().cloned().chain([Value::Integer(row)]));
            }
            together.extend(3, &[Stretch::Shared(&shared, &[1, 0, 1]), Stretch::Values(2, &last_column)]);
            match (together.finish([&shared]), apart.finish([])) {
                (Batch::Text(together), Batch::Text(apart)) => {
                    assert_eq!((together.lines().count(), together), (3, apart))
                }
                #[cfg(feature = "parquet")]
                (Batch::Arrow(together), Batch::Arrow(apart)) => {
                    assert_eq!((together.num_rows(), together), (3, apart))
                }
                #[cfg(feature = "parquet")]
                _ => panic!("the batches are of two kinds"),
            }
        }
    }
}
