//! PDF, with vector pieces and text that can be searched.

use std::io;

use krilla::Document;
use krilla::geom::Size;
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};

use resvg::usvg::Tree;

use super::raster::parse;

/// A drawing of ours that has been parsed, which is the part of the work that any thread can do.
pub(crate) struct Page(Tree);

impl Page {
    pub fn new(svg: &str) -> io::Result<Self> {
        parse(svg).map(Self)
    }
}

pub(crate) struct Pdf(Document);

impl Pdf {
    pub fn new() -> Self {
        Self(Document::new())
    }

    /// The page has a point for each pixel of its SVG.
    pub fn add(&mut self, Page(tree): &Page) -> io::Result<()> {
        let size = Size::from_wh(tree.size().width(), tree.size().height());
        let size = size.ok_or_else(|| io::Error::other("the page has no area"))?;
        let mut page = self.0.start_page_with(PageSettings::new(size));
        let mut surface = page.surface();
        surface.draw_svg(tree, size, SvgSettings::default());
        surface.finish();
        page.finish();
        Ok(())
    }

    pub fn finish(self) -> io::Result<Vec<u8>> {
        self.0.finish().map_err(|error| io::Error::other(format!("cannot make the PDF: {error:?}")))
    }
}
