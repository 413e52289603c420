//! The table that `--rename` reads: two columns that a person wrote, or what `arbiter names` did.

use std::path::Path;

use foldhash::HashMap;

use crate::output::unguarded;

/// Its line, and its cells.
type Row = (u64, Vec<String>);

/// The rows that may stand above a heading.
const TITLES: usize = 8;
const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];

/// Other names for the columns `old` and `new`.
const HEADINGS: [[&str; 2]; 4] = [["old", "new"], ["old name", "new name"], ["old_name", "new_name"], ["from", "to"]];

/// The rows under one separator.
struct Table {
    rows: Vec<Row>,
    /// The line of the first cell that runs past the end of its line.
    open_quote: Option<u64>,
}

impl Table {
    fn new(text: &str, separator: u8) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(separator);
        let mut table = Self { rows: Vec::new(), open_quote: None };
        for record in builder.from_reader(text.as_bytes()).records().flatten() {
            let line = record.position().map_or(0, csv::Position::line);
            if record.iter().any(|cell| cell.contains(['\n', '\r'])) {
                table.open_quote.get_or_insert(line);
            }
            table.rows.push((line, record.iter().map(|cell| cell.trim().into()).collect()));
        }
        table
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
        let has_separator = |cell: &str| cell.bytes().any(|byte| SEPARATORS.contains(&byte));
        let mut after_titles = self.rows.iter().skip_while(|(_, cells)| filled(cells).count() < 2);
        match after_titles.find(|(_, cells)| matches!(&cells[..], [only] if has_separator(only))) {
            Some((line, _)) => Err(format!("line {line} has one cell; part it by the same sign as the other lines")),
            None => Ok(()),
        }
    }
}

fn filled(cells: &[String]) -> impl Iterator<Item = &String> {
    cells.iter().filter(|cell| !cell.is_empty())
}

/// The new names by the old ones.
pub(super) fn read(path: &Path) -> Result<HashMap<String, String>, String> {
    parse(&crate::input::read_text(path).map_err(|error| error.to_string())?)
}

fn parse(text: &str) -> Result<HashMap<String, String>, String> {
    // With a line end, a quote left open in the last line shows like any other.
    let text = format!("{text}\n");
    let tables = SEPARATORS.map(|separator| Table::new(&text, separator));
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

fn add(names: &mut HashMap<String, String>, line: u64, [old, new]: [&str; 2]) -> Result<(), String> {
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
