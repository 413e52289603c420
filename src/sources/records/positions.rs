//! A table of positions that is not CSV. Its records become rows of CSV, so that a puzzle is the same in every format.

use super::record::Written;

#[derive(Clone, Debug)]
pub(crate) struct Positions {
    pub names: Vec<String>,
    /// The places of the FEN and of the moves among the columns.
    pub fen: usize,
    pub moves: Option<usize>,
}

impl Positions {
    pub const SEPARATOR: u8 = b',';

    pub fn heading(&self) -> String {
        let mut heading = String::new();
        write_row(&self.names, &mut heading);
        heading
    }

    /// Appends a record's row, which stands for no game if it has no FEN.
    pub(super) fn write(&self, row: &[impl AsRef<str>], out: &mut String) -> Written {
        write_row(row, out);
        if row[self.fen].as_ref().is_empty() { Written::NoGame } else { Written::Row }
    }
}

pub(super) fn write_row(cells: &[impl AsRef<str>], out: &mut String) {
    for (column, cell) in cells.iter().map(AsRef::as_ref).enumerate() {
        out.extend((column > 0).then_some(','));
        if cell.contains([',', '"', '\n', '\r']) {
            out.extend(["\"", &cell.replace('"', "\"\""), "\""]);
        } else {
            out.push_str(cell);
        }
    }
}
