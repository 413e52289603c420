//! Deals rows into columns and pages.

use std::collections::VecDeque;
use std::ops::Range;

use super::galley::{Content, Row};
use crate::render::publish::Design;

const GUTTER: f32 = 20.0;
/// The diagrams that may wait for the next column while the text goes on.
const MOST_WAITING: usize = 2;
/// The last columns are balanced to within this height.
const BALANCE_STEP: usize = 4;

/// The room on a page.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub left: f32,
    pub top: f32,
    pub bottom: f32,
    pub columns: usize,
    /// The width of one column.
    pub width: f32,
}

/// The upper left corner of a row.
#[derive(Clone, Copy, PartialEq, Debug, Default)]
pub(super) struct Spot {
    pub page: usize,
    pub x: f32,
    pub y: f32,
}

#[derive(Clone)]
pub(super) struct Flow {
    frame: Frame,
    page: usize,
    column: usize,
    /// Where this page's columns start, and the next row.
    top: f32,
    y: f32,
}

impl Frame {
    /// A frame on an upright page, with the margins of the design and so many columns.
    pub fn new(design: &Design, columns: u8) -> Self {
        Self::on_page(design.paper.points().map(|points| points as f32), design, columns)
    }

    pub fn on_page([width, height]: [f32; 2], design: &Design, columns: u8) -> Self {
        let columns = f32::from(columns);
        let left = if design.columns > 1 { 48.0 } else { 80.0 };
        Self {
            left,
            top: 58.0,
            bottom: height - 60.0,
            columns: columns as usize,
            width: (width - 2.0 * left - GUTTER * (columns - 1.0)) / columns,
        }
    }
}

impl Flow {
    pub fn new(frame: Frame) -> Self {
        Self { frame, page: 0, column: 0, top: frame.top, y: frame.top }
    }

    /// Goes on in another frame: below, if a third of the page is left.
    pub fn change(&mut self, frame: Frame) {
        if self.y > frame.bottom - (frame.bottom - frame.top) / 3.0 {
            *self = Self { page: self.page + 1, ..Self::new(frame) };
        } else if self.y > frame.top {
            self.y += GUTTER;
        }
        self.frame = frame;
        self.top = self.y;
    }

    pub fn fits(&self, height: f32) -> bool {
        self.y + height <= self.frame.bottom
    }

    /// Gives each row of a game its spot. A diagram that does not fit waits for the next column, and the text that
    /// follows it fills this one.
    pub fn place(&mut self, rows: &[Row]) -> Vec<Spot> {
        let mut spots = vec![Spot::default(); rows.len()];
        let mut waiting = VecDeque::<Range<usize>>::new();
        let mut start = 0;
        for together in rows.split_inclusive(|row| !row.keeps_with_next) {
            let is_diagram = matches!(together[0].content, Content::Board { .. });
            let height = Row::total(together);
            let range = start..start + together.len();
            start = range.end;
            let must_end_column = if is_diagram { waiting.len() == MOST_WAITING } else { !self.fits(height) };
            if must_end_column {
                waiting.drain(..).for_each(|diagram| self.place_together(&rows[diagram.clone()], &mut spots[diagram]));
            }
            if is_diagram && !(waiting.is_empty() && self.fits(height)) {
                waiting.push_back(range);
            } else {
                self.place_together(together, &mut spots[range]);
            }
        }
        waiting.into_iter().for_each(|diagram| self.place_together(&rows[diagram.clone()], &mut spots[diagram]));
        spots
    }

