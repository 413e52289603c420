//! The table that `--rename` reads: two columns that a person wrote, or what `arbiter names` did.

use std::path::Path;

use foldhash::HashMap;

use crate::run::output::unguarded;
use crate::sources::records::{Cells, SEPARATORS};

/// A row's line number, and its cells.
type Row = (usize, Vec<String>);

/// The rows that may stand above a heading.
const TITLES: usize = 8;

/// Other names for the columns `old` and `new`.
const HEADINGS: [[&str; 2]; 4] = [["old", "new"], ["old name", "new name"], ["old_name", "new_name"], ["from", "to"]];

/// The rows under one separator.
struct Table {
    rows: Vec<Row>,
    /// The line of the first cell that runs past the end of its line.
    open_quote: Option<usize>,
}

impl Table {
    fn new(text: &str, separator: u8) -> Self {
        let mut rows = Cells::all_rows(text, separator);
        let open_quote =
            rows.iter().find(|(_, cells)| cells.iter().any(|cell| cell.contains(['\n', '\r']))).map(|(line, _)| *line);
        for cell in rows.iter_mut().flat_map(|(_, cells)| cells) {
            *cell = cell.trim().into();
        }
        Self { rows, open_quote }
    }

    /// Where the heading stands, and its columns `old` and `new`.
    fn heading(&self) -> Option<(usize, [usize; 2])> {
        self.rows.iter().take(TITLES + 1).enumerate().find_map(|(row, (_, cells))| {
            let column = |name: &str| cells.iter().position(|cell| cell.eq_ignore_ascii_case(name));
            HEADINGS.iter().find_map(|[old, new]| Some((row, [column(old)?, column(new)?])))
        })
    }

    /// How many rows have two cells that are not empty, and whether any has more than one.
    fn pairs(&self) -> (usize, bool) {
        let counts = || self.rows.iter().map(|(_, cells)| filled(cells).count());
        (counts().filter(|&count| count == 2).count(), counts().any(|count| count > 1))
    }

    /// Refuses what would silently lose or garble a row.
    fn check(&self) -> Result<(), String> {
        if let Some(line) = self.open_quote {
            return Err(format!("a quote in line {line} is not closed there"));
        }
        let has_separator = |cell: &str| cell.bytes().any(|byte| separators().any(|separator| separator == byte));
        let mut after_titles = self.rows.iter().skip_while(|(_, cells)| filled(cells).count() < 2);
        match after_titles.find(|(_, cells)| matches!(&cells[..], [only] if has_separator(only))) {
            Some((line, _)) => Err(format!("line {line} has one cell; part it by the same sign as the other lines")),
            None => Ok(()),
        }
    }
}

/// A bar parts no cells here, since the names of teams and events may have one.
fn separators() -> impl Iterator<Item = u8> {
    SEPARATORS.into_iter().filter(|&separator| separator != b'|')
}

fn filled(cells: &[String]) -> impl Iterator<Item = &String> {
    cells.iter().filter(|cell| !cell.is_empty())
}

/// The new names by the old ones.
pub(super) fn read(path: &Path) -> Result<HashMap<String, String>, String> {
    parse(&crate::sources::input::read_text(path).map_err(|error| error.to_string())?)
}

fn parse(text: &str) -> Result<HashMap<String, String>, String> {
    // With a further line, a quote left open in the last one shows like any other.
    let text = format!("{text}\n\u{A0}");
    let tables: Vec<Table> = separators().map(|separator| Table::new(&text, separator)).collect();
    if let Some((table, (row, columns))) = tables.iter().find_map(|table| Some((table, table.heading()?))) {
        table.check()?;
        return under_heading(&table.rows[row..], columns);
    }
    // Names hold commas, so of separators that part as many rows in two, the comma is the last choice.
    let Some(table) = tables.iter().max_by_key(|table| table.pairs()).filter(|table| table.pairs().1) else {
        return Err("no row has an old and a new name".into());
    };
    table.check()?;
    in_two_columns(&table.rows)
}

fn add(names: &mut HashMap<String, String>, line: usize, [old, new]: [&str; 2]) -> Result<(), String> {
    match names.insert(old.into(), new.into()) {
        Some(other) if other != new => {
            Err(format!("line {line} renames `{old}` to `{new}`, and an earlier one to `{other}`"))
        }
        _ => Ok(()),
    }
}

/// A row without a new name changes nothing.
fn under_heading(rows: &[Row], columns: [usize; 2]) -> Result<HashMap<String, String>, String> {
    let mut names = HashMap::default();
    for (line, cells) in &rows[1..] {
        let pair = columns.map(|column| cells.get(column).map_or("", |cell| unguarded(cell)));
        if cells.iter().skip(rows[0].1.len()).any(|cell| !cell.is_empty()) {
            return Err(format!("line {line} has more cells than the heading; put names with commas in quotes"));
        }
        if !pair.contains(&"") {
            add(&mut names, *line, pair)?;
        }
    }
    Ok(names)
}

fn in_two_columns(rows: &[Row]) -> Result<HashMap<String, String>, String> {
    let mut names = HashMap::default();
    for (line, cells) in rows {
        match filled(cells).collect::<Vec<_>>()[..] {
            [] | [_] => {}
            [old, new] => add(&mut names, *line, [old, new])?,
            ref more => {
                return Err(format!("line {line} has {} cells, not two; put names with commas in quotes", more.len()));
            }
        }
    }
    Ok(names)
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn the_heading_says_which_column_is_which() {
        for text in ["new,old\nB,A", "Players\nNote;To;From\nx;B;A\n", "A\tB\n"] {
            assert_eq!(Vec::from_iter(parse(text).unwrap()), [("A".into(), "B".into())], "{text}");
        }
    }

    #[test]
    fn a_broken_table_is_refused_with_its_line() {
        for (text, cause) in [
            ("A,\"B, b\nC,D\n", "a quote in line 1 is not closed"),
            ("old,new\nC,D\nA,\"B", "a quote in line 3 is not closed"),
            ("A,B\nC,D\nE;F\n", "line 3 has one cell"),
            ("A,B\nA,C\n", "line 2 renames `A` to `C`"),
        ] {
            assert!(parse(text).unwrap_err().starts_with(cause), "{text}");
        }
    }
}
