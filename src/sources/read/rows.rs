//! Files of positions. Each row is read as a game with a `FEN` tag, whose other tags are the row's EPD operations or
//! table cells.

use crate::chess::notation::characters::{is_space, skip};
use crate::chess::notation::{epd, fen};
use crate::chess::pgn::{Key, Span, Syntax, Tag, limits, reader};
use crate::chess::replay::{RowParts, is_comment};
use crate::sources::records::Cells;

/// The shape of a CSV or TSV file.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub separator: u8,
    names: Vec<String>,
    keys: Vec<Key>,
    fen: usize,
    moves: Option<usize>,
    /// The table's other columns have no bearing on a row's verdict.
    has_only_comments: bool,
}

impl Table {
    /// `fen` and `moves` are places among the columns' names.
    pub fn new(separator: u8, names: Vec<String>, fen: usize, moves: Option<usize>) -> Self {
        let keys = names.iter().map(|name| Key::of(name.as_bytes())).collect();
        let has_only_comments =
            names.iter().zip(0..).all(|(name, column)| column == fen || is_comment(name.as_bytes()));
        Self { separator, names, keys, fen, moves, has_only_comments }
    }

    /// A cell of a line without quotes, where each separator ends one.
    #[inline]
    fn unquoted<'a>(&self, line: &'a [u8], column: usize) -> &'a [u8] {
        let end = |rest: &[u8]| memchr::memchr(self.separator, rest);
        let rest = (0..column).try_fold(line, |rest, _| Some(&rest[end(rest)? + 1..])).unwrap_or_default();
        rest[..end(rest).unwrap_or(rest.len())].trim_ascii()
    }

    /// Whether a line could be a row by itself.
    fn fits(&self, line: &[u8]) -> bool {
        let mut cells = line.split(|&byte| byte == self.separator);
        cells.clone().count() >= self.names.len() && cells.nth(self.fen).is_some_and(fen::resembles)
    }
}

/// A row's text with the names and values of its tags appended, and the game that points into that.
pub(crate) struct Row {
    pub text: String,
    pub syntax: Syntax,
}

/// What a line of a file of positions is.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Line {
    Row,
    /// A row of a table with nothing in its column of positions, as a row of totals has.
    Vacant,
    Gap,
}

pub(crate) struct Rows<'a> {
    table: Option<&'a Table>,
    /// Made when a row first needs it, which takes as long as reading a hundred.
    cells: Option<Cells>,
}

impl<'a> Rows<'a> {
    pub fn new(table: Option<&'a Table>) -> Self {
        Self { table, cells: None }
    }

    /// The length of the row or gap at the start of a non-empty input and what it is, or `None` if that
    /// depends on input still to come. A row longer than the limit is cut into several.
    pub fn next(&mut self, input: &[u8], is_last: bool) -> Option<(usize, Line)> {
        let gap = input.len() - skip(input, |c| is_space(c) && c != '\t').len();
        if gap > 0 {
            return Some((gap, Line::Gap));
        }
        let window = &input[..input.len().min(limits::LINE_BYTES)];
        let complete = is_last || window.len() == limits::LINE_BYTES;
        let line = &window[..memchr::memchr2(b'\n', b'\r', window).or(complete.then_some(window.len()))?];
        let comment = [&b"#"[..], b"//", b"%", b"```"].iter().any(|start| line.starts_with(start));
        let Some(table) = self.table else {
            let empty = skip(line, |c| is_space(c) || c == ',').is_empty();
            return Some((line.len(), if comment || empty || line[0] == b';' { Line::Gap } else { Line::Row }));
        };
        if !comment && !has_quote(line) && table.unquoted(line, table.fen).len() > table.names[table.fen].len() {
            return Some((line.len(), Line::Row));
        }
        let cells = self.cells.get_or_insert_with(|| Cells::new(table.separator));
        let mut length = cells.read(window).or(complete.then_some(window.len()))?;
        // A quote left open must not swallow the rows below.
        let has_fen = |line: &[u8]| line.split(|&byte| byte == table.separator).any(fen::resembles);
        if window[line.len().min(length)..length].split(|&byte| byte == b'\n').any(|line| table.fits(line)) {
            length = line.len();
            cells.read(line);
        }
        let fen = cells.iter().nth(table.fen).unwrap_or_default();
        // A heading with other columns stays a row, and so an error: the rows below it would be misread.
        let heading = cells.iter().zip(&table.names).all(|(cell, name)| cell.eq_ignore_ascii_case(name.as_bytes()));
        let is_gap = heading || cells.iter().all(<[u8]>::is_empty) || comment && !fen::resembles(fen);
        let kind = match fen {
            _ if is_gap => Line::Gap,
            [] if !has_fen(&window[..length]) => Line::Vacant,
            _ => Line::Row,
        };
        Some((length, kind))
    }

