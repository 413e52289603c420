//! The words with which a scoresheet ends, such as `remis` or `White resigns`.

use super::Kind;
use super::token::token;
use crate::chess::notation::characters::{is_blank, skip};

/// Starts of words for resigning, a draw, mate, and a loss on time.
const STEMS: &str = "resign draw mate checkmate stalemate time flag forfeit wins won agreed \
    remis aufg gibt gab matt schachmatt patt zeit abandon abbandon nulle tablas rinde empate patta opgegeven geeft \
    сдал ничья мат пат предав реми време";
const MOST_WORDS: usize = 6;

/// The length of closing words, if they and then a result or the end of the line start the text.
pub(super) fn closing_words(text: &[u8]) -> Option<usize> {
    let near = &text[..text.len().min(160)];
    let (mut rest, mut closes) = (near, false);
    for _ in 0..MOST_WORDS {
        let after = skip(rest, |c| c.is_alphabetic() || ".,!'".contains(c));
        let word = String::from_utf8_lossy(&rest[..rest.len() - after.len()]).to_lowercase();
        closes |= STEMS.split(' ').any(|stem| word.starts_with(stem));
        rest = skip(after, is_blank);
        if word.is_empty() {
            return None;
        }
        if matches!(rest.first(), None | Some(b'\r' | b'\n')) || matches!(token(rest).1, Kind::Result(_)) {
            return closes.then_some(near.len() - after.len());
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::closing_words;

    #[test]
    fn only_words_of_an_ending_before_the_result_close_a_game() {
        assert_eq!(closing_words(b"White resigns. 0-1"), Some(14));
        assert_eq!(closing_words("Черные сдались\n".as_bytes()), Some(27));
        assert_eq!([closing_words(b"Springer 1-0"), closing_words(b"draw offered Nf3 1-0")], [None, None]);
    }
}
