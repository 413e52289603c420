//! A table's columns and format, and how a format of text spells a row.

use std::borrow::Cow;

use crate::query::value::{Type, Value};
use crate::support::text::{is_printable_without, json, needs_no_escape, printable};

#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub name: String,
    pub kind: Type,
    /// The text is a hexadecimal digit for each square, which a format with types stores as 64 bytes.
    pub is_board: bool,
}

/// A name that stands twice, which neither JSON nor Parquet can hold.
pub(crate) fn repeated(columns: &[Column]) -> Option<&str> {
    let is_repeated =
        |&(index, column): &(usize, &Column)| columns[..index].iter().any(|other| other.name == column.name);
    columns.iter().enumerate().find(is_repeated).map(|(_, column)| column.name.as_str())
}

impl Column {
    pub fn new(name: &str, kind: Type) -> Self {
        Self { name: name.into(), kind, is_board: false }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum RowFormat {
    Table,
    Csv,
    Tsv,
    Jsonl,
    #[cfg(feature = "parquet")]
    Parquet,
}

/// How a table is written.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct TableStyle {
    pub format: RowFormat,
    /// Text goes into CSV and TSV as it is, even if a spreadsheet would run it.
    pub exact: bool,
}

impl From<RowFormat> for TableStyle {
    fn from(format: RowFormat) -> Self {
        Self { format, exact: false }
    }
}

impl TableStyle {
    pub fn is_for_people(self) -> bool {
        self.format == RowFormat::Table
    }
}

/// The columns and format of a table.
#[derive(Clone, Debug)]
pub(crate) struct Schema {
    pub columns: Vec<Column>,
    pub format: RowFormat,
    exact: bool,
    /// What stands before each cell.
    leads: Vec<String>,
}

/// Between the cells of a row that is still to be aligned.
pub(super) const UNALIGNED: char = '\u{1F}';

impl Schema {
    pub fn new(columns: Vec<Column>, TableStyle { format, exact }: TableStyle) -> Self {
        let lead = |(index, column): (usize, &Column)| match format {
            RowFormat::Jsonl => {
                let mut lead = String::from(if index == 0 { '{' } else { ',' });
                push_json(&column.name, &mut lead);
                lead + ":"
            }
            _ if index == 0 => String::new(),
            RowFormat::Csv => ",".into(),
            RowFormat::Tsv => "\t".into(),
            RowFormat::Table => UNALIGNED.into(),
            #[cfg(feature = "parquet")]
            RowFormat::Parquet => String::new(),
        };
        Self { leads: columns.iter().enumerate().map(lead).collect(), columns, format, exact }
    }

    /// The line of the columns' names.
    pub fn heading(&self) -> String {
        let mut heading = String::new();
        self.write_row(self.columns.iter().map(|column| Value::Text(column.name.as_str().into())), &mut heading);
        heading
    }

    /// Appends a row in a format of text.
    pub fn write_row<'a>(&self, cells: impl IntoIterator<Item = Value<'a>>, out: &mut String) {
        for (column, cell) in cells.into_iter().enumerate() {
            self.write_cell(column, &cell, out);
        }
        self.end_row(out);
    }

