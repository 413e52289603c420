//! Lines and boards that are set, and not yet on a page. All lengths are in points.

use std::ops::Range;

use krilla::surface::Location;
use krilla::text::GlyphId;

use crate::render::diagram::Figure;
use crate::render::diagram::graph::Graph;

#[derive(Default)]
pub(crate) struct Galley {
    pub(super) rows: Vec<Row>,
    /// A character that no font has.
    pub missing_letter: Option<char>,
}

#[derive(Clone)]
pub(super) struct Row {
    /// Dropped at the top of a column.
    pub space_above: f32,
    pub height: f32,
    pub keeps_with_next: bool,
    pub content: Content,
}

#[derive(Clone)]
pub(super) enum Content {
    Line(Line),
    Board { left: f32, figure: Box<Figure> },
    Graph(Graph),
}

#[derive(Clone, Default)]
pub(super) struct Line {
    pub baseline: f32,
    pub runs: Vec<Run>,
    /// Rules and stripes, which lie behind the text.
    pub bands: Vec<Band>,
}

/// A filled rectangle, from the upper left corner of its line.
#[derive(Clone, Copy)]
pub(super) struct Band {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
    /// From 0 for black to 255 for white.
    pub grey: u8,
}

/// Glyphs of one font.
#[derive(Clone)]
pub(super) struct Run {
    pub left: f32,
    pub font: usize,
    pub size: f32,
    /// The width of a line around each glyph, which makes it heavier. Zero is none.
    pub stroke: f32,
    pub text: String,
    pub glyphs: Vec<Glyph>,
}

/// One glyph, with its lengths in ems.
#[derive(Clone)]
pub(super) struct Glyph {
    pub id: u16,
    pub text: [u16; 2],
    pub advance: f32,
    pub offset: [f32; 2],
}

impl Galley {
    pub(super) fn append(&mut self, later: Self) {
        self.rows.extend(later.rows);
        self.missing_letter = self.missing_letter.or(later.missing_letter);
    }
}

impl Row {
    /// The room that some rows take in the middle of a column.
    pub fn total<'a>(rows: impl IntoIterator<Item = &'a Self>) -> f32 {
        rows.into_iter().map(|row| row.space_above + row.height).sum()
    }

    /// The text of a row that is a line.
    pub fn line(&mut self) -> Option<&mut Line> {
        if let Content::Line(line) = &mut self.content { Some(line) } else { None }
    }
}

impl Line {
    /// Adds the text of another line, moved to the right.
    pub fn add(&mut self, other: Self, left: f32) {
        self.runs.extend(other.runs.into_iter().map(|run| Run { left: run.left + left, ..run }));
    }

    pub fn width(&self) -> f32 {
        self.runs.iter().map(|run| run.size * run.glyphs.iter().map(|glyph| glyph.advance).sum::<f32>()).sum()
    }
}

impl krilla::text::Glyph for Glyph {
    fn glyph_id(&self) -> GlyphId {
        GlyphId::new(self.id.into())
    }

    fn text_range(&self) -> Range<usize> {
        self.text[0].into()..self.text[1].into()
    }

    fn x_advance(&self, size: f32) -> f32 {
        self.advance * size
    }

    fn x_offset(&self, size: f32) -> f32 {
        self.offset[0] * size
    }

    fn y_offset(&self, size: f32) -> f32 {
        -self.offset[1] * size
    }

    fn y_advance(&self, _: f32) -> f32 {
        0.0
    }

    fn location(&self) -> Option<Location> {
        None
    }
}
