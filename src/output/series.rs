//! Rows of text that have some cells in common, as the moves of a game have. Those are spelt once.

use super::rows::{Rows, Shape};
use crate::value::Value;

/// Each column is declared in order, as common or varying. Then each row gets its varying cells, and is ended.
pub(crate) struct Series<'a> {
    shape: &'a Shape,
    rows: &'a mut Rows,
    declared: usize,
    /// The text before each varying cell.
    leads: Vec<Lead>,
    /// The text since the last varying cell.
    fixed: String,
}

enum Lead {
    Byte(u8),
    Text(Box<str>),
}

impl<'a> Series<'a> {
    pub fn new(shape: &'a Shape, rows: &'a mut Rows) -> Self {
        Self { shape, rows, declared: 0, leads: Vec::with_capacity(shape.columns.len()), fixed: String::new() }
    }

    pub fn declare_common(&mut self, cell: &Value) {
        self.fixed.push_str(self.shape.lead(self.declared));
        self.shape.spell(cell, &mut self.fixed);
        self.declared += 1;
    }

    /// Several columns are declared at once if their cells will come as one [`Shape::spell_run`].
    pub fn declare_varying(&mut self, columns: usize) {
        self.fixed.push_str(self.shape.lead(self.declared));
        let lead = match *self.fixed.as_bytes() {
            [byte] => Lead::Byte(byte),
            _ => Lead::Text(self.fixed.as_str().into()),
        };
        self.fixed.clear();
        self.leads.push(lead);
        self.declared += columns;
    }

    /// Adds a cell, by its place among the varying ones.
    #[inline(always)]
    pub fn push(&mut self, place: usize, cell: &Value) {
        self.push_lead(place);
        self.shape.spell(cell, &mut self.rows.text);
    }

    /// Adds a [`Value::Word`] that `spell` appends, or null if that gives `None`.
    #[inline(always)]
    pub fn push_word(&mut self, place: usize, spell: impl FnOnce(&mut String) -> Option<()>) {
        self.push_lead(place);
        self.shape.spell_word(spell, &mut self.rows.text);
    }

    #[inline(always)]
    pub fn push_run(&mut self, place: usize, run: &str) {
        self.push_lead(place);
        self.rows.text.push_str(run);
    }

    #[inline(always)]
    fn push_lead(&mut self, place: usize) {
        match &self.leads[place] {
            Lead::Byte(byte) => self.rows.text.push(char::from(byte & 0x7F)),
            Lead::Text(text) => self.rows.text.push_str(text),
        }
    }

    #[inline(always)]
    pub fn end_row(&mut self) {
        if !self.fixed.is_empty() {
            self.rows.text.push_str(&self.fixed);
        }
        self.shape.end_row(self.rows);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::output::{Column, RowFormat};
    use crate::value::Type;

    #[test]
    fn a_series_is_spelt_as_its_rows_would_be_one_by_one() {
        let cell = |column: usize, row: i64, common: u8| {
            if common >> column & 1 == 1 { Value::Text("a,b".into()) } else { Value::Integer(row) }
        };
        for (format, common) in
            [RowFormat::Csv, RowFormat::Jsonl].into_iter().flat_map(|format| (0..8).map(move |common| (format, common)))
        {
            let shape = Shape::new(["a", "b", "c"].map(|name| Column::new(name, Type::Text)).into(), format.into());
            let (mut together, mut apart) = (shape.rows(), shape.rows());
            let mut series = Series::new(&shape, &mut together);
            for column in 0..3 {
                match cell(column, 0, common) {
                    Value::Integer(_) => series.declare_varying(1),
                    text => series.declare_common(&text),
                }
            }
            for row in 0..2 {
                for place in 0..3 - common.count_ones() as usize {
                    series.push(place, &Value::Integer(row));
                }
                series.end_row();
                shape.push_all(&mut apart, (0..3).map(|column| cell(column, row, common)));
            }
            assert_eq!((together.text, together.count), (apart.text, 2));
        }
    }
}
