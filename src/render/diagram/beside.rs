//! What a variant shows beside the board: the pockets of crazyhouse, and the checks of three-check.
//!
//! They stand in the right margin, each from its player's edge. Their shapes are outlines, and need no definitions.

use std::fmt::Write;

use super::{Figure, Style, lettering};
use crate::chess::rules::{CHECKS_TO_WIN, Color, Variant};

/// The width of the column, and its distance from the board's corners, where a square is 100 wide.
const WIDTH: u32 = 44;
const PIECE_HEIGHT: f32 = 44.0;
const COUNT_HEIGHT: f32 = 26.0;

/// A piece or a cross, with the text below it.
struct Item {
    sign: char,
    /// What lies under the sign, in white.
    backing: char,
    ink: &'static str,
    count: String,
}

fn items(figure: &Figure, color: Color) -> Vec<Item> {
    let position = &figure.position;
    let check = |number: u8| {
        let ink = if number < position.checks[color as usize] { "#c22824" } else { "#ccc" };
        Item { sign: '✚', backing: '✚', ink, count: String::new() }
    };
    match position.variant {
        Variant::ThreeCheck => (0..CHECKS_TO_WIN).map(check).collect(),
        _ => Vec::from_iter(position.pockets.of(color).map(|(role, count)| Item {
            sign: role.of(color).figurine(),
            backing: role.of(Color::Black).figurine(),
            ink: "#000",
            count: if count > 1 { count.to_string() } else { String::new() },
        })),
    }
}

/// Where the margin is too narrow, the column lies over the board's edge.
pub(super) fn draw(figure: &Figure, style: &Style) -> String {
    let has_room = style.margin() * 100 / style.square() >= WIDTH;
    let x = if has_room { 800 + WIDTH / 2 } else { 800 - WIDTH / 2 } as f32;
    let mut svg = String::new();
    for color in Color::BOTH {
        let mut passed = WIDTH as f32;
        for item in items(figure, color) {
            let height = PIECE_HEIGHT + if item.count.is_empty() { 0.0 } else { COUNT_HEIGHT };
            let top = if color == figure.bottom { 800.0 - passed - height } else { passed };
            passed += height;
            let [mut backing, mut shape] = [String::new(), String::new()];
            lettering::outline(item.backing, x, top + 38.0, 48.0, &mut backing);
            lettering::outline(item.sign, x, top + 38.0, 48.0, &mut shape);
            lettering::outline_text(&item.count, x, top + height - 4.0, COUNT_HEIGHT, &mut shape);
            let _ = write!(svg, r##"<path d="{backing}" fill="#fff"/><path d="{shape}" fill="{}"/>"##, item.ink);
        }
    }
    svg
}
