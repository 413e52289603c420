//! Sets a table. One that is too wide gets smaller type, and is then parted between its columns.

use super::galley::{Band, Content, Galley, Line, Row};
use super::typeset::{Setting, Typesetter};
use crate::render::publish::table::{Cell, Kind, PrintedTable};

const SIZE: f32 = 9.0;
const SMALLEST_SIZE: f32 = 6.8;
/// The space on each side of a cell's text, and the widest text, in ems.
const PADDING: f32 = 0.45;
const WIDEST: f32 = 22.0;
/// A narrow table is stretched by at most this factor.
const MOST_STRETCH: f32 = 1.6;
const STRIPE: u8 = 238;

impl Typesetter {
    /// The parts of a table. The first row of each has the headings.
    pub(super) fn table(&mut self, table: &PrintedTable, room: f32) -> Vec<Galley> {
        let ems: Vec<f32> = (0..table.columns.len()).map(|column| self.ems(table, column)).collect();
        let size = (room / ems.iter().sum::<f32>()).clamp(SMALLEST_SIZE, SIZE);
        let widths: Vec<f32> = ems.iter().map(|ems| ems * size).collect();
        let headings: Vec<Cell> = table.columns.iter().map(|column| column.heading.clone()).collect();
        // Rounding must not part a table that has just been made to fit.
        let parts = table.parts(&widths, room + 0.5).into_iter().map(|part| {
            let stretch = MOST_STRETCH.min(room / part.iter().map(|&column| widths[column]).sum::<f32>()).max(1.0);
            let columns: Vec<(usize, f32)> = part.iter().map(|&column| (column, stretch * widths[column])).collect();
            let mut galley = Galley::default();
            for (index, cells) in [&headings].into_iter().chain(&table.rows).enumerate() {
                self.table_row(table, index, cells, &columns, size, &mut galley);
            }
            galley
        });
        parts.collect()
    }

    /// The width of a column, in ems.
    fn ems(&mut self, table: &PrintedTable, column: usize) -> f32 {
        let width = |(index, text)| {
            let setting = cell_setting(table, index, column, SIZE);
            self.one_line(text, setting, WIDEST * SIZE, &mut Galley::default()).width() / SIZE
        };
        table.texts(column).enumerate().map(width).fold(0.0, f32::max) + 2.0 * PADDING
    }

    /// Adds the row of this index, where 0 is that of the headings. `columns` has each column with its width.
    fn table_row(
        &mut self,
        table: &PrintedTable,
        index: usize,
        cells: &[Cell],
        columns: &[(usize, f32)],
        size: f32,
        galley: &mut Galley,
    ) {
        let height = 1.55 * size;
        let mut line = Line { baseline: 1.12 * size, ..Line::default() };
        let mut left = 0.0;
        for &(column, width) in columns {
            let text =
                self.one_line(&cells[column].text, cell_setting(table, index, column, size), WIDEST * size, galley);
            let inset = match table.columns[column].kind {
                Kind::Name | Kind::Text => PADDING * size,
                Kind::Results => (width - text.width()) / 2.0,
                Kind::Number | Kind::Points => width - text.width() - PADDING * size,
            };
            line.add(text, left + inset);
            left += width;
        }
        let band = Band { left: 0.0, top: 0.0, width: left, height, grey: STRIPE };
        line.bands.extend((index > 0 && index.is_multiple_of(2)).then_some(band));
        let has_rule = index == 0 || index == table.rows.len();
        line.bands.extend(has_rule.then_some(Band { top: height - 0.6, height: 0.6, grey: 0, ..band }));
        let space_above = if index == 0 { 6.0 } else { 0.0 };
        galley.rows.push(Row { space_above, height, keeps_with_next: false, content: Content::Line(line) });
    }
}

fn cell_setting(table: &PrintedTable, index: usize, column: usize, size: f32) -> Setting {
    Setting { size, is_bold: index == 0 || table.columns[column].kind == Kind::Points, ..Setting::TEXT }
}
