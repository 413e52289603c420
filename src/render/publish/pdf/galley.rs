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

pub(super) struct Row {
    /// Dropped at the top of a column.
    pub space_above: f32,
    pub height: f32,
    pub keeps_with_next: bool,
    pub content: Content,
}

pub(super) enum Content {
    Line { baseline: f32, runs: Vec<Run> },
    Board { left: f32, figure: Box<Figure> },
    Graph(Graph),
}

/// Glyphs of one font.
pub(super) struct Run {
    pub left: f32,
    pub font: usize,
    pub size: f32,
    pub text: String,
    pub glyphs: Vec<Glyph>,
}

/// One glyph, with its lengths in ems.
pub(super) struct Glyph {
    pub id: u16,
    pub text: [u16; 2],
    pub advance: f32,
    pub offset: [f32; 2],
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
