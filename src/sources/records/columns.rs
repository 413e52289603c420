//! A record of named values: one is the game's PGN or movetext, and the others are tags.

use super::record::Written;
use crate::chess::game::write_list;
use crate::chess::notation::San;
use crate::chess::pgn::{Key, Outcome, tag, write};

/// The names under which a game is looked for, in this order.
pub(crate) const GAME_COLUMNS: [&str; 3] = ["pgn", "movetext", "moves"];

pub(crate) fn game_column<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    GAME_COLUMNS.iter().find_map(|wanted| names.clone().position(|name| name.eq_ignore_ascii_case(wanted)))
}

/// A known tag in its own spelling, also for `white_elo` or `White Elo`.
pub(crate) fn tag_name(column: &str) -> &str {
    let letters = || column.bytes().filter(|byte| !b"_ ".contains(byte)).map(|byte| byte.to_ascii_lowercase());
    let is_it = |name: &&str| name.bytes().map(|byte| byte.to_ascii_lowercase()).eq(letters());
    Key::KNOWN.iter().map(|key| key.name()).find(is_it).unwrap_or(column)
}

/// `2024-03-09`, with or without a time after it, as `2024.03.09`.
fn pgn_date(value: &str) -> Option<String> {
    let date = value.split([' ', 'T']).next()?;
    date.split('-').map(str::len).eq([4, 2, 2]).then(|| date.replace('-', "."))
}

/// The names of the tags that a game's own text has.
fn own_tags(game: &str) -> Vec<&[u8]> {
    let brackets = memchr::memchr_iter(b'[', game.as_bytes());
    brackets.map_while(|at| tag::opening(&game.as_bytes()[at..]).ok()).map(|(_, name)| name).collect()
}

/// Where the lines that hold only tags end.
fn tags_end(game: &str) -> usize {
    let is_tag = |line: &&str| line.starts_with('[') && line.ends_with('\n') && line.trim_end().ends_with(']');
    game.split_inclusive('\n').take_while(is_tag).map(str::len).sum()
}

/// Whether the columns beside a game are those of Chess.com's API, whose PGN says all that they do.
pub(crate) fn are_of_chess_com<'a>(mut names: impl Iterator<Item = &'a str> + Clone) -> bool {
    names.clone().any(|name| name == "time_class") && names.any(|name| name == "rules")
}

/// Writes a game with further tags, which have their [`tag_name`]s. Its own tags win, and a game that has any names its
/// own start. A row with neither moves nor players, such as one of totals, is no game, and nothing is written for it.
pub(crate) fn write<'a>(
    game: &str,
    columns: impl Iterator<Item = (&'a str, &'a str)> + Clone,
    out: &mut String,
) -> Written {
    let game = game.trim_start_matches('\u{FEFF}').trim();
    let names_player = |(name, value): (&str, &str)| !value.is_empty() && matches!(name, "White" | "Black");
    if game.is_empty() && !columns.clone().any(names_player) {
        return Written::NoGame;
    }
    let (own, start) = (own_tags(game), out.len());
    let (tags, movetext) = game.split_at(tags_end(game));
    let (mut fen, mut result) = ("", Outcome::Unknown);
    out.push_str(tags);
    for (name, value) in columns.filter(|(name, value)| !name.is_empty() && !value.is_empty()) {
        if own.iter().any(|own| own.eq_ignore_ascii_case(name.as_bytes())) || name == "FEN" && !own.is_empty() {
            continue;
        }
        match name {
            "FEN" => fen = value,
            "Result" => result = Outcome::from_tag(value.as_bytes()).unwrap_or(result),
            _ => {}
        }
        let date = name.ends_with("Date").then(|| pgn_date(value)).flatten();
        // A column of ratings with gaps is often stored as fractions.
        let rating = value.strip_suffix(".0").filter(|_| name.ends_with("Elo"));
        let value = date.as_deref().or(rating).unwrap_or(value);
        if !value.is_empty() {
            write::tag(name, value, out);
        }
    }
    let movetext = movetext.trim_start();
    let marker = movetext
        .split_ascii_whitespace()
        .next_back()
        .and_then(|word| Outcome::from_tag(word.as_bytes()).filter(|_| !is_move(word)));
    if out.len() == start && own.is_empty() {
        // Without a tag, text that is no movetext would pass for a title.
        write::tag("Result", marker.unwrap_or(result).text(), out);
    }
    if own.is_empty() && movetext.split_ascii_whitespace().all(is_move) {
        write_list(movetext, fen, result, out);
        return Written::Text;
    }
    out.extend([if movetext.starts_with('[') { "" } else { "\n" }, movetext]);
    if marker.is_none() && own.is_empty() {
        out.extend(["\n", result.marker().text()]);
    }
    Written::Text
}

pub(super) fn is_move(word: &str) -> bool {
    San::from_word(word.as_bytes()).is_some()
}

#[cfg(test)]
mod tests {
    fn pgn(game: &str, columns: &[(&str, &str)]) -> String {
        let mut out = String::new();
        super::write(game, columns.iter().map(|&(column, value)| (super::tag_name(column), value)), &mut out);
        out
    }

    #[test]
    fn columns_become_tags_and_bare_moves_get_numbers() {
        let columns = [("white_elo", "1500.0"), ("date", "2024-03-09"), ("note", ""), ("result", "1-0")];
        assert_eq!(
            pgn("e4 e5 Nf3", &columns),
            "[WhiteElo \"1500\"]\n[Date \"2024.03.09\"]\n[Result \"1-0\"]\n\n1. e4 e5 2. Nf3 1-0"
        );
    }

    #[test]
    fn a_game_keeps_its_own_tags_and_start() {
        let columns = [("white", "b"), ("fen", "8/8/8/8/8/8/8/8"), ("id", "7")];
        assert_eq!(pgn("[White \"a\"]\n\n1. e4 *", &columns), "[White \"a\"]\n[id \"7\"]\n\n1. e4 *");
    }
}
