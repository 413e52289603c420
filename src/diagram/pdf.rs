//! PDF, with vector pieces and text that can be searched.

use std::io;

use krilla::Document;
use krilla::geom::Size;
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};

use super::raster::parse;

/// One page for each SVG, with a point for each of its pixels.
pub(crate) fn from_pages(pages: impl IntoIterator<Item = String>) -> io::Result<Vec<u8>> {
    let mut document = Document::new();
    for svg in pages {
        let tree = parse(&svg)?;
        let size = Size::from_wh(tree.size().width(), tree.size().height());
        let size = size.ok_or_else(|| io::Error::other("the page has no area"))?;
        let mut page = document.start_page_with(PageSettings::new(size));
        let mut surface = page.surface();
        surface.draw_svg(&tree, size, SvgSettings::default());
        surface.finish();
        page.finish();
    }
    document.finish().map_err(|error| io::Error::other(format!("cannot make the PDF: {error:?}")))
}
