//! Deals rows into columns and pages.

use super::galley::Row;
use crate::render::publish::Design;

const GUTTER: f32 = 20.0;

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
#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) struct Spot {
    pub page: usize,
    pub x: f32,
    pub y: f32,
}

pub(super) struct Flow {
    frame: Frame,
    page: usize,
    column: usize,
    /// Where this page's columns start, and the next row.
    top: f32,
    y: f32,
}

impl Frame {
    /// A frame with the margins of the design, and so many columns.
    pub fn new(design: &Design, columns: u8) -> Self {
        let ([width, height], columns) = (design.paper.points().map(|points| points as f32), f32::from(columns));
        let left = if design.columns > 1 { 48.0 } else { 80.0 };
        Self {
            left,
            top: 54.0,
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

    /// Goes on in another frame: below, if half of the page is left.
    pub fn change(&mut self, frame: Frame) {
        if self.y > frame.top.midpoint(frame.bottom) {
            *self = Self { page: self.page + 1, ..Self::new(frame) };
        } else if self.y > frame.top {
            self.y += GUTTER;
        }
        self.frame = frame;
        self.top = self.y;
    }

    /// Rows that keep together start a new column if they do not fit, and are parted only if none would hold them.
    pub fn place(&mut self, rows: &[Row]) -> Vec<Spot> {
        let mut spots = Vec::with_capacity(rows.len());
        for together in rows.split_inclusive(|row| !row.keeps_with_next) {
            self.make_room(together.iter().map(|row| row.space_above + row.height).sum());
            for row in together {
                self.make_room(row.space_above + row.height);
                self.y += if self.y > self.top { row.space_above } else { 0.0 };
                spots.push(Spot {
                    page: self.page,
                    x: self.frame.left + self.column as f32 * (self.frame.width + GUTTER),
                    y: self.y,
                });
                self.y += row.height;
            }
        }
        spots
    }

    fn make_room(&mut self, height: f32) {
        while self.y + height > self.frame.bottom && self.y > self.frame.top {
            self.column += 1;
            if self.column == self.frame.columns {
                *self = Self { page: self.page + 1, ..Self::new(self.frame) };
            }
            self.y = self.top;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::publish::pdf::galley::Content;

    #[test]
    fn a_board_goes_to_the_next_column_with_its_caption() {
        let row = |(height, keeps_with_next)| Row {
            space_above: 5.0,
            height,
            keeps_with_next,
            content: Content::Line { baseline: 0.0, runs: Vec::new() },
        };
        let rows = [(30.0, false), (60.0, true), (10.0, false), (60.0, true), (60.0, false)].map(row);
        let spots = Flow::new(Frame { left: 0.0, top: 0.0, bottom: 100.0, columns: 2, width: 80.0 }).place(&rows);
        let spots: Vec<_> = spots.iter().map(|spot| (spot.page, spot.x, spot.y)).collect();
        assert_eq!(spots, [(0, 0.0, 0.0), (0, 100.0, 0.0), (0, 100.0, 65.0), (1, 0.0, 0.0), (1, 100.0, 0.0)]);
    }
}
