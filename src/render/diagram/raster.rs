//! Pixels. The ground and the twelve pieces are rendered once, and each picture is put together from them.

use std::io;
use std::sync::{Arc, LazyLock, OnceLock};

use resvg::tiny_skia::{Color as Paint, Pixmap, Transform};
use resvg::usvg::{self, fontdb};

use super::svg::document;
use super::{Figure, Svg, pieces};
use crate::chess::rules::Piece;

/// Parses a drawing of ours. Only the bundled font is known, so every machine gives the same result.
pub(super) fn parse(svg: &str) -> io::Result<usvg::Tree> {
    static OPTIONS: LazyLock<usvg::Options> = LazyLock::new(|| {
        let mut fonts = fontdb::Database::new();
        fonts.load_font_source(fontdb::Source::Binary(Arc::new(dejavu::sans::regular())));
        usvg::Options { fontdb: Arc::new(fonts), font_family: "DejaVu Sans".into(), ..Default::default() }
    });
    usvg::Tree::from_str(svg, &OPTIONS).map_err(io::Error::other)
}

fn canvas(width: u32, height: u32) -> io::Result<Pixmap> {
    Pixmap::new(width, height).ok_or_else(|| io::Error::other("the picture has no area"))
}

fn render(body: &str, onto: &mut Pixmap) -> io::Result<()> {
    resvg::render(&parse(&document(onto.width(), onto.height(), body))?, Transform::identity(), &mut onto.as_mut());
    Ok(())
}

fn cached(cell: &OnceLock<Pixmap>, make: impl FnOnce() -> io::Result<Pixmap>) -> io::Result<&Pixmap> {
    match cell.get() {
        Some(pixmap) => Ok(pixmap),
        None => make().map(|made| cell.get_or_init(|| made)),
    }
}

pub(crate) struct Painter {
    svg: Arc<Svg>,
    grounds: [OnceLock<Pixmap>; 2],
    sprites: [OnceLock<Pixmap>; 12],
}

impl Painter {
    pub fn new(svg: Arc<Svg>) -> Self {
        Self { svg, grounds: Default::default(), sprites: Default::default() }
    }

    pub fn png(&self, figure: &Figure) -> io::Result<Vec<u8>> {
        let (picture, mut file) = (self.paint(figure)?, Vec::new());
        let mut encoder = png::Encoder::new(&mut file, picture.width(), picture.height());
        let is_clear = self.svg.style.clear_margin;
        encoder.set_color(if is_clear { png::ColorType::Rgba } else { png::ColorType::Rgb });
        encoder.set_compression(png::Compression::Fast);
        encoder.set_filter(png::Filter::Up);

        let mut writer = encoder.write_header()?;
        writer.write_image_data(&if is_clear { picture.take_demultiplied() } else { without_alpha(&picture) })?;
        writer.finish()?;
        Ok(file)
    }

    /// An opaque picture, but for a clear margin.
    pub(super) fn paint(&self, figure: &Figure) -> io::Result<Pixmap> {
        let (svg, (caption, height)) = (&*self.svg, self.svg.caption(figure));
        let layer =
            |layer: &str, onto: &mut Pixmap| if layer.is_empty() { Ok(()) } else { render(&svg.placed(layer), onto) };
        let ground = cached(&self.grounds[figure.bottom as usize], || {
            let mut ground = canvas(svg.style.size, svg.style.size)?;
            ground.fill(if svg.style.clear_margin { Paint::TRANSPARENT } else { Paint::WHITE });
            layer(svg.ground(figure.bottom), &mut ground).map(|()| ground)
        })?;
        let mut picture = canvas(svg.style.size, height)?;
        let (board, below) = picture.data_mut().split_at_mut(ground.data().len());
        board.copy_from_slice(ground.data());
        below.fill(if svg.style.clear_margin { 0 } else { 0xFF });
        layer(&svg.highlights(figure), &mut picture)?;
        for piece in Piece::all() {
            for square in figure.position.pieces(piece.color, piece.role) {
                let (column, row) = figure.cell(square);
                let [x, y] = [column, row].map(|steps| svg.style.margin() + u32::from(steps) * svg.style.square());
                stamp(self.sprite(piece)?, x as usize, y as usize, &mut picture);
            }
        }
        layer(&(svg.marks(figure) + &caption), &mut picture).map(|()| picture)
    }

    fn sprite(&self, piece: Piece) -> io::Result<&Pixmap> {
        cached(&self.sprites[piece.index()], || {
            let (side, definition) = (self.svg.style.square(), self.svg.definitions([piece].into_iter()));
            let (mut sprite, scale) = (canvas(side, side)?, side as f32 / 100.0);
            let body =
                format!(r##"{definition}<use xlink:href="#{}" transform="scale({scale})"/>"##, pieces::id(piece));
            render(&body, &mut sprite).map(|()| sprite)
        })
    }
}

fn without_alpha(picture: &Pixmap) -> Vec<u8> {
    let mut rgb = vec![[0; 3]; picture.pixels().len()];
    for (rgb, &[red, green, blue, _]) in rgb.iter_mut().zip(picture.data().as_chunks().0) {
        *rgb = [red, green, blue];
    }
    rgb.into_flattened()
}

/// Lays a sprite, whose colours are premultiplied, on whole pixels. This is several times as fast as a general blit.
fn stamp(sprite: &Pixmap, x: usize, y: usize, onto: &mut Pixmap) {
    let (side, width) = (sprite.width() as usize, onto.width() as usize);
    let rows = onto.data_mut().as_chunks_mut::<4>().0.chunks_exact_mut(width).skip(y);
    for (row, source) in rows.zip(sprite.data().as_chunks::<4>().0.chunks_exact(side)) {
        for (below, above) in row[x..].iter_mut().zip(source).filter(|(_, above)| above[3] != 0) {
            let shown = |channel: u8| ((u16::from(channel) * u16::from(!above[3]) + 127) / 255) as u8;
            *below = std::array::from_fn(|channel| above[channel].saturating_add(shown(below[channel])));
        }
    }
}
