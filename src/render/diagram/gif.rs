//! An animation with one frame for each position, in one shared palette.

use std::io;

use foldhash::HashMap;
use resvg::tiny_skia::Pixmap;

use super::{Figure, Painter};

/// Frames from which the palette is chosen.
const SAMPLES: usize = 12;
/// The last position stays this many times as long as the others.
const LINGER: u16 = 4;

/// `delay` is in hundredths of a second. All figures must have the same caption.
pub(crate) fn animate(painter: &Painter, figures: &[Figure], delay: u16) -> io::Result<Vec<u8>> {
    let unusual = figures.iter().filter(|figure| figure.checked_king().is_some() || !figure.marks.is_empty());
    let samples = figures.iter().step_by(figures.len().div_ceil(SAMPLES).max(1)).chain(unusual.take(SAMPLES));
    let (mut counts, mut size) = (HashMap::default(), (0, 0));
    for figure in samples {
        let picture = painter.paint(figure)?;
        size = (picture.width() as u16, picture.height() as u16);
        pixels(&picture).chunk_by(|a, b| a == b).for_each(|run| *counts.entry(run[0]).or_default() += run.len());
    }
    let mut palette = Palette::new(counts);
    let colours: Vec<u8> = palette.colours.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
    let mut encoder = gif::Encoder::new(Vec::new(), size.0, size.1, &colours).map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    let mut shown: Option<Pixmap> = None;
    for (number, figure) in figures.iter().enumerate() {
        let picture = painter.paint(figure)?;
        let rows = || pixels(&picture).chunks(size.0.into());
        // Only the rows that differ from the last frame are written.
        let changed: Vec<bool> = match &shown {
            Some(shown) => rows().zip(pixels(shown).chunks(size.0.into())).map(|(new, old)| new != old).collect(),
            None => vec![true; size.1.into()],
        };
        let top = changed.iter().position(|&changed| changed).unwrap_or(0);
        let height = changed.iter().rposition(|&changed| changed).unwrap_or(0) + 1 - top;
        let frame = gif::Frame {
            delay: delay.saturating_mul(if number + 1 == figures.len() { LINGER } else { 1 }),
            top: top as u16,
            width: size.0,
            height: height as u16,
            buffer: rows().skip(top).take(height).flatten().map(|&pixel| palette.index(pixel)).collect(),
            ..gif::Frame::default()
        };
        encoder.write_frame(&frame).map_err(io::Error::other)?;
        shown = Some(picture);
    }
    encoder.into_inner().map_err(io::Error::other)
}

type Pixel = [u8; 4];

fn pixels(picture: &Pixmap) -> &[Pixel] {
    picture.data().as_chunks().0
}

fn distance(a: Pixel, b: Pixel) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

/// The commonest colours as they are, which keeps the squares flat; a general quantiser would shift them.
struct Palette {
    colours: Vec<Pixel>,
    nearest: HashMap<Pixel, u8>,
}

impl Palette {
    /// Colours closer than this to a commoner one are left to it.
    const ALIKE: u32 = 100;

    fn new(counts: HashMap<Pixel, usize>) -> Self {
        let mut ranked: Vec<(usize, Pixel)> = counts.into_iter().map(|(pixel, count)| (count, pixel)).collect();
        ranked.sort_unstable();
        let mut colours = Vec::new();
        for (_, pixel) in ranked.into_iter().rev() {
            if colours.len() < 256 && colours.iter().all(|&other| distance(pixel, other) > Self::ALIKE) {
                colours.push(pixel);
            }
        }
        Self { colours, nearest: HashMap::default() }
    }

    fn index(&mut self, pixel: Pixel) -> u8 {
        let search =
            || (0..self.colours.len()).min_by_key(|&index| distance(pixel, self.colours[index])).unwrap_or(0) as u8;
        *self.nearest.entry(pixel).or_insert_with(search)
    }
}
