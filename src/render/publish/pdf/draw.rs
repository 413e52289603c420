//! Draws the pages of a book.

use std::io::{self, Write};

use krilla::Document;
use krilla::annotation::{Annotation, LinkAnnotation, Target};
use krilla::color::luma;
use krilla::destination::XyzDestination;
use krilla::geom::{PathBuilder, Point, Rect, Transform};
use krilla::metadata::Metadata;
use krilla::outline::{Outline, OutlineNode};
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineJoin, Stroke};
use krilla::surface::Surface;
use krilla::text::Font;

use super::book::{Book, Link, Sheet};
use super::flow::Spot;
use super::fonts;
use super::galley::{Content, Galley, Line, Row};
use crate::render::diagram::graph;
use crate::render::diagram::stencil::{Stencils, draw_graph};
use crate::render::publish::{Design, Publication};

/// Gives a character that no font has.
pub(crate) fn write(
    publication: Publication<Galley>,
    design: &Design,
    out: &mut impl Write,
) -> io::Result<Option<char>> {
    let mut document = Document::new();
    document.set_metadata(Metadata::new().title(publication.name().into()).language(design.language.code.into()));
    let book = Book::new(publication, design);
    let mut outline = Outline::new();
    for (name, start) in book.bookmarks {
        outline.push_child(OutlineNode::new(name, destination(start)));
    }
    document.set_outline(outline);
    draw(book.sheets, book.size, design, &mut document)?;
    out.write_all(&document.finish().map_err(|error| io::Error::other(format!("cannot make the PDF: {error:?}")))?)?;
    Ok(book.missing_letter)
}

fn destination(spot: Spot) -> XyzDestination {
    XyzDestination::new(spot.page, Point::from_xy(spot.x, spot.y))
}

fn annotation(Link { corner, size: [width, height], target }: Link) -> Option<Annotation> {
    let area = Rect::from_xywh(corner.x, corner.y, width, height)?;
    Some(Annotation::new_link(LinkAnnotation::new(area, Target::Destination(destination(target).into())), None))
}

fn draw(sheets: Vec<Sheet>, [width, height]: [f32; 2], design: &Design, document: &mut Document) -> io::Result<()> {
    let fonts: Option<Vec<Font>> = fonts::files().into_iter().map(|file| Font::new(file.into(), 0)).collect();
    let (fonts, settings) =
        fonts.zip(PageSettings::from_wh(width, height)).ok_or_else(|| io::Error::other("cannot make the PDF"))?;
    let mut stencils = Stencils::new(&design.svg);
    for sheet in sheets {
        let mut page = document.start_page_with(settings.clone());
        let mut surface = page.surface();
        for (spot, row) in &sheet.rows {
            draw_row(*spot, row, &fonts, &mut stencils, design, &mut surface)?;
        }
        surface.finish();
        sheet.links.into_iter().filter_map(annotation).for_each(|link| page.add_annotation(link));
    }
    Ok(())
}

fn draw_row(
    spot: Spot,
    row: &Row,
    fonts: &[Font],
    stencils: &mut Stencils,
    design: &Design,
    surface: &mut Surface,
) -> io::Result<()> {
    match &row.content {
        Content::Line(line) => {
            draw_line(spot, line, fonts, surface);
            Ok(())
        }
        Content::Board { left, figure } => {
            let corner = Spot { x: spot.x + left, ..spot };
            scaled(corner, row.height / design.svg.style.size as f32, surface, |surface| stencils.draw(figure, surface))
        }
        Content::Graph(graph) => {
            scaled(spot, row.height / graph::SIZE[1] as f32, surface, |surface| draw_graph(graph, surface))
        }
    }
}

fn draw_line(spot: Spot, line: &Line, fonts: &[Font], surface: &mut Surface) {
    let fill = |grey| Some(Fill { paint: luma::Color::new(grey).into(), ..Fill::default() });
    surface.set_stroke(None);
    for band in &line.bands {
        let mut path = PathBuilder::new();
        Rect::from_xywh(spot.x + band.left, spot.y + band.top, band.width, band.height)
            .into_iter()
            .for_each(|it| path.push_rect(it));
        surface.set_fill(fill(band.grey));
        path.finish().iter().for_each(|path| surface.draw_path(path));
    }
    surface.set_fill(fill(0));
    for run in line.runs.iter().filter(|run| !run.glyphs.is_empty()) {
        let stroke = Stroke { width: run.stroke, line_join: LineJoin::Round, ..Stroke::default() };
        surface.set_stroke((run.stroke > 0.0).then_some(stroke));
        let start = Point::from_xy(spot.x + run.left, spot.y + line.baseline);
        surface.draw_glyphs(start, &run.glyphs, fonts[run.font].clone(), &run.text, run.size, false);
    }
}

fn scaled<T>(corner: Spot, scale: f32, surface: &mut Surface, draw: impl FnOnce(&mut Surface) -> T) -> T {
    surface.push_transform(&Transform::from_row(scale, 0.0, 0.0, scale, corner.x, corner.y));
    let drawn = draw(surface);
    surface.pop();
    drawn
}
