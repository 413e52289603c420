//! Writes a row of a table of games as PGN.

use std::borrow::Cow;

use super::dates;
use super::game_cell::{cleaned, is_move};
use super::layout::{Form, Layout, names_of_players};
use super::record::Written;
use crate::chess::game::write_list;
use crate::chess::pgn::{Key, Outcome, tag, write};

/// A row with neither moves nor players, such as one of totals, is no game, and nothing is written for it.
pub(super) fn write(layout: &Layout, row: &[impl AsRef<str>], out: &mut String) -> Written {
    let game = cleaned(row[layout.game].as_ref());
    let players = names_of_players(layout.players, row);
    if game.is_empty() && players == [""; 2] {
        return Written::NoGame;
    }
    let result = layout.result.as_ref().and_then(|result| result.read(row, players));
    let columns = if layout.is_of_chess_com && game.starts_with('[') { &[][..] } else { &layout.tags };
    let tags = columns.iter().map(|tag| (tag.key, tag.name.as_str(), value(tag.source.cell(row), tag.form, result)));
    write_game(&game, tags, out);
    Written::Text
}

#[inline]
fn value(cell: &str, form: Form, result: Option<Outcome>) -> Cow<'_, str> {
    match form {
        Form::Text => cell.into(),
        Form::Rating => rating(cell),
        Form::Date(order) => dates::read(cell, order).map_or(cell.into(), |date| date.standard().into()),
        // A forfeit keeps the sign that tells it from a game.
        Form::Result { .. } if Outcome::from_tag(cell.as_bytes()).is_some() => cell.into(),
        Form::Result { is_own } => result.map(Outcome::text).unwrap_or(if is_own { cell } else { "" }).into(),
    }
}

/// A rating without the decimals or the separator of thousands that a spreadsheet has given it.
fn rating(cell: &str) -> Cow<'_, str> {
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let parts = || cell.split([',', '.', ' ', '\'', '’', '\u{A0}', '\u{202F}']);
    if is_digits(cell) || !parts().all(is_digits) {
        return cell.into();
    }
    match parts().collect::<Vec<_>>()[..] {
        [thousands, rest, ..] if thousands.len() == 1 && rest.len() == 3 => [thousands, rest].concat().into(),
        [whole, _] if whole.len() > 2 => whole.into(),
        _ => cell.into(),
    }
}

/// Where the lines that hold only tags end.
fn tags_end(game: &str) -> usize {
    let is_tag = |line: &&str| line.starts_with('[') && line.ends_with('\n') && line.trim_end().ends_with(']');
    if game.starts_with('[') { game.split_inclusive('\n').take_while(is_tag).map(str::len).sum() } else { 0 }
}

/// Writes a game with further tags. Its own tags win, and a game that has any names its own start.
pub(super) fn write_game<'a>(game: &str, tags: impl Iterator<Item = (Key, &'a str, Cow<'a, str>)>, out: &mut String) {
    let own: Vec<_> = tag::names(game.as_bytes()).collect();
    let start = out.len();
    let (own_text, movetext) = game.split_at(tags_end(game));
    let mut fen = Cow::Borrowed("");
    let mut result = Outcome::Unknown;
    out.push_str(own_text);
    for (key, name, value) in tags {
        if value.is_empty() || own.iter().any(|own| key == Key::Fen || own.eq_ignore_ascii_case(name.as_bytes())) {
            continue;
        }
        write::tag(name, &value, out);
        match key {
            Key::Fen => fen = value,
            Key::Result => result = Outcome::from_tag(value.as_bytes()).unwrap_or(result),
            _ => {}
        }
    }
    let movetext = movetext.trim_start();
    let last_word = movetext.split_ascii_whitespace().next_back();
    let marker = last_word.and_then(|word| Outcome::from_tag(word.as_bytes()).filter(|_| !word.starts_with("0-0")));
    if out.len() == start && own.is_empty() {
        // Without a tag, text that is no movetext would pass for a title.
        write::tag("Result", marker.unwrap_or(result).text(), out);
    }
    if own.is_empty() && !movetext.starts_with("1.") && movetext.split_ascii_whitespace().all(is_move) {
        return write_list(movetext, &fen, result, out);
    }
    out.extend([if movetext.starts_with('[') { "" } else { "\n" }, movetext]);
    if marker.is_none() && own.is_empty() {
        out.extend(["\n", result.marker().text()]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_games_own_tag_wins_after_a_value_with_brackets() {
        let (game, mut text) = ("[Event \"Open [A] [B]\"]\n[White \"Xu\"]\n\n1. e4 *", String::new());
        write_game(game, [(Key::White, "White", "Li".into())].into_iter(), &mut text);
        assert_eq!(text, game);
    }

    #[test]
    fn a_rating_loses_its_decimals_and_its_separator_of_thousands() {
        for cell in ["1850", "1,850", "1.850", "1 850", "1'850", "1850.0", "1850,00", "1,850.00"] {
            assert_eq!(rating(cell), "1850", "{cell}");
        }
        for cell in ["1500?", "-", "1.5", "unrated"] {
            assert_eq!(rating(cell), cell);
        }
    }
}
