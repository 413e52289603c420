//! Boards for a long PDF. The ground and each piece are stored in it once, and used again.

use std::io;

use krilla::geom::{Size, Transform};
use krilla::graphic::Graphic;
use krilla::surface::Surface;
use krilla_svg::{SurfaceExt, SvgSettings};
use resvg::usvg::Tree;

use super::graph::{self, Graph};
use super::raster::parse;
use super::svg::document;
use super::{Figure, Svg, pieces};
use crate::chess::rules::Piece;

pub(crate) struct Stencils<'a> {
    svg: &'a Svg,
    grounds: [Option<Graphic>; 2],
    pieces: [Option<Graphic>; 12],
}

impl<'a> Stencils<'a> {
    pub fn new(svg: &'a Svg) -> Self {
        Self { svg, grounds: Default::default(), pieces: Default::default() }
    }

    /// Draws a figure with its upper left corner at the origin, and as wide as the style says.
    pub fn draw(&mut self, figure: &Figure, surface: &mut Surface) -> io::Result<()> {
        let svg = self.svg;
        let layer = |definitions: &str, layer: &str| {
            parse(&document(svg.style.size, svg.style.size, &[definitions, &svg.placed(layer)].concat()))
        };
        stamp(&mut self.grounds[figure.bottom as usize], || layer("", svg.ground(figure.bottom)), surface)?;
        let draw_own = |own: String, surface: &mut Surface| {
            if own.is_empty() { Ok(()) } else { layer("", &own).map(|tree| paint(&tree, surface)) }
        };
        draw_own(svg.highlights(figure), surface)?;
        for piece in Piece::all() {
            let drawing = || {
                layer(
                    &svg.definitions([piece].into_iter()),
                    &format!(r##"<use xlink:href="#{}"/>"##, pieces::id(piece)),
                )
            };
            for (column, row) in
                figure.position.pieces(piece.color, piece.role).into_iter().map(|square| figure.cell(square))
            {
                let [x, y] = [column, row].map(|steps| (u32::from(steps) * svg.style.square()) as f32);
                surface.push_transform(&Transform::from_translate(x, y));
                let stamped = stamp(&mut self.pieces[piece.index()], drawing, surface);
                surface.pop();
                stamped?;
            }
        }
        draw_own(svg.marks(figure), surface)
    }
}

/// Draws a graph with its upper left corner at the origin, a point for each of its units.
pub(crate) fn draw_graph(graph: &Graph, surface: &mut Surface) -> io::Result<()> {
    let [width, height] = graph::SIZE;
    parse(&document(width, height, &graph.svg())).map(|tree| paint(&tree, surface))
}

fn paint(tree: &Tree, surface: &mut Surface) {
    if let Some(size) = Size::from_wh(tree.size().width(), tree.size().height()) {
        surface.draw_svg(tree, size, SvgSettings::default());
    }
}

fn stamp(
    stencil: &mut Option<Graphic>,
    drawing: impl Fn() -> io::Result<Tree>,
    surface: &mut Surface,
) -> io::Result<()> {
    if stencil.is_none() {
        let (tree, mut builder) = (drawing()?, surface.stream_builder());
        paint(&tree, &mut builder.surface());
        *stencil = Some(Graphic::new(builder.finish(), false));
    }
    stencil.iter().for_each(|graphic| surface.draw_graphic(graphic.clone()));
    Ok(())
}
