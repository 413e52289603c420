//! Squares in a terminal's colours.

use anstyle::{Ansi256Color, RgbColor};

use super::{Figure, Rgb, Style, Theme};
use crate::chess::rules::{Color, Piece, Square};

pub(super) fn square(figure: &Figure, style: &Style, square: Square, true_color: bool) -> String {
    let ground = if square.is_dark() { style.theme.dark } else { style.theme.light };
    // White pieces are solid, and need a ground darker than paper.
    let ground = ground.under(style.theme.dark, 45).under(Rgb([0; 3]), 8);
    let check = (style.highlights && figure.checked_king() == Some(square)).then_some(Theme::CHECK);
    let mark = figure.marks.iter().rfind(|mark| mark.from == square || mark.to == square).map(|mark| mark.ink.rgb());
    let moved =
        figure.last_squares().filter(|squares| style.highlights && squares.contains(&square)).map(|_| Theme::LAST_MOVE);
    colored(
        figure.position.piece_at(square),
        check.or(mark).or(moved).map_or(ground, |film| ground.under(film, 50)),
        true_color,
    )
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
