//! A small table that is held whole, with a title and notes.

use std::io::{self, Write};

use askama::Template;

use super::{Column, Columns, Output, RowFormat, Schema, Table, TableStyle};
use crate::query::value::{Type, Value};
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

    /// One page that needs no script, font or network.
    pub fn page(listings: &[Self]) -> askama::Result<String> {
        let widest = listings.iter().map(|listing| listing.columns.len()).max().unwrap_or(0);
        Page { listings, style: include_str!("listing.css"), widest }.render()
    }

    fn class(&self, column: &usize) -> &'static str {
        match self.columns[*column].kind {
            _ if *column == self.name_column => "name",
            _ if self.grid.contains(column) => "grid",
            _ if matches!(self.columns[*column].name.as_str(), "points" | "MP") => "points",
            Type::Text => "text",
            _ => "number",
        }
    }
}

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{% if let [only] = listings %}{{ self::printable(only.title) }}{% else %}Standings{% endif %}</title>
<style>{{ style|safe }}{% if widest > 13 %}@page { size: landscape }{% endif %}</style>
{% for listing in listings %}<section style="--columns: {{ listing.columns.len() }}">
<h1>{{ self::printable(listing.title) }}</h1>
<p class="summary">{{ self::printable(listing.summary) }}</p>
<div class="scroll" tabindex="0" role="region" aria-label="{{ self::printable(listing.title) }}"><table>
<thead><tr>{% for column in listing.columns %}<th scope="col" class="{{ listing.class(loop.index0|ref) }}">{{ column.name.replace('_', " ") }}</th>{% endfor %}</tr></thead>
<tbody>
{% for row in listing.texts() %}<tr>{% for cell in row %}{% if loop.index0 == listing.name_column %}<th scope="row" class="name">{{ cell }}</th>{% else if cell == "×" %}<td class="grid self"></td>{% else %}<td class="{{ listing.class(loop.index0|ref) }}">{{ cell }}</td>{% endif %}{% endfor %}</tr>
{% endfor %}</tbody></table></div>
{% for note in listing.footnotes %}<p class="note">{{ self::printable(note) }}</p>
{% endfor %}</section>
{% endfor %}</html>
"#
)]
struct Page<'a> {
    listings: &'a [Listing],
    style: &'static str,
    widest: usize,
}