    /// Rows that keep together start a new column if they do not fit, and are parted only if none would hold them.
    fn place_together<'a>(&mut self, rows: impl IntoIterator<Item = &'a Row> + Clone, spots: &mut [Spot]) {
        self.make_room(Row::total(rows.clone()));
        for (row, spot) in rows.into_iter().zip(spots) {
            self.make_room(row.space_above + row.height);
            self.y += if self.y > self.top { row.space_above } else { 0.0 };
            let x = self.frame.left + self.column as f32 * (self.frame.width + GUTTER);
            *spot = Spot { page: self.page, x, y: self.y };
            self.y += row.height;
        }
    }

    pub fn make_room(&mut self, height: f32) {
        while !self.fits(height) && self.y > self.frame.top {
            self.column += 1;
            if self.column == self.frame.columns {
                *self = Self { page: self.page + 1, ..Self::new(self.frame) };
            }
            self.y = self.top;
        }
    }

    /// Deals the rows of the last page anew, so that its columns are about equally long.
    pub fn balance(&self, rows: &[Row], spots: &mut [Spot]) {
        let mut order: Vec<usize> = (0..rows.len()).filter(|&index| spots[index].page == self.page).collect();
        order.sort_by(|&a, &b| spots[a].x.total_cmp(&spots[b].x).then(spots[a].y.total_cmp(&spots[b].y)));
        let groups: Vec<&[usize]> = order.split_inclusive(|&index| !rows[index].keeps_with_next).collect();
        let tallest =
            groups.iter().map(|group| Row::total(group.iter().map(|&index| &rows[index]))).fold(0.0, f32::max);
        let within = |bottom: usize| {
            let mut flow =
                Self { frame: Frame { bottom: bottom as f32, ..self.frame }, column: 0, y: self.top, ..*self };
            let mut dealt = Vec::new();
            for group in &groups {
                let first = dealt.len();
                dealt.resize(first + group.len(), Spot::default());
                flow.place_together(group.iter().map(|&index| &rows[index]), &mut dealt[first..]);
            }
            (flow.page == self.page).then_some(dealt)
        };
        let mut bottoms = ((self.top + tallest).ceil() as usize..self.frame.bottom as usize).step_by(BALANCE_STEP);
        for (&index, spot) in order.iter().zip(bottoms.find_map(within).unwrap_or_default()) {
            spots[index] = spot;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::rules::Position;
    use crate::render::diagram::Figure;
    use crate::render::publish::pdf::galley::Line;

    fn row(height: f32, keeps_with_next: bool) -> Row {
        Row { space_above: 5.0, height, keeps_with_next, content: Content::Line(Line::default()) }
    }

    fn flow() -> Flow {
        Flow::new(Frame { left: 0.0, top: 0.0, bottom: 100.0, columns: 2, width: 80.0 })
    }

    fn plain(spots: &[Spot]) -> Vec<(usize, f32, f32)> {
        spots.iter().map(|spot| (spot.page, spot.x, spot.y)).collect()
    }

    #[test]
    fn rows_that_keep_together_go_to_the_next_column_together() {
        let rows = [row(30.0, false), row(60.0, true), row(10.0, false), row(60.0, true), row(60.0, false)];
        assert_eq!(
            plain(&flow().place(&rows)),
            [(0, 0.0, 0.0), (0, 100.0, 0.0), (0, 100.0, 65.0), (1, 0.0, 0.0), (1, 100.0, 0.0)]
        );
    }

    #[test]
    fn text_fills_the_room_before_a_diagram_that_does_not_fit() {
        let content = Content::Board { left: 0.0, figure: Box::new(Figure::new(Position::START)) };
        let rows = [row(50.0, false), Row { content, ..row(60.0, false) }, row(30.0, false), row(30.0, false)];
        assert_eq!(plain(&flow().place(&rows)), [(0, 0.0, 0.0), (0, 100.0, 0.0), (0, 0.0, 55.0), (0, 100.0, 65.0)]);
    }

    #[test]
    fn the_last_columns_are_balanced() {
        let (mut flow, rows) = (flow(), vec![row(15.0, false); 4]);
        let mut spots = flow.place(&rows);
        flow.balance(&rows, &mut spots);
        assert_eq!(plain(&spots), [(0, 0.0, 0.0), (0, 0.0, 20.0), (0, 100.0, 0.0), (0, 100.0, 20.0)]);
    }
}
