//! The drawing, in layers: ground, highlights, pieces, marks and caption. Within them a square is 100 units wide.

use std::fmt::Write;

use super::lettering::{self, FAMILY, escaped};
use super::{Figure, Mark, Rgb, Style, Theme, beside, pieces, words};
use crate::chess::rules::{Bitboard, Color, Piece, Position, Square};

const NAMESPACES: &str = r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;
const CAPTION_SIZE: f32 = 35.0;
const CAPTION_LEADING: u32 = 46;
const CAPTION_LINES: usize = 12;

/// Draws figures in one style.
pub(crate) struct Svg {
    pub style: Style,
    /// The empty board, by the side at the bottom.
    grounds: [String; 2],
    definitions: Vec<String>,
}

impl Svg {
    pub fn new(style: Style) -> Self {
        let grounds = Color::BOTH.map(|bottom| ground(&style, &Figure { bottom, ..Figure::new(Position::EMPTY) }));
        let definitions = Piece::all().map(|piece| style.pieces.definition(piece, style.theme.hatched)).collect();
        Self { style, grounds, definitions }
    }

    /// A whole file.
    pub fn draw(&self, figure: &Figure) -> String {
        let (position, (caption, height)) = (&figure.position, self.caption(figure));
        let present = Piece::all().filter(|piece| position.pieces(piece.color, piece.role).any());
        let title = escaped(figure.caption.as_deref().unwrap_or("Chess diagram"));
        let description = words::describe(figure).replace('\n', " ");
        let body = format!(
            "<title>{title}</title>\n<desc>{}</desc>\n{}\n{}\n{}",
            description.trim_end(),
            self.definitions(present),
            if self.style.clear_margin { String::new() } else { background(self.style.size, height) },
            self.placed(&(self.board(figure) + &caption)),
        );
        document(self.style.size, height, &body)
    }

    pub(super) fn definitions(&self, pieces: impl Iterator<Item = Piece>) -> String {
        let elements = pieces.map(|piece| self.definitions[piece.index()].as_str());
        ["<defs>"].into_iter().chain(elements).chain(["</defs>"]).collect()
    }

    /// Layers moved and scaled to where the board is in the picture.
    pub(super) fn placed(&self, layers: &str) -> String {
        let (margin, scale) = (self.style.margin(), self.style.square() as f32 / 100.0);
        format!("<g transform=\"translate({margin} {margin}) scale({scale})\">\n{layers}\n</g>")
    }

    /// All layers but the caption. The pieces' definitions must stand elsewhere in the document.
    pub(super) fn board(&self, figure: &Figure) -> String {
        self.board_on(self.ground(figure.bottom), figure)
    }

