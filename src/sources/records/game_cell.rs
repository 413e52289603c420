//! The cell that holds a game: as PGN, as movetext, or as a list of moves.

use std::borrow::Cow;

use crate::chess::notation::{San, fen};
use crate::chess::pgn::{boundary, tag};
use crate::chess::replay::{self, Options};
use crate::chess::rules::Position;

/// What programs put between and around the items of a list.
const LIST_SIGNS: [char; 10] = ['[', ']', '{', '}', '"', '\'', ',', ';', '|', ' '];

pub(super) fn is_move(word: &str) -> bool {
    San::from_word(word.as_bytes()).is_some()
}

pub(super) fn has_tags(cell: &str) -> bool {
    tag::opening(cell.as_bytes()).is_ok()
}

/// A cell without what surrounds it. A list such as `['e4', 'e5']` or `e4,e5` gets spaces between its moves.
pub(super) fn cleaned(cell: &str) -> Cow<'_, str> {
    let cell = cell.trim_start_matches('\u{FEFF}').trim();
    let is_list = match cell.as_bytes() {
        [b'[', b'"' | b'\'' | b']', ..] => true,
        [b'0'..=b'9', ..] | [] => false,
        _ => {
            let items = cell.trim_start_matches(['[', '{']);
            let first = items.split(LIST_SIGNS).next().unwrap_or_default();
            items[first.len()..].starts_with([',', ';', '|']) && is_move(first)
        }
    };
    if is_list {
        cell.split(LIST_SIGNS).filter(|item| !item.is_empty()).collect::<Vec<_>>().join(" ").into()
    } else {
        cell.into()
    }
}

/// Whether a cell looks like a game of at least so many moves.
pub(super) fn holds_moves(cell: &str, least: usize) -> bool {
    let cell = cleaned(cell);
    let first_words = || cell.split_ascii_whitespace().take(3);
    let is_numbered = cell.starts_with(|c: char| c.is_ascii_digit()) && first_words().count() >= least;
    has_tags(&cell)
        || is_numbered
            && (boundary::starts_movetext(cell.as_bytes()) || cell.contains('.') && first_words().any(is_move))
        || first_words().count() >= least && first_words().all(is_move)
}

/// The position at the end of a cell's moves, if it has some and all are legal. An empty FEN is the usual start.
pub(super) fn end_of(cell: &str, start: &str) -> Option<Position> {
    let text = format!("[FEN \"{start}\"]\n\n{}", cleaned(cell));
    let game = replay::read(&text, &Options::default());
    (game.plies > 0 && game.first_error().is_none()).then_some(game.last)
}

/// Whether a FEN has the pieces of a position.
pub(super) fn shows(text: &str, position: &Position) -> bool {
    let is_same = |other: Position| other.roles == position.roles && other.colors == position.colors;
    fen::parse(text.as_bytes(), false).is_ok_and(|fen| is_same(fen.position))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_get_spaces_and_pgn_stays_as_it_is() {
        for list in
            ["['e4', 'e5']", "[\"e4\",\"e5\"]", "['e4' 'e5']", "e4,e5", "[e4, e5]", "{e4,e5}", "e4|e5", " e4 e5 "]
        {
            assert_eq!(cleaned(list), "e4 e5", "{list}");
        }
        for pgn in ["[White \"a, b\"] *", "{Well, then} 1. e4", "1. e4 {a, b}", "e4 {a, b}"] {
            assert_eq!(cleaned(pgn), pgn);
        }
    }

    #[test]
    fn a_count_or_an_address_is_no_game() {
        let cells = ["1. e4 e5", "30... Qh5 31. g4", "e2e4 e7e5", "e4", "42", "4.5", "https://example.org/a.pgn", ""];
        assert_eq!(cells.map(|cell| holds_moves(cell, 2)), [true, true, true, false, false, false, false, false]);
    }
}
