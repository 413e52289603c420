//! Turns picked positions into the bytes of a format.

use std::io;

use super::Picked;
#[cfg(feature = "pdf")]
use crate::diagram::pdf;
use crate::diagram::sheet::Sheet;
use crate::diagram::text::{self, Look};
#[cfg(feature = "raster")]
use crate::diagram::{Painter, gif};
use crate::diagram::{Svg, latex, words};
use crate::text::printable;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Format {
    Text(Look),
    Description,
    Latex,
    Svg,
    Html,
    #[cfg(feature = "raster")]
    Png,
    /// With the hundredths of a second for each frame.
    #[cfg(feature = "raster")]
    Gif(u16),
    #[cfg(feature = "pdf")]
    Pdf,
}

impl Format {
    /// Whether several diagrams can simply follow each other.
    pub fn is_text(self) -> bool {
        matches!(self, Self::Text(_) | Self::Description | Self::Latex)
    }

    /// Such a format needs our font for its captions, and is of no use on a terminal.
    pub fn is_binary(self) -> bool {
        !self.is_text() && !matches!(self, Self::Svg | Self::Html)
    }

    pub fn is_animated(self) -> bool {
        #[cfg(feature = "raster")]
        if let Self::Gif(_) = self {
            return true;
        }
        false
    }

    pub fn has_pages(self) -> bool {
        #[cfg(feature = "pdf")]
        if self == Self::Pdf {
            return true;
        }
        self == Self::Html
    }
}

pub(crate) struct Press<'a> {
    format: Format,
    svg: &'a Svg,
    #[cfg(feature = "raster")]
    painter: Painter<'a>,
}

impl<'a> Press<'a> {
    pub fn new(format: Format, svg: &'a Svg) -> Self {
        Self {
            format,
            svg,
            #[cfg(feature = "raster")]
            painter: Painter::new(svg),
        }
    }

    pub fn print(&self, picked: &Picked) -> io::Result<Vec<u8>> {
        let (figure, style) = (&picked.figures[0], &self.svg.style);
        let text = match self.format {
            Format::Text(look) => text::board(figure, style, look),
            Format::Description => figure
                .caption
                .iter()
                .map(|caption| format!("{}\n", printable(caption)))
                .chain([words::describe(figure)])
                .collect(),
            Format::Latex => latex::board(figure, style),
            Format::Svg => self.svg.draw(figure),
            Format::Html => {
                return self.bind(&Sheet { title: "Diagram".into(), per_page: 6, exercises: vec![picked.exercise()] });
            }
            #[cfg(feature = "raster")]
            Format::Png => return self.painter.png(figure),
            #[cfg(feature = "raster")]
            Format::Gif(delay) => return gif::animate(&self.painter, &picked.figures, delay),
            #[cfg(feature = "pdf")]
            Format::Pdf => return pdf::from_pages([self.svg.draw(figure)]),
        };
        Ok(text.into_bytes())
    }

    /// A worksheet, in a format that has pages.
    pub fn bind(&self, sheet: &Sheet) -> io::Result<Vec<u8>> {
        let svg = Svg::new(crate::diagram::Style { turn_marker: true, size: 400, ..self.svg.style.clone() });
        #[cfg(feature = "pdf")]
        if self.format == Format::Pdf {
            return pdf::from_pages(sheet.pages(&svg));
        }
        sheet.html(&svg).map(String::into_bytes).map_err(io::Error::other)
    }
}
