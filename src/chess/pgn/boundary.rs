//! Signs that a game starts, for readers who do not know what came before.

use super::token::{loose_tokens, token};
use super::{Kind, tag};
use crate::chess::notation::characters::{is_space, skip};

/// The first place after the start of `text` where a game very probably starts: a tag section at the start of a line
/// or after a result, or a line that begins with `1.` after a result.
pub(crate) fn game_start(text: &[u8]) -> Option<usize> {
    memchr::memchr2_iter(b'[', b'\n', text).find_map(|at| {
        if text[at] == b'\n' {
            return (text[at + 1..].starts_with(b"1.") && ends_in_result(text[..at].trim_ascii_end()))
                .then_some(at + 1);
        }
        let before = text[..at].strip_suffix("\u{FEFF}".as_bytes()).unwrap_or(&text[..at]);
        let earlier = before.trim_ascii_end();
        let new_line = before[earlier.len()..].iter().any(|byte| b"\r\n".contains(byte));
        let follows_tag = earlier.len() < 2 && !earlier.starts_with(b"{") || earlier.ends_with(b"\"]");
        ((new_line && !follows_tag || ends_in_result(earlier)) && tag::opening(&text[at..]).is_ok()).then_some(at)
    })
}

fn ends_in_result(text: &[u8]) -> bool {
    matches!(text, [.., b'1', b'-', b'0'] | [.., b'0', b'-', b'1'] | [.., b'1', b'/', b'2'] | [.., b'*'])
        || text.ends_with("½".as_bytes())
}

/// Whether a game without tags starts here: `1. e4`, or two moves in a row.
pub(crate) fn starts_movetext(text: &[u8]) -> bool {
    let text = &text[..text.len().min(200)];
    let (rest, first) = token(text);
    let second = skip(rest, is_space);
    let move_follows = loose_tokens(second).next().is_some_and(Kind::is_clear_move);
    match first {
        Kind::Number { value: 1, .. } => {
            move_follows || second.starts_with(b"{") || moves_in(text) >= 2 && is_short_word(second)
        }
        _ => first.is_clear_move() && (move_follows || second.is_empty()),
    }
}

/// Whether a game without tags starts here, perhaps with comments.
pub(crate) fn starts_game(mut text: &[u8]) -> bool {
    while let Some(end) = memchr::memchr(b'}', text).filter(|_| text.starts_with(b"{")) {
        text = skip(&text[end + 1..], is_space);
    }
    !text.is_empty() && starts_movetext(text)
}

/// A word that may be a mistyped move.
pub(super) fn is_short_word(text: &[u8]) -> bool {
    let word = &text[..text.len() - skip(text, |c| !is_space(c)).len()];
    word.len() <= 8 && word.windows(2).any(|pair| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit())
}

/// The number of moves in some text. A move number before a move counts as another.
pub(super) fn moves_in(text: &[u8]) -> usize {
    let mut numbered = false;
    let weigh = |kind: Kind| {
        let weight = if kind.is_clear_move() { 1 + usize::from(numbered) } else { 0 };
        numbered = matches!(kind, Kind::Number { .. });
        weight
    };
    loose_tokens(text).map(weigh).sum()
}
