//! How a game ends. The standard's four results are told apart without a branch, since none can be predicted.

use crate::chess::pgn::token::token;
use crate::chess::pgn::{Kind, Outcome, Span, tag};
use crate::chess::rules::Color;

pub(super) struct Spelling {
    pub outcome: Outcome,
    /// The text as a number, and its bytes.
    word: u64,
    pub length: usize,
}

/// The results that end in 0, 1 and 2, and the asterisk.
static SPELLINGS: [Spelling; 4] = [
    Spelling::new(Outcome::Win(Color::White), b"1-0\0\0\0\0\0"),
    Spelling::new(Outcome::Win(Color::Black), b"0-1\0\0\0\0\0"),
    Spelling::new(Outcome::Draw, b"1/2-1/2\0"),
    Spelling::new(Outcome::Unknown, b"*\0\0\0\0\0\0\0"),
];

impl Spelling {
    const fn new(outcome: Outcome, text: &[u8; 8]) -> Self {
        let word = u64::from_le_bytes(*text);
        Self { outcome, word, length: 1 + word.ilog2() as usize / 8 }
    }

    /// The result that a game's text ends with, though perhaps as part of a longer token.
    #[inline(always)]
    pub fn ending(text: &[u8]) -> Option<&'static Self> {
        let spelling = &SPELLINGS[usize::from(text.last()?.wrapping_sub(b'0').min(3))];
        spelling.ends(text).then_some(spelling)
    }

    #[inline(always)]
    pub fn is_at(&self, text: &[u8], span: Span) -> bool {
        span.range().len() == self.length && self.ends(&text[..span.end as usize])
    }

    /// A text of less than eight bytes is taken not to.
    #[inline(always)]
    fn ends(&self, text: &[u8]) -> bool {
        text.last_chunk().is_some_and(|&last| u64::from_le_bytes(last) >> (64 - 8 * self.length) == self.word)
    }
}

/// The last token of a game without a result that takes `length` bytes, if another game surely starts at `next`.
pub(super) fn last_token(text: &[u8], length: usize, next: usize) -> Option<Span> {
    if text[next - 1] != b'\n' || tag::opening(&text[next..]).is_err() {
        return None;
    }
    let game = &text[..length];
    let start = match game.last()? {
        b'}' => memchr::memrchr(b'{', game)?,
        b')' => length - 1,
        _ => game.iter().rposition(|&byte| byte <= b' ' || b".})".contains(&byte))? + 1,
    };
    let is_whole = match &game[start..] {
        [b'{' | b')', ..] => true,
        // `0-0` may be the result of a forfeit.
        [] | [b'0', ..] => false,
        word => matches!(token(word), ([], Kind::Move(_) | Kind::Nag(_))),
    };
    is_whole.then(|| Span::new(start..length))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_without_a_result_ends_in_one_whole_token_above_a_tag() {
        for (game, next, wanted) in [
            ("1.e4", "\n[Event \"", Some("e4")),
            ("1. e4 {a b}", "\n\n[Event \"", Some("{a b}")),
            ("1. e4 (1. d4)", "\n[Event \"", Some(")")),
            ("1. e4!", "\n[Event \"", None),
            ("1. e4 2.", "\n[Event \"", None),
            ("1. 0-0", "\n[Event \"", None),
            ("1. e4", " [Event \"", None),
            ("1. e4", "\n[#]", None),
        ] {
            let text = format!("{game}{next}");
            let found = last_token(text.as_bytes(), game.len(), text.find('[').unwrap());
            assert_eq!(found.map(|span| span.text(&text)), wanted, "{text}");
        }
    }
}
