//! Boards made of characters.

use anstyle::{Ansi256Color, AnsiColor, RgbColor};

use super::{Figure, Rgb, Style, Theme, words};
use crate::rules::{Bitboard, Color, Piece, Position, Square};
use crate::text::printable;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Look {
    Ascii,
    Unicode,
    /// Coloured squares: in 24 bits, or from the palette of 256.
    Colored {
        true_color: bool,
    },
}

/// Without colour, brackets stand for highlights and marks. Arrows are listed under the board.
pub(crate) fn board(figure: &Figure, style: &Style, look: Look) -> String {
    let last: Bitboard = figure.last_squares().filter(|_| style.highlights).into_iter().flatten().collect();
    let check = figure.checked_king().filter(|_| style.highlights);
    let cell = |square: Square| {
        let piece = figure.position.piece_at(square);
        let mark = figure.marks.iter().rfind(|mark| mark.from == square || mark.to == square);
        let Look::Colored { true_color } = look else {
            let ring = figure.marks.iter().any(|mark| !mark.is_arrow() && mark.from == square);
            let symbol = if look == Look::Ascii {
                piece.map_or('.', Piece::letter)
            } else {
                piece.map_or('·', Piece::figurine)
            };
            return bracketed(
                symbol,
                if ring {
                    "[]"
                } else if last.has(square) {
                    "()"
                } else {
                    "  "
                },
            );
        };
        let ground = if square.is_dark() { style.theme.dark } else { style.theme.light };
        // White pieces are solid, and need a ground darker than paper.
        let ground = ground.under(style.theme.dark, 45).under(Rgb([0; 3]), 8);
        let film = [check.filter(|&king| king == square).map(|_| Theme::CHECK), mark.map(|mark| mark.ink.rgb())];
        let film = film.into_iter().flatten().next().or(last.has(square).then_some(Theme::LAST_MOVE));
        colored(piece, film.map_or(ground, |film| ground.under(film, 50)), true_color)
    };
    let mut lines = grid(figure, style.coordinates, cell);
    if style.turn_marker {
        let turn = figure.position.turn;
        lines[if turn == figure.bottom { 7 } else { 0 }] += &format!("  {}", words::turn(figure));
    }
    let arrows: Vec<String> =
        figure.marks.iter().filter(|mark| mark.is_arrow()).map(|mark| format!("{}-{}", mark.from, mark.to)).collect();
    lines.extend((!arrows.is_empty()).then(|| format!("Arrows: {}", arrows.join(", "))));
    lines.extend(figure.caption.as_deref().map(|caption| printable(caption).into()));
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

/// The small board of a diagnostic, without a last line end.
pub(crate) fn marked_board(position: &Position, marks: Bitboard, color: bool) -> String {
    let cell = |square| {
        let symbol = position.piece_at(square).map_or('.', Piece::letter);
        let style = if color { AnsiColor::Red.on_default().bold() } else { anstyle::Style::new() };
        if marks.has(square) { format!("{style}{}{style:#}", bracketed(symbol, "[]")) } else { bracketed(symbol, "  ") }
    };
    grid(&Figure::new(*position), true, cell).iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

fn bracketed(symbol: char, pair: &str) -> String {
    format!("{}{symbol}{}", &pair[..1], &pair[1..])
}

fn colored(piece: Option<Piece>, Rgb([red, green, blue]): Rgb, true_color: bool) -> String {
    let level = |channel: u8| channel.saturating_sub(35) / 40;
    let ground = match true_color {
        true => anstyle::Color::Rgb(RgbColor(red, green, blue)),
        false => Ansi256Color(16 + 36 * level(red) + 6 * level(green) + level(blue)).into(),
    };
    let style = Ansi256Color(piece.map_or(16, |piece| piece.color.pick(231, 16))).on(ground);
    format!("{style} {} {style:#}", piece.map_or(' ', |piece| piece.role.of(Color::Black).figurine()))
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
