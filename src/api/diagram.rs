//! Diagrams.

use super::Position;
use crate::chess::rules::Color;
use crate::render::diagram::text::{self, Look};
use crate::render::diagram::{Figure, SIZES, Style, Svg};

/// A picture of a position.
///
/// ```
/// use pgn_arbiter::{Diagram, Position};
///
/// let diagram = Diagram::new(&Position::start()).flipped().size(240);
/// assert!(diagram.svg().contains(r#"width="240""#));
/// assert!(diagram.ascii().starts_with("1  R  N  B  K  Q  B  N  R"));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Diagram {
    figure: Figure,
    style: Style,
}

impl Diagram {
    /// A brown board with coordinates, 400 pixels wide, with White at the bottom.
    pub fn new(position: &Position) -> Self {
        Self { figure: Figure::new(position.0), style: Style::default() }
    }

    /// Puts Black at the bottom.
    pub fn flipped(mut self) -> Self {
        self.figure.bottom = Color::Black;
        self
    }

    /// Sets the width, which is kept within 64 to 4,096 pixels.
    pub fn size(mut self, pixels: u32) -> Self {
        self.style.size = pixels.clamp(*SIZES.start(), *SIZES.end());
        self
    }

    /// Puts text under the board.
    pub fn caption(mut self, text: impl Into<String>) -> Self {
        self.figure.caption = Some(text.into());
        self
    }

    /// An SVG file.
    pub fn svg(&self) -> String {
        Svg::new(self.style.clone()).draw(&self.figure)
    }

    /// A PNG file. This needs the feature `raster`.
    #[cfg(feature = "raster")]
    pub fn png(&self) -> std::io::Result<Vec<u8>> {
        crate::render::diagram::Painter::new(Svg::new(self.style.clone()).into()).png(&self.figure)
    }

    /// Lines of plain text.
    pub fn ascii(&self) -> String {
        text::board(&self.figure, &self.style, Look::Ascii)
    }
}
