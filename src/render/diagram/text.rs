//! Boards made of characters.

use super::{Figure, Style, words};
use crate::chess::rules::{Bitboard, Piece, Square};
use crate::support::text::printable;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Look {
    Ascii,
    Unicode,
    /// Coloured squares: in 24 bits, or from the palette of 256.
    Colored {
        true_color: bool,
    },
}

/// A board as text. Without colour, brackets stand for highlights and marks. Arrows are listed under the board.
pub(crate) fn board(figure: &Figure, style: &Style, look: Look) -> String {
    let last: Bitboard = figure.last_squares().filter(|_| style.highlights).into_iter().flatten().collect();

    let cell = |square: Square| {
        let piece = figure.position.piece_at(square);
        let has_ring = figure.marks.iter().any(|mark| !mark.is_arrow() && mark.from == square);
        let brackets = match (has_ring, last.has(square)) {
            (true, _) => "[]",
            (_, true) => "()",
            _ => "  ",
        };
        match look {
            Look::Ascii => bracketed(piece.map_or('.', Piece::letter), brackets),
            Look::Unicode => bracketed(piece.map_or('·', Piece::figurine), brackets),
            Look::Colored { true_color } => super::terminal::square(figure, style, square, true_color),
        }
    };
    let mut lines = grid(figure, style.coordinates, cell);
    if style.turn_marker {
        let turn = figure.position.turn;
        lines[if turn == figure.bottom { 7 } else { 0 }] += &format!("  {}", words::turn(figure));
    }
    lines.extend(words::beside(&figure.position));
    let arrows: Vec<String> =
        figure.marks.iter().filter(|mark| mark.is_arrow()).map(|mark| format!("{}-{}", mark.from, mark.to)).collect();
    lines.extend((!arrows.is_empty()).then(|| format!("Arrows: {}", arrows.join(", "))));
    lines.extend(figure.caption.as_deref().map(|caption| printable(caption).into()));
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

/// The small board of a diagnostic, without a last line end.
pub(crate) fn marked_board(position: &crate::chess::rules::Position, marks: Bitboard, color: bool) -> String {
    let cell = |square| {
        let symbol = position.piece_at(square).map_or('.', Piece::letter);
        let style = if color { anstyle::AnsiColor::Red.on_default().bold() } else { anstyle::Style::new() };
        if marks.has(square) { format!("{style}{}{style:#}", bracketed(symbol, "[]")) } else { bracketed(symbol, "  ") }
    };
    [grid(&Figure::new(*position), true, cell), words::beside(position)]
        .concat()
        .iter()
        .map(|line| line.trim_end())
        .collect::<Vec<_>>()
        .join("\n")
}

fn bracketed(symbol: char, pair: &str) -> String {
    format!("{}{symbol}{}", &pair[..1], &pair[1..])
}

/// Lines of cells that are three columns wide.
fn grid(view: &Figure, coordinates: bool, cell: impl Fn(Square) -> String) -> Vec<String> {
    let row = |row| {
        let label = coordinates.then(|| format!("{} ", view.square(0, row).rank()));
        label.into_iter().chain((0..8).map(|column| cell(view.square(column, row)))).collect()
    };
    let files = || (0..8).fold(String::from(" "), |line, column| format!("{line}  {}", view.square(column, 0).file()));
    (0..8).map(row).chain(coordinates.then(files)).collect()
}
