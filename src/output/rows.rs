//! Rows of cells, spelt in some format. Any thread may make them; a [`super::Table`] writes them in order.

use std::borrow::Cow;

use crate::text::{is_printable_without, json, needs_no_escape, printable};
use crate::value::{Type, Value};
use crate::value_list::ValueList;

#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub name: String,
    pub kind: Type,
}

/// A name that stands twice, which neither JSON nor Parquet can hold.
pub(crate) fn repeated(columns: &[Column]) -> Option<&str> {
    let is_repeated =
        |&(index, column): &(usize, &Column)| columns[..index].iter().any(|other| other.name == column.name);
    columns.iter().enumerate().find(is_repeated).map(|(_, column)| column.name.as_str())
}

impl Column {
    pub fn new(name: &str, kind: Type) -> Self {
        Self { name: name.into(), kind }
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
pub(crate) struct Shape {
    pub columns: Vec<Column>,
    pub format: RowFormat,
    exact: bool,
    /// What stands before each cell.
    leads: Vec<String>,
}

/// Between the cells of a row that is still to be aligned.
pub(super) const UNALIGNED: char = '\u{1F}';

impl Shape {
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

    pub fn rows(&self) -> Rows {
        self.rows_for(0)
    }

    /// With room for about so many rows.
    pub fn rows_for(&self, count: usize) -> Rows {
        /// A guess that spares the text most of its growing.
        const CELL_BYTES: usize = 9;
        #[cfg(feature = "parquet")]
        if self.format == RowFormat::Parquet {
            let cells = |column: &Column| super::parquet::Values::with_capacity(column.kind, count);
            return Rows { values: self.columns.iter().map(cells).collect(), ..Rows::default() };
        }
        Rows { text: String::with_capacity(count * self.columns.len() * CELL_BYTES), ..Rows::default() }
    }

    /// The columns' names as a row.
    pub fn heading(&self) -> Rows {
        let mut heading = self.rows();
        self.push_all(&mut heading, self.columns.iter().map(|column| Value::Text(column.name.as_str().into())));
        heading
    }

    /// Adds a cell. After the last column, the row ends.
    #[inline(always)]
    pub fn push(&self, rows: &mut Rows, cell: &Value) {
        if self.is_binary() {
            rows.store(rows.column, cell, 1);
        } else {
            push_short(self.lead(rows.column), &mut rows.text);
            self.spell(cell, &mut rows.text);
        }

        rows.column += 1;
        if rows.column == self.leads.len() {
            rows.column = 0;
            self.end_row(rows);
        }
    }

    #[inline(always)]
    pub(super) fn end_row(&self, rows: &mut Rows) {
        rows.count += 1;
        match self.format {
            RowFormat::Jsonl => rows.text.push_str("}\n"),
            _ if self.is_binary() => {}
            _ => rows.text.push('\n'),
        }
    }

    pub fn push_all<'a>(&self, rows: &mut Rows, cells: impl IntoIterator<Item = Value<'a>>) {
        for cell in cells {
            self.push(rows, &cell);
        }
    }

    #[inline(always)]
    pub fn is_binary(&self) -> bool {
        !matches!(self.format, RowFormat::Table | RowFormat::Csv | RowFormat::Tsv | RowFormat::Jsonl)
    }

    /// Adds a column's cell to a run of neighbours that starts with the column `first`.
    pub fn spell_run(&self, first: usize, column: usize, cell: &Value, run: &mut String) {
        if column > first {
            push_short(self.lead(column), run);
        }
        self.spell(cell, run);
    }

    pub(super) fn lead(&self, column: usize) -> &str {
        &self.leads[column]
    }

    #[inline(always)]
    pub(super) fn spell(&self, cell: &Value, out: &mut String) {
        match (cell, self.format) {
            (_, RowFormat::Jsonl) => spell_json(cell, out),
            (Value::Text(text), RowFormat::Table) => out.push_str(&printable(text)),
            (Value::Text(text), _) => self.separated(text, out),
            // A row of one empty cell would be a blank line, which readers skip.
            (Value::Null, RowFormat::Csv | RowFormat::Tsv) if self.leads.len() == 1 => out.push_str("\"\""),
            _ => cell.write_plain(out),
        }
    }

    #[inline(always)]
    pub(super) fn spell_word(&self, spell: impl FnOnce(&mut String) -> Option<()>, out: &mut String) {
        let (start, quote) = (out.len(), (self.format == RowFormat::Jsonl).then_some('"'));
        out.extend(quote);
        if spell(out).is_some() {
            out.extend(quote);
        } else {
            out.truncate(start);
            self.spell(&Value::Null, out);
        }
    }

    /// A text cell of CSV or TSV.
    fn separated(&self, text: &str, out: &mut String) {
        let ordinary = is_printable_without(text, [b',', b'"']);
        if ordinary && text.as_bytes().first().is_some_and(|first| !b" =+-@".contains(first)) {
            return out.push_str(text);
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

/// Adds a member to a JSON object that has some already. Its name must need no escape.
#[inline(always)]
pub(crate) fn push_member(name: &str, cell: &Value, out: &mut String) {
    out.push_str(",\"");
    out.push_str(name);
    out.push_str("\":");
    spell_json(cell, out);
}

#[inline(always)]
fn spell_json(cell: &Value, out: &mut String) {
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

#[derive(Default)]
pub(crate) struct Rows {
    pub text: String,
    #[cfg(feature = "parquet")]
    pub(super) values: Vec<super::parquet::Values>,
    pub count: usize,
    column: usize,
}

impl Rows {
    /// Adds a cell of a binary format to so many rows.
    #[cfg(feature = "parquet")]
    #[inline(always)]
    pub fn store(&mut self, column: usize, cell: &Value, times: usize) {
        self.values[column].repeat(cell, times);
    }

    /// Adds the cells of a binary format to as many rows.
    #[cfg(feature = "parquet")]
    pub fn store_all(&mut self, column: usize, cells: &ValueList) {
        self.values[column].extend(cells);
    }

    /// Adds a cell that others can [pick](Self::pick). Its column has no more different values than SAN has moves.
    #[cfg(feature = "parquet")]
    pub fn store_for_picking(&mut self, column: usize, cell: &Value) {
        self.values[column].push_coded(cell);
    }

    /// Makes a column out of some rows of others.
    #[cfg(feature = "parquet")]
    pub fn pick(&mut self, column: usize, others: &Self, rows: &[u32]) {
        self.values[column] = others.values[column].picked(rows);
    }

    #[cfg(not(feature = "parquet"))]
    pub fn store_for_picking(&mut self, _: usize, _: &Value) {
        unreachable!("Parquet is the only binary format")
    }

    #[cfg(not(feature = "parquet"))]
    pub fn pick(&mut self, _: usize, _: &Self, _: &[u32]) {
        unreachable!("Parquet is the only binary format")
    }

    #[cfg(not(feature = "parquet"))]
    pub fn store(&mut self, _: usize, _: &Value, _: usize) {
        unreachable!("Parquet is the only binary format")
    }

    #[cfg(not(feature = "parquet"))]
    pub fn store_all(&mut self, _: usize, _: &ValueList) {
        unreachable!("Parquet is the only binary format")
    }
}
