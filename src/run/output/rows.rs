//! Rows in the making. Any thread may make a batch of them; a [`super::Table`] writes the batches in order.

use std::ops::Range;

#[cfg(feature = "parquet")]
use super::arrow::Arrays;
use super::schema::Schema;
use crate::query::value::Value;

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

    /// Adds the set of cells that has this number. A column gets all its cells either so or one by one.
    #[inline(always)]
    pub fn push_shared(&mut self, shared: &SharedCells, number: u32) {
        match (&mut self.cells, &shared.cells) {
            (Cells::Text(text), Cells::Text(sets)) => {
                text.push_str(&sets[shared.bounds[number as usize]..shared.bounds[number as usize + 1]]);
            }
            #[cfg(feature = "parquet")]
            (Cells::Arrow(arrays), _) => arrays.refer(shared.columns.start, number),
            #[cfg(feature = "parquet")]
            (Cells::Text(_), Cells::Arrow(_)) => unreachable!("both have one schema"),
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
            for (row, number) in (0..).zip([1, 0, 1]) {
                together.push_shared(&shared, number);
                together.push(2, &Value::Integer(row));
                together.end_row();
                apart.push_row(sets[number as usize].iter().cloned().chain([Value::Integer(row)]));
            }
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
