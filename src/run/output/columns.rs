//! A table of results as one list of columns, each with its name, its type and how it is read from a row.

use super::schema::{Column, Schema, TableStyle};
use crate::query::value::{Type, Value};

type Reader<'a, Row> = Box<dyn for<'r> Fn(&'r Row) -> Value<'r> + Send + Sync + 'a>;

pub(crate) struct Columns<'a, Row>(Vec<(Column, Reader<'a, Row>)>);

impl<'a, Row> Columns<'a, Row> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn add(&mut self, name: &str, kind: Type, read: impl for<'r> Fn(&'r Row) -> Value<'r> + Send + Sync + 'a) {
        self.0.push((Column::new(name, kind), Box::new(read)));
    }

    /// Drops the columns of these names in which none of the rows has a value.
    pub fn drop_if_empty(&mut self, names: &[&str], rows: &[Row]) {
        let has_value = |read: &Reader<Row>| rows.iter().any(|row| read(row) != Value::Null);
        self.0.retain(|(column, read)| !names.contains(&column.name.as_str()) || has_value(read));
    }

    pub fn heads(&self) -> Vec<Column> {
        self.0.iter().map(|(column, _)| column.clone()).collect()
    }

    pub fn schema(&self, style: TableStyle) -> Schema {
        Schema::new(self.heads(), style)
    }

    pub fn cells<'r>(&self, row: &'r Row) -> impl Iterator<Item = Value<'r>> {
        self.0.iter().map(move |(_, read)| read(row))
    }

    /// Each cell of a row with the name of its column.
    pub fn named_cells<'r>(&self, row: &'r Row) -> impl Iterator<Item = (&str, Value<'r>)> {
        self.0.iter().map(move |(column, read)| (column.name.as_str(), read(row)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_that_is_dropped_takes_its_cells_with_it() {
        let mut columns = Columns::<u8>::new();
        columns.add("none", Type::Integer, |_| Value::Null);
        columns.add("even", Type::Integer, |row| Value::integer(row.is_multiple_of(2).then_some(*row)));
        columns.drop_if_empty(&["none", "even"], &[1, 2]);
        assert!(columns.named_cells(&2).eq([("even", Value::Integer(2))]));
    }
}
