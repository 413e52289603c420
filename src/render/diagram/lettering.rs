//! Text in pictures, measured and outlined with the bundled DejaVu Sans.

use std::sync::LazyLock;

use ttf_parser::{Face, OutlineBuilder};

use crate::support::text::printable;

/// Viewers without DejaVu fall back on a face that is no wider.
pub(super) const FAMILY: &str = "DejaVu Sans,Verdana,sans-serif";
/// Units of the font in one em.
const EM: f32 = 2048.0;

static FACE: LazyLock<Option<Face>> = LazyLock::new(|| Face::parse(dejavu::sans::regular(), 0).ok());

/// The first character that the font lacks, and that PNG, GIF and PDF therefore show as a box.
pub(crate) fn missing_letter(text: &str) -> Option<char> {
    printable(text).chars().find(|&c| FACE.as_ref().is_none_or(|face| face.glyph_index(c).is_none()))
}

/// A character's width in ems.
fn advance(c: char) -> f32 {
    let units = FACE.as_ref().and_then(|face| face.glyph_hor_advance(face.glyph_index(c)?));
    units.map_or(1.0, |units| f32::from(units) / EM)
}

/// Breaks text into at most `most` lines of `width` ems, at spaces where it can. An ellipsis stands for the rest.
pub(super) fn wrap(text: &str, width: f32, most: usize) -> Vec<String> {
    let (text, mut lines) = (printable(text), Vec::new());
    let mut rest = text.trim();
    while !rest.is_empty() && lines.len() < most {
        let mut used = 0.0;
        let overflow = rest.char_indices().find(|&(at, c)| {
            used += advance(c);
            used > width && at > 0
        });
        let end = overflow.map_or(rest.len(), |(at, _)| rest[..at].rfind(' ').unwrap_or(at));
        let (line, later) = rest.split_at(end);
        rest = later.trim_start();
        lines.push(if lines.len() + 1 == most && !rest.is_empty() { format!("{line}…") } else { line.into() });
    }
    lines
}

/// Text as the content of an XML element or attribute.
pub(super) fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Appends the path of a character that is centred on `x` and stands on `y`. A board thus needs no font to be seen.
pub(super) fn outline(c: char, x: f32, y: f32, size: f32, path: &mut String) {
    let mut pen = Pen { path, x: x - advance(c) * size / 2.0, y, scale: size / EM };
    FACE.as_ref().and_then(|face| face.outline_glyph(face.glyph_index(c)?, &mut pen));
}

/// Appends the paths of some characters, which together are centred on `x`.
pub(super) fn outline_text(text: &str, x: f32, y: f32, size: f32, path: &mut String) {
    let mut left = x - text.chars().map(advance).sum::<f32>() * size / 2.0;
    for c in text.chars() {
        outline(c, left + advance(c) * size / 2.0, y, size, path);
        left += advance(c) * size;
    }
}

struct Pen<'a> {
    path: &'a mut String,
    x: f32,
    y: f32,
    scale: f32,
}

impl Pen<'_> {
    fn draw(&mut self, command: char, points: &[(f32, f32)]) {
        let place = |&(x, y): &(f32, f32)| format!("{:.1} {:.1}", self.x + x * self.scale, self.y - y * self.scale);
        let points: Vec<String> = points.iter().map(place).collect();
        self.path.push(command);
        self.path.push_str(&points.join(" "));
    }
}

impl OutlineBuilder for Pen<'_> {
    fn move_to(&mut self, x: f32, y: f32) {
        self.draw('M', &[(x, y)]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.draw('L', &[(x, y)]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.draw('Q', &[(x1, y1), (x, y)]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.draw('C', &[(x1, y1), (x2, y2), (x, y)]);
    }

    fn close(&mut self) {
        self.draw('z', &[]);
    }
}
