//! A small table that is held whole, with a title and notes.

use std::io::{self, Write};

use super::{Column, Columns, Output, RowFormat, Schema, Table, TableStyle};
use crate::query::value::{Type, Value};
use crate::render::publish::table::{self, Cell, Kind, PrintedTable};
use crate::run::output::panel::{BOLD, styled, wrapped};
use crate::support::text::printable;

#[derive(Default)]
pub(crate) struct Listing {
    pub title: String,
    /// Stands under the title.
    pub summary: String,
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<Value<'static>>>,
    /// The column that names a row, and those that are a grid of results.
    pub name_column: usize,
    pub grid: std::ops::Range<usize>,
    /// For the grid's headings and then each of its rows: the row of the opponent whom each cell is about.
    pub opponents: Vec<Vec<Option<usize>>>,
    /// Notes for a page, which is read without the messages of its run.
    pub footnotes: Vec<String>,
}

impl Listing {
    pub fn of<Row>(columns: &Columns<Row>, rows: &[Row]) -> Self {
        let rows = rows.iter().map(|row| columns.cells(row).map(Value::into_owned).collect()).collect();
        Self { columns: columns.heads(), rows, ..Self::default() }
    }

    /// The cells as people read them: all numbers of a column with the same decimals.
    fn texts(&self) -> Vec<Vec<String>> {
        let needed = |cell: &Value| match *cell {
            Value::Float(number) => {
                (0..2).find(|&places| (number * 10f64.powi(places)).fract().abs() < 1e-6).unwrap_or(2) as usize
            }
            _ => 0,
        };
        let places: Vec<usize> = (0..self.columns.len())
            .map(|column| self.rows.iter().map(|row| needed(&row[column])).max().unwrap_or(0))
            .collect();
        let text = |(cell, &places): (&Value, &usize)| match cell {
            Value::Float(number) => format!("{number:.places$}"),
            _ => printable(&cell.to_text()).into_owned(),
        };
        self.rows.iter().map(|row| row.iter().zip(&places).map(text).collect()).collect()
    }

    /// Writes listings: for people each by itself, and else as one table. They must then have the same columns.
    pub fn write_all(listings: Vec<Self>, style: TableStyle, out: Output) -> io::Result<Output> {
        if style.is_for_people() {
            return Self::write_aligned(&listings, out);
        }
        let schema = Schema::new(listings.first().map(|listing| listing.columns.clone()).unwrap_or_default(), style);
        let mut table = Table::new(&schema, out)?;
        for row in listings.into_iter().flat_map(|listing| listing.rows) {
            table.push(row)?;
        }
        table.finish()
    }

    fn write_aligned(listings: &[Self], mut out: Output) -> io::Result<Output> {
        let (screen, color) = (out.width(), out.is_colored());
        for (index, listing) in listings.iter().enumerate() {
            out.write_all(if index > 0 { b"\n" } else { b"" })?;
            if !listing.title.is_empty() {
                let summary = wrapped(&printable(&listing.summary), screen.unwrap_or(usize::MAX));
                writeln!(out, "{}\n{summary}", styled(&printable(&listing.title), BOLD, color))?;
            }
            let schema = Schema::new(listing.columns.clone(), RowFormat::Table.into());
            let mut table = Table::within(&schema, out, None)?;
            for row in listing.texts() {
                table.push(row.into_iter().map(|text| Value::Text(text.into())))?;
            }
            out = table.finish()?;
        }
        Ok(out)
    }

    pub fn printed(&self) -> PrintedTable {
        let opponent =
            |line: usize, column: usize| *self.opponents.get(line)?.get(column.checked_sub(self.grid.start)?)?;
        let column = |(index, column): (usize, &Column)| {
            let mut text = column.name.replace('_', " ");
            text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
            table::Column { heading: Cell { text, opponent: opponent(0, index) }, kind: self.kind(index) }
        };
        let row = |(texts, line): (Vec<String>, usize)| {
            texts.into_iter().zip(0..).map(|(text, column)| Cell { text, opponent: opponent(line, column) }).collect()
        };
        PrintedTable {
            title: printable(&self.title).into(),
            summary: printable(&self.summary).into(),
            columns: self.columns.iter().enumerate().map(column).collect(),
            rows: self.texts().into_iter().zip(1..).map(row).collect(),
            footnotes: self
                .footnotes
                .iter()
                .filter(|note| !note.is_empty())
                .map(|note| printable(note).into())
                .collect(),
        }
    }

    fn kind(&self, column: usize) -> Kind {
        match self.columns[column].kind {
            _ if column == self.name_column => Kind::Name,
            _ if self.grid.contains(&column) => Kind::Results,
            _ if matches!(self.columns[column].name.as_str(), "points" | "MP") => Kind::Points,
            Type::Text => Kind::Text,
            _ => Kind::Number,
        }
    }
}
