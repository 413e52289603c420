//! The table that `--rename` reads: two columns that a person wrote, or what `arbiter names` did.

use std::path::Path;

use anyhow::bail;
use foldhash::HashMap;

use crate::output::unguarded;

/// Its line, and its cells.
type Row = (u64, Vec<String>);

/// The rows that may stand above a heading.
const TITLES: usize = 8;
const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];

fn rows(text: &str, separator: u8) -> Vec<Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator).trim(csv::Trim::All);
    let row = |row: csv::StringRecord| {
        (row.position().map_or(0, csv::Position::line), row.iter().map(String::from).collect())
    };
    builder.from_reader(text.as_bytes()).records().flatten().map(row).collect()
}

/// The new names by the old ones.
pub(super) fn read(path: &Path) -> anyhow::Result<HashMap<String, String>> {
    let text = crate::input::read_text(path)?;
    let tables = SEPARATORS.map(|separator| rows(&text, separator));
    let mut starts = tables.iter().flat_map(|rows| (0..rows.len().min(TITLES + 1)).map(|titles| &rows[titles..]));
    match starts.find_map(|rows| Some((rows, columns(rows)?))) {
        Some((rows, columns)) => under_heading(rows, columns),
        None => in_two_columns(tables),
    }
}

/// Where the columns `old` and `new` stand among others.
fn columns(rows: &[Row]) -> Option<[usize; 2]> {
    let (_, heading) = rows.first().filter(|(_, heading)| heading.len() > 2)?;
    let column = |name: &str| heading.iter().position(|cell| cell.eq_ignore_ascii_case(name));
    Some([column("old")?, column("new")?])
}

/// A row without a new name changes nothing.
fn under_heading(rows: &[Row], columns: [usize; 2]) -> anyhow::Result<HashMap<String, String>> {
    let mut names = HashMap::default();
    for (line, cells) in &rows[1..] {
        let [old, new] = columns.map(|column| cells.get(column).map_or("", |cell| unguarded(cell)));
        if cells.iter().skip(rows[0].1.len()).any(|cell| !cell.is_empty()) {
            bail!("line {line} has more cells than the heading; put names with commas in quotes");
        }
        if !old.is_empty()
            && !new.is_empty()
            && let Some(other) = names.insert(old.to_string(), new.to_string())
            && other != new
        {
            bail!("line {line} renames `{old}` to `{new}`, and an earlier one to `{other}`");
        }
    }
    Ok(names)
}

/// The cells of each row that has two, under whichever separator gives most such rows.
fn in_two_columns(mut tables: [Vec<Row>; 3]) -> anyhow::Result<HashMap<String, String>> {
    for rows in &mut tables {
        for (_, cells) in rows.iter_mut() {
            cells.retain(|cell| !cell.is_empty());
        }
        rows.retain(|(_, cells)| cells.len() > 1);
    }
    // Names hold commas, so of separators that part as many rows in two, the comma is the last choice.
    let in_two = |rows: &Vec<Row>| (rows.iter().filter(|(_, cells)| cells.len() == 2).count(), !rows.is_empty());
    let Some(rows) = tables.into_iter().max_by_key(in_two).filter(|rows| !rows.is_empty()) else {
        bail!("no row has an old and a new name");
    };
    let pair = |(line, cells): Row| match <[String; 2]>::try_from(cells) {
        Ok([old, new]) => Ok((old, new)),
        Err(cells) => bail!("line {line} has {} cells, not two; put names with commas in quotes", cells.len()),
    };
    rows.into_iter().map(pair).collect()
}
