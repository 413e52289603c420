//! A table as it is printed. Its text has no control characters, and is escaped for no format.

#[derive(Default)]
pub(crate) struct PrintedTable {
    pub title: String,
    /// Stands under the title.
    pub summary: String,
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<Cell>>,
    pub footnotes: Vec<String>,
}

pub(crate) struct Column {
    pub heading: Cell,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Kind {
    /// The one column that says whose row it is.
    Name,
    Text,
    Number,
    Points,
    /// The results of a round, or against one opponent.
    Results,
}

#[derive(Clone, Default)]
pub(crate) struct Cell {
    pub text: String,
    /// The row of the opponent whom the cell is about.
    pub opponent: Option<usize>,
}

/// Stands in a cross-table where a row meets its own column.
pub(crate) const OWN_CELL: &str = "×";

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self { text, opponent: None }
    }
}

impl PrintedTable {
    /// Whether it is better printed on its side, where it has the pages to itself.
    pub(super) fn is_wide(&self) -> bool {
        self.columns.len() > 13
    }

    pub(super) fn column_of(&self, kind: Kind) -> Option<usize> {
        self.columns.iter().position(|column| column.kind == kind)
    }

    /// The heading of a column, and its cells.
    pub(super) fn texts(&self, column: usize) -> impl Iterator<Item = &str> {
        std::iter::once(&self.columns[column].heading)
            .chain(self.rows.iter().map(move |row| &row[column]))
            .map(|cell| &*cell.text)
    }

    /// The characters of a column's longest text.
    pub(super) fn length(&self, column: usize) -> usize {
        self.texts(column).map(|text| text.chars().count()).max().unwrap_or(0)
    }

    /// The columns of each part of a table that may be wider than its `room`. Every part has the first column and the
    /// names, so that its rows can be told apart.
    pub(super) fn parts(&self, widths: &[f32], room: f32) -> Vec<Vec<usize>> {
        let mut repeated = Vec::from_iter(self.column_of(Kind::Name).into_iter().flat_map(|name| [0, name]));
        repeated.dedup();
        let mut parts: Vec<Vec<usize>> = vec![Vec::new()];
        for column in 0..self.columns.len() {
            let last = parts.len() - 1;
            let width: f32 = parts[last].iter().map(|&earlier| widths[earlier]).sum();
            let may_part = parts[last].len() > repeated.len() && repeated.iter().all(|&key| key < column);
            if may_part && width + widths[column] > room {
                parts.push([&repeated[..], &[column]].concat());
            } else {
                parts[last].push(column);
            }
        }
        parts
    }
}

#[cfg(test)]
mod tests {
    use super::Kind::*;
    use super::*;

    #[test]
    fn each_part_of_a_wide_table_has_the_numbers_and_the_names() {
        let columns = [Number, Text, Name, Results, Results, Results, Points]
            .map(|kind| Column { heading: Cell::default(), kind });
        let table = PrintedTable { columns: columns.into(), ..PrintedTable::default() };
        let widths = [1.0, 1.0, 4.0, 2.0, 2.0, 2.0, 2.0];
        assert_eq!(table.parts(&widths, 14.0), [[0, 1, 2, 3, 4, 5, 6]]);
        assert_eq!(table.parts(&widths, 10.0), [vec![0, 1, 2, 3, 4], vec![0, 2, 5, 6]]);
        assert_eq!(table.parts(&widths, 1.0).len(), 5);
    }
}
