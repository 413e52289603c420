//! The title, the contents and the games on their pages.

use std::io::{self, Write};

use krilla::Document;
use krilla::annotation::{Annotation, LinkAnnotation, Target};
use krilla::destination::XyzDestination;
use krilla::geom::{Point, Rect, Transform};
use krilla::metadata::Metadata;
use krilla::outline::{Outline, OutlineNode};
use krilla::page::PageSettings;
use krilla::surface::Surface;
use krilla::text::Font;

use super::flow::{Flow, Frame, Spot};
use super::fonts;
use super::galley::{Content, Galley, Row};
use super::typeset::{Setting, Typesetter};
use crate::render::diagram::stencil::{Stencils, draw_graph};
use crate::render::diagram::{Phrase, graph};
use crate::render::publish::{Design, Heading};

/// The width kept for the page numbers of the contents.
const NUMBERS: f32 = 34.0;

/// What goes on a page.
#[derive(Default)]
struct Sheet {
    rows: Vec<(Spot, Row)>,
    links: Vec<Annotation>,
}

struct Book<'a> {
    design: &'a Design,
    typesetter: Typesetter,
    sheets: Vec<Sheet>,
    missing_letter: Option<char>,
}

/// Gives a character that no font has. There must be an article.
pub(crate) fn write(
    articles: Vec<(Heading, Galley)>,
    design: &Design,
    out: &mut impl Write,
) -> io::Result<Option<char>> {
    let mut book = Book { design, typesetter: Typesetter::default(), sheets: Vec::new(), missing_letter: None };
    let (mut flow, mut outline) = (Flow::new(Frame::new(design, 1)), Outline::new());
    let (title, is_collection) = (design.title(articles.len()), articles.len() > 1);
    let metadata =
        Metadata::new().title(title.unwrap_or(&articles[0].0.players).into()).language(design.language.code.into());
    let entries = book.front(title, &articles, &mut flow);
    let frame = Frame::new(design, design.columns);
    flow.change(frame);
    for (index, (heading, body)) in articles.into_iter().enumerate() {
        let name = if is_collection { format!("{}. {}", index + 1, heading.players) } else { heading.players };
        let mut galley = book.set(&name, Setting::HEADING, frame.width);
        galley.rows.extend(body.rows);
        galley.missing_letter = galley.missing_letter.or(body.missing_letter);
        let start = book.pour(galley, &mut flow)[0];
        let destination = XyzDestination::new(start.page, Point::from_xy(start.x, start.y));
        outline.push_child(OutlineNode::new(name, destination.clone()));
        if let Some(&entry) = entries.get(index) {
            book.refer(entry, start.page, destination);
        }
    }
    book.number_pages();
    let mut document = Document::new();
    document.set_metadata(metadata);
    document.set_outline(outline);
    draw(book.sheets, design, &mut document)?;
    out.write_all(&document.finish().map_err(|error| io::Error::other(format!("cannot make the PDF: {error:?}")))?)?;
    Ok(book.missing_letter)
}

impl Book<'_> {
    fn set(&mut self, text: &str, setting: Setting, width: f32) -> Galley {
        let mut galley = Galley::default();
        self.typesetter.set(text, &[], setting, width, &mut galley);
        galley
    }

    fn pour(&mut self, galley: Galley, flow: &mut Flow) -> Vec<Spot> {
        let spots = flow.place(&galley.rows);
        self.put(galley, &spots);
        spots
    }

    fn put(&mut self, galley: Galley, spots: &[Spot]) {
        self.missing_letter = self.missing_letter.or(galley.missing_letter);
        for (&spot, row) in spots.iter().zip(galley.rows) {
            self.sheets.resize_with(self.sheets.len().max(spot.page + 1), Sheet::default);
            self.sheets[spot.page].rows.push((spot, row));
        }
    }

    /// Gives the place of each line of the contents.
    fn front(&mut self, title: Option<&str>, articles: &[(Heading, Galley)], flow: &mut Flow) -> Vec<Spot> {
        let width = Frame::new(self.design, 1).width;
        let contents = Phrase::Contents.of(self.design.language);
        let mut add = |text: &str, setting, width| {
            let galley = self.set(text, setting, width);
            self.pour(galley, flow).last().copied()
        };
        if let Some(title) = title {
            add(title, Setting { size: 21.0, is_centred: true, ..Setting::HEADING }, width);
        }
        if articles.len() == 1 {
            return Vec::new();
        }
        add(contents, Setting::HEADING, width);
        let entry = Setting { space_above: 2.0, ..Setting::TEXT };
        articles
            .iter()
            .zip(1..)
            .filter_map(|((heading, _), number)| add(&format!("{number}. {}", heading.entry()), entry, width - NUMBERS))
            .collect()
    }

    /// Completes a line of the contents with its game's page, and makes it a link.
    fn refer(&mut self, entry: Spot, page: usize, destination: XyzDestination) {
        let width = Frame::new(self.design, 1).width;
        let number = self.set(&(page + 1).to_string(), Setting { is_centred: true, ..Setting::TEXT }, NUMBERS);
        let link =
            |area| Annotation::new_link(LinkAnnotation::new(area, Target::Destination(destination.into())), None);
        self.sheets[entry.page].links.extend(Rect::from_xywh(entry.x, entry.y, width, number.rows[0].height).map(link));
        self.put(number, &[Spot { x: entry.x + width - NUMBERS, ..entry }]);
    }

    fn number_pages(&mut self) {
        let frame = Frame::new(self.design, 1);
        for page in 0..self.sheets.len() {
            let number = self.set(&(page + 1).to_string(), Setting { is_centred: true, ..Setting::SMALL }, frame.width);
            self.put(number, &[Spot { page, x: frame.left, y: frame.bottom + 18.0 }]);
        }
    }
}

fn draw(sheets: Vec<Sheet>, design: &Design, document: &mut Document) -> io::Result<()> {
    let fonts: Option<Vec<Font>> = fonts::files().into_iter().map(|file| Font::new(file.into(), 0)).collect();
    let [width, height] = design.paper.points().map(|points| points as f32);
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
        sheet.links.into_iter().for_each(|link| page.add_annotation(link));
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
        Content::Line { baseline, runs } => {
            surface.set_fill(None);
            surface.set_stroke(None);
            for run in runs.iter().filter(|run| !run.glyphs.is_empty()) {
                let start = Point::from_xy(spot.x + run.left, spot.y + baseline);
                surface.draw_glyphs(start, &run.glyphs, fonts[run.font].clone(), &run.text, run.size, false);
            }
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

fn scaled<T>(corner: Spot, scale: f32, surface: &mut Surface, draw: impl FnOnce(&mut Surface) -> T) -> T {
    surface.push_transform(&Transform::from_row(scale, 0.0, 0.0, scale, corner.x, corner.y));
    let drawn = draw(surface);
    surface.pop();
    drawn
}
