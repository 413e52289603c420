//! Rows that are made a column at a time. Each column is then one tight loop, with no choice to make for each cell.

use std::iter::repeat_n;

use super::rows::push_short;
use super::{Cell, Rows, Shape};

/// A cell of at most so many bytes is copied in one step, together with its padding.
const SHORT: usize = 16;

/// One of the few cells that a column can have, spelt once with what stands before it.
pub(crate) struct Choice<'a> {
    cell: Cell<'a>,
    padded: String,
    length: usize,
}

/// Takes each column of the shape in turn, all of one length, and is then drained.
pub(crate) struct Columns<'a> {
    shape: &'a Shape,
    rows: Rows,
    /// The column that comes next, and each row up to it.
    column: usize,
    open: Vec<String>,
}

impl<'a> Columns<'a> {
    /// No column may be longer than `most`. `bytes` is a guess at the length of all rows.
    pub fn new(shape: &'a Shape, most: usize, bytes: usize) -> Self {
        let mut rows = shape.rows();
        rows.text.reserve(if shape.is_binary() { 0 } else { bytes });
        Self { shape, rows, column: 0, open: vec![String::new(); most] }
    }

    pub fn choice<'c>(&self, column: usize, cell: Cell<'c>) -> Choice<'c> {
        let mut padded = String::with_capacity(2 * SHORT);
        padded.push_str(self.shape.lead(column));
        self.shape.spell(&cell, &mut padded);
        let length = padded.len();
        padded.extend([' '; SHORT].iter().skip(length));
        Choice { cell, padded, length }
    }

    #[inline(always)]
    pub fn push<'c>(&mut self, cells: impl Iterator<Item = Cell<'c>>) {
        let (shape, lead) = (self.shape, self.shape.lead(self.column));
        if shape.is_binary() {
            cells.for_each(|cell| self.rows.store(self.column, &cell));
        } else {
            for (cell, row) in cells.zip(&mut self.open) {
                push_short(lead, row);
                shape.spell(&cell, row);
            }
        }
        self.column += 1;
    }

    /// A [`Cell::Word`] for each item, which `write` appends to a string.
    #[inline(always)]
    pub fn push_words<T>(&mut self, items: impl Iterator<Item = T>, mut write: impl FnMut(T, &mut String)) {
        let (lead, quote, is_binary) = (self.shape.lead(self.column), self.shape.word_quote(), self.shape.is_binary());
        for (item, row) in items.zip(&mut self.open) {
            push_short(lead, row);
            quote.into_iter().for_each(|quote| row.push(quote));
            write(item, row);
            quote.into_iter().for_each(|quote| row.push(quote));
            if is_binary {
                self.rows.store(self.column, &Cell::Word(row));
                row.clear();
            }
        }
        self.column += 1;
    }

    /// Cells by their numbers among choices that were made for this column.
    #[inline(always)]
    pub fn push_chosen(&mut self, choices: &[Choice], numbers: impl Iterator<Item = usize>) {
        let chosen = numbers.map(|number| &choices[number]);
        if self.shape.is_binary() {
            chosen.for_each(|choice| self.rows.store(self.column, &choice.cell));
        } else {
            for (Choice { padded, length, .. }, row) in chosen.zip(&mut self.open) {
                let end = row.len() + length;
                // The first branch copies a length that the compiler knows.
                match padded.len() {
                    SHORT => row.push_str(&padded[..SHORT]),
                    _ => row.push_str(padded),
                }
                row.truncate(end);
            }
        }
        self.column += 1;
    }

    /// One cell in each of `count` rows.
    pub fn push_same(&mut self, cell: Cell, count: usize) {
        self.push_chosen(&[self.choice(self.column, cell)], repeat_n(0, count));
    }

    /// Turns the columns so far into `count` rows.
    pub fn drain(&mut self, count: usize) {
        let end = self.shape.row_end();
        for row in &mut self.open[..count] {
            self.rows.text.push_str(row);
            push_short(end, &mut self.rows.text);
            row.clear();
        }
        (self.column, self.rows.count) = (0, self.rows.count + count);
    }

    pub fn finish(self) -> Rows {
        self.rows
    }
}
