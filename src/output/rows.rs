//! Rows of cells, spelt in some format. Any thread may make them; a [`super::Table`] writes them in order.

use std::borrow::Cow;
use std::fmt::Write;

use crate::text::{json, needs_no_escape};
use crate::text::{printable, push_integer};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Type {
    Text,
    Integer,
    Float,
    Boolean,
}

#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub name: String,
    pub kind: Type,
}

impl Column {
    pub fn new(name: &str, kind: Type) -> Self {
        Self { name: name.into(), kind }
    }
}

#[derive(Clone, PartialEq, Debug, serde::Serialize)]
#[serde(untagged)]
pub(crate) enum Cell<'a> {
    Null,
    /// Text from a file.
    Text(Cow<'a, str>),
    /// Text of our own that no format needs to escape.
    Word(&'a str),
    Integer(i64),
    Float(f64),
    Boolean(bool),
}

impl<'a> Cell<'a> {
    pub fn text(text: Option<impl Into<Cow<'a, str>>>) -> Self {
        text.map_or(Self::Null, |text| Self::Text(text.into()))
    }

    pub fn word(word: Option<&'a str>) -> Self {
        word.map_or(Self::Null, Self::Word)
    }

    pub fn integer(number: Option<impl TryInto<i64>>) -> Self {
        number.and_then(|number| number.try_into().ok()).map_or(Self::Null, Self::Integer)
    }

    pub fn float(number: Option<f64>) -> Self {
        number.map_or(Self::Null, Self::Float)
    }

    pub fn kind(&self) -> Option<Type> {
        match self {
            Self::Null => None,
            Self::Text(_) | Self::Word(_) => Some(Type::Text),
            Self::Integer(_) => Some(Type::Integer),
            Self::Float(_) => Some(Type::Float),
            Self::Boolean(_) => Some(Type::Boolean),
        }
    }

    pub fn to_text(&self) -> String {
        let mut text = String::new();
        self.write_plain(&mut text);
        text
    }

    #[inline(always)]
    fn write_plain(&self, out: &mut String) {
        match *self {
            Self::Null => {}
            Self::Text(ref text) => out.push_str(text),
            Self::Word(word) => out.push_str(word),
            Self::Integer(number) => push_integer(number, out),
            Self::Float(number) => push_float(number, out),
            Self::Boolean(truth) => out.push_str(if truth { "true" } else { "false" }),
        }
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

/// The columns and format of a table.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub columns: Vec<Column>,
    pub format: RowFormat,
    /// Text goes into CSV and TSV as it is, even if a spreadsheet would run it.
    exact: bool,
    /// What stands before each cell.
    leads: Vec<String>,
}

/// Between the cells of a row that is still to be aligned.
pub(super) const UNALIGNED: char = '\u{1F}';

impl Shape {
    pub fn new(columns: Vec<Column>, format: RowFormat, exact: bool) -> Self {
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
        #[cfg(feature = "parquet")]
        if self.format == RowFormat::Parquet {
            return Rows { values: self.columns.iter().map(|_| Default::default()).collect(), ..Rows::default() };
        }
        Rows::default()
    }

    /// The columns' names as a row.
    pub fn heading(&self) -> Rows {
        let mut heading = self.rows();
        self.columns.iter().for_each(|column| self.push(&mut heading, &Cell::Text(column.name.as_str().into())));
        heading
    }

    /// Adds a cell. After the last column, the row ends.
    #[inline(always)]
    pub fn push(&self, rows: &mut Rows, cell: &Cell) {
        if self.is_binary() {
            rows.store(rows.column, cell);
        } else {
            push_short(self.lead(rows.column), &mut rows.text);
            self.spell(cell, &mut rows.text);
        }
        rows.column += 1;
        if rows.column == self.leads.len() {
            (rows.column, rows.count) = (0, rows.count + 1);
            push_short(self.row_end(), &mut rows.text);
        }
    }

    pub fn push_all<'a>(&self, rows: &mut Rows, cells: impl IntoIterator<Item = Cell<'a>>) {
        for cell in cells {
            self.push(rows, &cell);
        }
    }

    #[inline(always)]
    pub fn is_binary(&self) -> bool {
        !matches!(self.format, RowFormat::Table | RowFormat::Csv | RowFormat::Tsv | RowFormat::Jsonl)
    }

    pub(super) fn lead(&self, column: usize) -> &str {
        &self.leads[column]
    }

    /// What stands around a [`Cell::Word`].
    pub(super) fn word_quote(&self) -> Option<char> {
        (self.format == RowFormat::Jsonl).then_some('"')
    }

    pub(super) fn row_end(&self) -> &'static str {
        match self.format {
            RowFormat::Jsonl => "}\n",
            _ if self.is_binary() => "",
            _ => "\n",
        }
    }

    #[inline(always)]
    pub(super) fn spell(&self, cell: &Cell, out: &mut String) {
        match (cell, self.format) {
            (Cell::Null, RowFormat::Jsonl) => out.push_str("null"),
            (Cell::Word(word), RowFormat::Jsonl) => out.extend(["\"", word, "\""]),
            (Cell::Text(text), RowFormat::Jsonl) => push_json(text, out),
            (Cell::Text(text), RowFormat::Table) => out.push_str(&printable(text)),
            (Cell::Text(text), _) => self.separated(text, out),
            // A row of one empty cell would be a blank line, which readers skip.
            (Cell::Null, RowFormat::Csv | RowFormat::Tsv) if self.leads.len() == 1 => out.push_str("\"\""),
            _ => cell.write_plain(out),
        }
    }

    /// A text cell of CSV or TSV.
    fn separated(&self, text: &str, out: &mut String) {
        let ordinary =
            text.bytes().fold(true, |all, byte| all & (b' '..=b'~').contains(&byte) & (byte != b',') & (byte != b'"'));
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

fn push_json(text: &str, out: &mut String) {
    if needs_no_escape(text) {
        out.extend(["\"", text, "\""]);
    } else {
        out.push_str(json::line(&text).unwrap_or_default().trim_end());
    }
}

/// Appends what is mostly a single byte.
#[inline(always)]
pub(super) fn push_short(text: &str, out: &mut String) {
    match text.as_bytes() {
        [] => {}
        &[byte] => out.push(char::from(byte & 0x7F)),
        _ => out.push_str(text),
    }
}

/// Always with a point, which keeps a column of whole seconds from being loaded as integers.
#[inline(always)]
fn push_float(number: f64, out: &mut String) {
    if number == number as i64 as f64 {
        push_integer(number as i64, out);
        out.push_str(".0");
    } else {
        let _ = write!(out, "{number}");
    }
}

/// Whether a spreadsheet would run a cell. Numbers and bare signs such as `-` and `+/-` are harmless.
fn is_formula(text: &str) -> bool {
    let text = text.trim_start();
    let harmless = text.chars().all(|c| "+-/:".contains(c)) || text.parse::<f64>().is_ok_and(f64::is_finite);
    text.starts_with(['=', '+', '-', '@']) && !harmless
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
    /// Adds a cell of a binary format.
    #[cfg(feature = "parquet")]
    pub(super) fn store(&mut self, column: usize, cell: &Cell) {
        self.values[column].push(cell);
    }

    #[cfg(not(feature = "parquet"))]
    pub(super) fn store(&mut self, _: usize, _: &Cell) {
        unreachable!("Parquet is the only binary format")
    }
}