    /// Appends a line of JSON without the cells that are null. The first cell must not be null.
    pub fn write_sparse_row<'a>(&self, cells: impl Iterator<Item = Value<'a>>, out: &mut String) {
        for (lead, cell) in self.leads.iter().zip(cells) {
            if !matches!(cell, Value::Null) {
                out.push_str(lead);
                write_json(&cell, out);
            }
        }
        self.end_row(out);
    }

    #[inline(always)]
    pub(super) fn write_cell(&self, column: usize, cell: &Value, out: &mut String) {
        push_short(&self.leads[column], out);
        self.format(cell, out);
    }

    #[inline(always)]
    pub(super) fn end_row(&self, out: &mut String) {
        if self.format == RowFormat::Jsonl {
            out.push('}');
        }
        out.push('\n');
    }

    pub fn is_binary(&self) -> bool {
        !matches!(self.format, RowFormat::Table | RowFormat::Csv | RowFormat::Tsv | RowFormat::Jsonl)
    }

    #[inline(always)]
    fn format(&self, cell: &Value, out: &mut String) {
        match (cell, self.format) {
            (_, RowFormat::Jsonl) => write_json(cell, out),
            (Value::Text(text), RowFormat::Table) => out.push_str(&printable(text)),
            (Value::Text(text), _) => self.separated(text, out),
            // A row of one empty cell would be a blank line, which readers skip.
            (Value::Null, RowFormat::Csv | RowFormat::Tsv) if self.leads.len() == 1 => out.push_str("\"\""),
            _ => cell.write_plain(out),
        }
    }

    /// A text cell of CSV or TSV.
    fn separated(&self, text: &str, out: &mut String) {
        let is_harmless = text.as_bytes().first().is_some_and(|first| !b" =+-@".contains(first));
        if is_harmless && is_printable_without(text, [b',', b'"']) {
            return out.push_str(text);
        }
        // Names mostly have nothing odd but a comma.
        if is_harmless && needs_no_escape(text) {
            return if self.format == RowFormat::Csv { push_quoted(text, out) } else { out.push_str(text) };
        }
        let mut text = if self.exact { Cow::Borrowed(text) } else { printable(text) };
        if !self.exact && is_formula(&text) {
            text = format!("'{text}").into();
        }
        let delimiter = if self.format == RowFormat::Csv { ',' } else { '\t' };
        if !text.contains([delimiter, '"', '\n', '\r']) && (!text.is_empty() || self.columns.len() > 1) {
            return out.push_str(&text);
        }
        let mut quoted = vec![0; 2 * text.len()];
        let (_, _, length) = csv_core::quote(text.as_bytes(), &mut quoted, b'"', b'"', true);
        out.extend(["\"", &String::from_utf8_lossy(&quoted[..length]), "\""]);
    }
}

#[inline(always)]
fn write_json(cell: &Value, out: &mut String) {
    match cell {
        Value::Null => out.push_str("null"),
        Value::Word(word) => push_quoted(word, out),
        Value::Text(text) => push_json(text, out),
        _ => cell.write_plain(out),
    }
}

#[inline(always)]
fn push_quoted(text: &str, out: &mut String) {
    out.push('"');
    out.push_str(text);
    out.push('"');
}

fn push_json(text: &str, out: &mut String) {
    if needs_no_escape(text) {
        push_quoted(text, out);
    } else {
        out.push_str(json::line(&text).unwrap_or_default().trim_end());
    }
}

/// Appends what is mostly a single byte.
#[inline(always)]
fn push_short(text: &str, out: &mut String) {
    match text.as_bytes() {
        [] => {}
        &[byte] => out.push(char::from(byte & 0x7F)),
        _ => out.push_str(text),
    }
}

/// Whether a spreadsheet would run a cell. Numbers and bare signs such as `-` and `+/-` are harmless.
fn is_formula(text: &str) -> bool {
    let text = text.trim_start();
    let harmless = text.chars().all(|c| "+-/:".contains(c)) || text.parse::<f64>().is_ok_and(f64::is_finite);
    text.starts_with(['=', '+', '-', '@']) && !harmless
}

/// A cell of CSV without the `'` that kept a spreadsheet from running it.
pub(crate) fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(cell)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_format_of_text_spells_a_row_in_its_own_way() {
        let row = |format: RowFormat| {
            let columns = vec![Column::new("name", Type::Text), Column::new("elo", Type::Integer)];
            let mut text = String::new();
            Schema::new(columns, format.into()).write_row([Value::Text("=a,\"b".into()), Value::Null], &mut text);
            text
        };
        assert_eq!(row(RowFormat::Csv), "\"'=a,\"\"b\",\n");
        assert_eq!(row(RowFormat::Jsonl), "{\"name\":\"=a,\\\"b\",\"elo\":null}\n");
    }

    #[test]
    fn a_comma_is_quoted_only_where_it_parts_cells() {
        let cell = |text: &str, format: RowFormat| {
            let mut out = String::new();
            Schema::new(vec![Column::new("name", Type::Text)], format.into()).separated(text, &mut out);
            out
        };
        assert_eq!([RowFormat::Csv, RowFormat::Tsv].map(|format| cell("Tal, M", format)), ["\"Tal, M\"", "Tal, M"]);
        assert_eq!(["a\\b,c", "=a,b"].map(|text| cell(text, RowFormat::Csv)), ["\"a\\b,c\"", "\"'=a,b\""]);
    }
}
