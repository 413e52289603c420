//! The line over a game without tags that names its players, such as `Müller - Schäfer, Runde 3`.

use std::ops::RangeInclusive;

use super::boundary::starts_movetext;
use super::{Key, Span};
use crate::chess::notation::characters::{is_space, skip};

const LONGEST: usize = 200;
/// The accents that follow their letters, as macOS writes them.
const ACCENTS: RangeInclusive<char> = '\u{300}'..='\u{36F}';
const MOST_WORDS: usize = 5;
const AGAINST: [&str; 9] = [" - ", " – ", " — ", " vs. ", " vs ", " v. ", " v ", " gegen ", "–"];
const ROUND: [&str; 9] = ["round", "rd", "runde", "ronde", "ronda", "runda", "turno", "тур", "кръг"];

/// The length of the heading at the start of a text, if a game follows it.
pub(super) fn length(text: &[u8]) -> Option<usize> {
    let near = &text[..text.len().min(LONGEST)];
    let line = near[..memchr::memchr2(b'\n', b'\r', near)?].trim_ascii_end();
    players(&with_plain_spaces(&String::from_utf8_lossy(line)))?;
    let rest = &text[line.len()..text.len().min(3 * LONGEST)];
    let game = skip(rest, is_space);
    (!game.is_empty() && rest.len() - game.len() < LONGEST && starts_movetext(game)).then_some(line.len())
}

/// The tags that a heading gives. It starts its game's text.
pub(crate) fn tags(heading: &str) -> Vec<(Key, Span)> {
    let heading = with_plain_spaces(heading);
    let named = players(&heading).map(|(white, black)| [(Key::White, white), (Key::Black, black)]);
    let tags = round(&heading).map(|round| (Key::Round, round)).into_iter().chain(named.into_iter().flatten());
    tags.map(|(key, value)| (key, Span::locate(value.as_bytes(), heading.as_bytes()))).collect()
}

/// A no-break space has two bytes, so all else stays in its place.
fn with_plain_spaces(line: &str) -> String {
    line.replace('\u{A0}', "  ")
}

fn players(line: &str) -> Option<(&str, &str)> {
    let (left, right) = AGAINST.iter().find_map(|word| line.split_once(word))?;
    // A label such as `Game 3:` or the marks of Markdown may come first, and a rating after a name.
    let left = left.rsplit(':').next()?.trim_start_matches(['#', '*', ' ']);
    let white = left.split('(').next()?.trim();
    let commas = white.matches(',').count();
    let end = right
        .match_indices([',', '(', ';', '*'])
        .enumerate()
        .find(|&(index, (_, sign))| index >= commas || sign != ",");
    let black = right[..end.map_or(right.len(), |(_, (at, _))| at)].trim();
    let black =
        ["1-0", "0-1", "1/2-1/2", "½-½"].iter().find_map(|result| black.strip_suffix(result)).unwrap_or(black).trim();
    // In `Müller, Hans - Schäfer, Runde 3`, only White has a first name.
    let black = black.split_once(',').filter(|_| !is_name(black)).map_or(black, |(surname, _)| surname);
    (is_name(white) && is_name(black)).then_some((white, black))
}

fn is_name(text: &str) -> bool {
    // A letter of a code page has not been decoded yet.
    let is_letter = |c: char| c.is_alphabetic() || c == char::REPLACEMENT_CHARACTER || ACCENTS.contains(&c);
    let last_word = text.rsplit(' ').next().unwrap_or(text);
    let is_capital = |word: &str| word.starts_with(|c: char| is_letter(c) && !c.is_lowercase());
    (is_capital(text) || is_capital(last_word))
        && text.chars().all(|c| is_letter(c) || " .,-'’".contains(c))
        && !text.contains(" - ")
        && text.split_whitespace().count() <= MOST_WORDS
}

fn round(line: &str) -> Option<&str> {
    let words: Vec<&str> = line.split([' ', ',', '.', ':', '(', ')', '*']).filter(|word| !word.is_empty()).collect();
    let is_number = |word: &str| word.len() < 4 && word.bytes().all(|byte| byte.is_ascii_digit());
    let at = words.iter().position(|word| ROUND.contains(&&*word.to_lowercase()))?;
    [words.get(at + 1), words.get(at.wrapping_sub(1))].into_iter().flatten().copied().find(|word| is_number(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_heading_gives_its_round_and_players() {
        for (line, expected) in [
            ("Müller - Schäfer, Runde 3", "3|Müller|Schäfer"),
            ("Morphy, Paul – Anderssen, Adolf, Paris 1858", "Morphy, Paul|Anderssen, Adolf"),
            ("Morphy, Paul - Anderssen, 7. Runde", "7|Morphy, Paul|Anderssen"),
            ("## Game 6: Fischer (2785) vs. Spassky (2660)", "Fischer|Spassky"),
            ("Vachier-Lagrave - van Wely 1-0", "Vachier-Lagrave|van Wely"),
        ] {
            let values: Vec<&str> = tags(line).iter().map(|(_, span)| span.text(line)).collect();
            assert_eq!(values.join("|"), expected);
        }
    }

    #[test]
    fn another_title_or_one_over_no_moves_is_no_heading() {
        assert_eq!(length(b"Tal - Botvinnik \r\n\r\n1. e4 e6 *"), Some(15));
        for text in [
            "Club Championship - Round 3\n1. e4 *",
            "My games\n1. e4 *",
            "Tal - Botvinnik\n[Event \"?\"]",
            "see this - a gem\n1. e4 *",
        ] {
            assert_eq!(length(text.as_bytes()), None, "{text}");
        }
    }

    #[test]
    fn no_break_spaces_and_combining_accents_hide_no_heading() {
        let heading = "Mu\u{308}ller\u{A0}-\u{A0}Xu,\u{A0}Runde\u{A0}3";
        assert_eq!(super::length(format!("{heading}\n1. e4 e5 *").as_bytes()), Some(heading.len()));
        assert!(super::tags(heading).iter().map(|(_, span)| span.text(heading)).eq(["3", "Mu\u{308}ller", "Xu"]));
    }
}
