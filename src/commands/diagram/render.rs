//! Turns picked positions into the bytes of a format.

use std::io;
use std::sync::Arc;

use super::PictureFormat;
use super::pick::Picked;
#[cfg(feature = "pdf")]
use crate::render::diagram::pdf;
use crate::render::diagram::text;
#[cfg(feature = "raster")]
use crate::render::diagram::{Painter, gif};
use crate::render::diagram::{Style, Svg, latex, page, words};
use crate::support::text::printable;

pub(crate) struct Renderer {
    pub format: PictureFormat,
    /// LaTeX is written as a whole document.
    is_standalone: bool,
    svg: Arc<Svg>,
    #[cfg(feature = "raster")]
    painter: Painter,
}

impl Renderer {
    pub fn new(format: PictureFormat, style: Style, is_standalone: bool) -> Self {
        let svg = Arc::new(Svg::new(style));
        Self {
            format,
            is_standalone,
            #[cfg(feature = "raster")]
            painter: Painter::new(Arc::clone(&svg)),
            svg,
        }
    }

    /// What stands at the start and the end of each file.
    pub(super) fn frame(&self) -> [&'static str; 2] {
        if self.is_standalone && self.format == PictureFormat::Latex {
            [latex::OPENING, latex::CLOSING]
        } else {
            ["", ""]
        }
    }

    pub(super) fn render(&self, picked: Picked) -> io::Result<Vec<u8>> {
        let (figure, style) = (&picked.figures[0], &self.svg.style);
        let text = match self.format {
            PictureFormat::Text(look) => text::board(figure, style, look),
            PictureFormat::Description => figure
                .caption
                .iter()
                .map(|caption| format!("{}\n", printable(caption)))
                .chain([words::describe(figure)])
                .collect(),
            PictureFormat::Latex => latex::board(figure, style),
            PictureFormat::Svg => self.svg.draw(figure),
            PictureFormat::Html => page::of(&self.svg, figure),
            #[cfg(feature = "raster")]
            PictureFormat::Png => return self.painter.png(figure),
            #[cfg(feature = "raster")]
            PictureFormat::Gif(delay) => return gif::animate(&self.painter, &picked.figures, delay),
            #[cfg(feature = "pdf")]
            PictureFormat::Pdf => {
                let mut pdf = pdf::Pdf::new();
                pdf.add(&pdf::Page::new(&self.svg.draw(figure))?)?;
                return pdf.finish();
            }
        };
        Ok(text.into_bytes())
    }
}