    pub(super) fn board_on(&self, ground: &str, figure: &Figure) -> String {
        let mut svg = [ground, &self.highlights(figure), "\n"].concat();
        for square in figure.position.occupied() {
            let ((x, y), piece) = (corner(figure, square), figure.position.piece_at(square));
            let _ = write!(svg, r##"<use xlink:href="#{}" x="{x}" y="{y}"/>"##, piece.map_or("", pieces::id));
        }
        svg + &self.marks(figure)
    }

    pub(super) fn ground(&self, bottom: Color) -> &str {
        &self.grounds[bottom as usize]
    }

    /// What lies under the pieces.
    pub(super) fn highlights(&self, figure: &Figure) -> String {
        let squares = figure.last_squares().into_iter().flatten().map(|square| self.last_move(corner(figure, square)));
        let king = figure.checked_king().map(|king| self.check(corner(figure, king)));
        squares.chain(king).filter(|_| self.style.highlights).collect()
    }

    pub(super) fn last_move(&self, (x, y): (u32, u32)) -> String {
        match self.style.theme.hatched {
            true => {
                format!(r##"<path d="M{} {}h94v94h-94z" fill="none" stroke="#000" stroke-width="3"/>"##, x + 3, y + 3)
            }
            false => format!(r#"<path d="M{x} {y}h100v100h-100z" fill="{}" fill-opacity=".5"/>"#, Theme::LAST_MOVE),
        }
    }

    /// A glow of rings, since a gradient needs a definition and prints badly.
    pub(super) fn check(&self, (x, y): (u32, u32)) -> String {
        let (fill, opacity) = if self.style.theme.hatched { (Rgb([0x60; 3]), 0.1) } else { (Theme::CHECK, 0.17) };
        let rings: String =
            (0..12).map(|ring| format!(r#"<circle cx="{}" cy="{}" r="{}"/>"#, x + 50, y + 50, 50 - 2 * ring)).collect();
        format!(r#"<g fill="{fill}" fill-opacity="{opacity}">{rings}</g>"#)
    }

    /// What lies over the pieces, what stands beside the board, and the sign of the side to move.
    pub(super) fn marks(&self, figure: &Figure) -> String {
        let mut svg: String = figure.marks.iter().map(|mark| draw_mark(figure, *mark, &self.style.theme)).collect();
        svg += &beside::draw(figure, &self.style);
        if self.style.turn_marker {
            let turn = figure.position.turn;
            let triangle = if turn == figure.bottom { "M816 794h34l-17-34z" } else { "M816 6h34l-17 34z" };
            let fill = turn.pick("#fff", "#000");
            let _ = write!(
                svg,
                r##"<path d="{triangle}" fill="{fill}" stroke="#000" stroke-width="3" stroke-linejoin="round"/>"##
            );
        }
        svg
    }

    /// The caption's layer, and the height in pixels of a picture that has it.
    pub(super) fn caption(&self, figure: &Figure) -> (String, u32) {
        let (svg, lines) = self.caption_within(figure.caption.as_deref().unwrap_or_default(), CAPTION_LINES);
        let units = if lines == 0 { 0 } else { lines * CAPTION_LEADING + 20 };
        (svg, self.style.size + units * self.style.square() / 100)
    }

    pub(super) fn caption_within(&self, text: &str, most_lines: usize) -> (String, u32) {
        let top = 800 + self.style.margin() * 100 / self.style.square();
        let lines = lettering::wrap(text, 770.0 / CAPTION_SIZE, most_lines);
        let line = |(line, number): (&String, u32)| {
            text_line(line, 400, top + number * CAPTION_LEADING - 4, CAPTION_SIZE, "middle")
        };
        (lines.iter().zip(1..).map(line).collect(), lines.len() as u32)
    }
}

pub(super) fn document(width: u32, height: u32, body: &str) -> String {
    format!(
        "<svg {NAMESPACES} width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" role=\"img\">\n{body}\n</svg>\n"
    )
}

fn background(width: u32, height: u32) -> String {
    format!(r##"<rect width="{width}" height="{height}" fill="#fff"/>"##)
}

pub(super) fn text_line(text: &str, x: u32, y: u32, size: f32, anchor: &str) -> String {
    let font = format!(r##"font-family="{FAMILY}" font-size="{size}" text-anchor="{anchor}" fill="#111""##);
    format!(r#"<text x="{x}" y="{y}" {font}>{}</text>"#, escaped(text))
}

fn corner(figure: &Figure, square: Square) -> (u32, u32) {
    let (column, row) = figure.cell(square);
    (u32::from(column) * 100, u32::from(row) * 100)
}

/// The squares, the frame and the coordinates.
fn ground(style: &Style, view: &Figure) -> String {
    let Theme { light, dark, hatched, .. } = style.theme;
    let mut svg = format!(r#"<rect width="800" height="800" fill="{light}"/>"#);
    let corners = Bitboard::DARK.into_iter().map(|square| corner(view, square));
    if hatched {
        // Lines of our own, since many programs turn an SVG pattern into a blurred bitmap.
        let line = |(x, y): (u32, u32), sum: u32| {
            let (near, far) = (sum.saturating_sub(100), sum.min(100));
            format!("M{} {}l{length}-{length}", x + near, y + far, length = far - near)
        };
        let lines: String = corners.flat_map(|at| (1..16).map(move |step| line(at, step * 25 / 2))).collect();
        svg += &format!(r##"<path d="{lines}" fill="none" stroke="#000" stroke-width="1.8"/>"##);
        svg += r##"<path d="M0 0h800v800H0z" fill="none" stroke="#000" stroke-width="4"/>"##;
    } else {
        let squares: String = corners.map(|(x, y)| format!("M{x} {y}h100v100h-100z")).collect();
        svg += &format!(r#"<path d="{squares}" fill="{dark}"/>"#);
    }
    if style.coordinates && style.inner_coordinates {
        svg += &inner_coordinates(&style.theme, view);
    } else if style.coordinates {
        let mut path = String::new();
        for step in 0..8 {
            let (square, middle) = (view.square(step, step), f32::from(step) * 100.0 + 50.0);
            lettering::outline(square.file().char(), middle, 832.0, 29.0, &mut path);
            lettering::outline(square.rank().char(), -22.0, middle + 10.5, 29.0, &mut path);
        }
        svg += &format!(r##"<path d="{path}" fill="#333"/>"##);
    }
    svg
}

/// Each in the colour of the other squares.
fn inner_coordinates(theme: &Theme, view: &Figure) -> String {
    let mut paths = [String::new(), String::new()];
    for step in 0..8 {
        let (lowest, leftmost, start) = (view.square(step, 7), view.square(0, step), f32::from(step) * 100.0);
        lettering::outline(lowest.file().char(), start + 92.5, 795.0, 21.0, &mut paths[usize::from(lowest.is_dark())]);
        lettering::outline(
            leftmost.rank().char(),
            9.0,
            start + 20.0,
            22.0,
            &mut paths[usize::from(leftmost.is_dark())],
        );
    }
    if theme.hatched {
        let path = paths.concat();
        return format!(r##"<path d="{path}" stroke="#fff" stroke-width="6"/><path d="{path}"/>"##);
    }
    let layer = |(path, ink): (&String, Rgb)| format!(r#"<path d="{path}" fill="{ink}" stroke="{ink}"/>"#);
    paths.iter().zip([theme.dark, theme.light]).map(layer).collect()
}

fn draw_mark(figure: &Figure, mark: Mark, theme: &Theme) -> String {
    let ink = if theme.hatched { Rgb([0x30; 3]) } else { mark.ink.rgb() };
    let [(x, y), (to_x, to_y)] =
        [mark.from, mark.to].map(|square| corner(figure, square)).map(|(x, y)| (x as f32 + 50.0, y as f32 + 50.0));
    if !mark.is_arrow() {
        return format!(
            r#"<circle cx="{x}" cy="{y}" r="45" fill="none" stroke="{ink}" stroke-width="8" stroke-opacity=".85"/>"#
        );
    }
    let (tip, angle) = ((to_x - x).hypot(to_y - y) - 8.0, (to_y - y).atan2(to_x - x).to_degrees());
    let neck = tip - 40.0;
    let shape = format!("M24-8H{neck:.1}V-24L{tip:.1} 0 {neck:.1} 24V8H24z");
    // Without colours, only a white edge tells which way each of two arrows goes where they cross.
    let finish = if theme.hatched {
        r##"stroke="#fff" stroke-width="4" stroke-linejoin="round""##
    } else {
        r#"fill-opacity=".8""#
    };
    format!(r#"<path d="{shape}" transform="translate({x} {y}) rotate({angle:.2})" fill="{ink}" {finish}/>"#)
}