    /// The parts of a row that [`Rows::next`] has found, unless it takes [`Rows::parse`] to tell them.
    #[inline]
    pub fn parts(&self, row: &[u8]) -> Option<RowParts> {
        let mut parts = RowParts { position: Span::new(0..row.len()), is_epd: true, moves: Span::default() };
        let Some(table) = self.table else { return Some(parts) };
        table.has_only_comments.then_some(())?;
        parts.is_epd = false;
        let mut rest = row;
        for column in 0..=table.fen.max(table.moves.unwrap_or(0)) {
            let end = memchr::memchr2(table.separator, b'"', rest).unwrap_or(rest.len());
            (rest.get(end) != Some(&b'"')).then_some(())?;
            let cell = || Span::locate(rest[..end].trim_ascii(), row);
            if column == table.fen {
                parts.position = cell();
            } else if Some(column) == table.moves {
                parts.moves = cell();
            }
            rest = &rest[rest.len().min(end + 1)..];
        }
        Some(parts)
    }

    /// Reads a row that [`Rows::next`] has found.
    pub fn parse(&mut self, line: &str) -> Row {
        /// Room for the names of a few tags.
        const NAMES: usize = 32;
        let names = self.table.map_or(0, |table| table.names.iter().map(String::len).sum());
        let mut text = String::with_capacity(line.len() + names + NAMES);
        text.extend([line, "\n"]);
        let line = line.as_bytes();
        let mut row = Row { text, syntax: Syntax::default() };
        match self.table {
            None => {
                let end = fen::length(line).unwrap_or(line.len());
                row.add(Key::Fen, "FEN", Span::new(0..end));
                for (name, value) in epd::operations(&line[end..]) {
                    let name = row.append(name);
                    let (key, escaped) = (Key::of(name.of(row.text.as_bytes())), value.contains(&b'\\'));
                    row.syntax.tags.push(Tag { key, name, value: Span::locate(value, line), escaped });
                }
            }
            Some(table) => {
                let cells = self.cells.get_or_insert_with(|| Cells::new(table.separator));
                row.syntax.tags.reserve(table.names.len());
                cells.read(line);
                let cells = cells.iter().chain(std::iter::repeat(&b""[..]));
                let mut searched = 0;
                for (column, (name, cell)) in table.names.iter().zip(cells).enumerate() {
                    // Findings point into the row itself where the cell stands in it as it is.
                    let is_next = |start: &usize| line.get(*start..).is_some_and(|rest| rest.starts_with(cell));
                    let start = match [searched, searched + 1].into_iter().find(is_next) {
                        _ if cell.is_empty() => None,
                        None => memchr::memmem::find(&line[searched..], cell).map(|at| searched + at),
                        next => next,
                    };
                    let value = start.map_or_else(|| row.append(cell), |start| Span::new(start..start + cell.len()));
                    searched = start.map_or(searched, |start| start + cell.len());
                    match table.keys[column] {
                        _ if column == table.fen => row.add(Key::Fen, "FEN", value),
                        Key::Fen => {}
                        key => row.add(key, name, value),
                    }
                    if table.moves == Some(column) {
                        row.syntax = Syntax {
                            tags: std::mem::take(&mut row.syntax.tags),
                            ..reader::moves(row.text.as_bytes(), value)
                        };
                    }
                }
            }
        }
        row
    }
}

fn has_quote(line: &[u8]) -> bool {
    memchr::memchr(b'"', line).is_some()
}

impl Row {
    fn append(&mut self, bytes: &[u8]) -> Span {
        let start = self.text.len();
        self.text += &String::from_utf8_lossy(bytes);
        Span::new(start..self.text.len())
    }

    fn add(&mut self, key: Key, name: &str, value: Span) {
        self.text.push_str(name);
        let name = Span::new(self.text.len() - name.len()..self.text.len());
        self.syntax.tags.push(Tag { key, name, value, escaped: false });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(heading: &str) -> Table {
        Table::new(b',', heading.split(',').map(String::from).collect(), 1, Some(2))
    }

    #[test]
    fn a_line_without_quotes_has_the_cells_that_the_csv_reader_finds() {
        for line in ["a,b,c", " a , b\t,", ",,", "a", "a,b,c,d,e"] {
            let (_, cells) = &Cells::all_rows(line, b',')[0];
            for column in 0..4 {
                let expected = cells.get(column).map_or("", String::as_str);
                assert_eq!(table("Id,FEN,Moves").unquoted(line.as_bytes(), column), expected.as_bytes(), "{line}");
            }
        }
    }

    #[test]
    fn a_quote_or_a_column_that_bears_on_the_verdict_hides_the_parts() {
        let parts = |heading, row: &'static str| {
            let parts = Rows::new(Some(&table(heading))).parts(row.as_bytes())?;
            Some([parts.position.text(row), parts.moves.text(row)])
        };
        assert_eq!(parts("Id,FEN,Moves", "7, k7 w,e4"), Some(["k7 w", "e4"]));
        assert_eq!(parts("Id,FEN,Moves", "7"), Some(["", ""]));
        assert_eq!(parts("Id,FEN,Moves", "\"7,8\",k7 w,e4"), None);
        assert_eq!(parts("result,FEN,Moves", "1-0,k7 w,e4"), None);
    }
}
