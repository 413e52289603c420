//! What a token means, in 64 bits, and the reading of it that the table keeps.
//!
//! A meaning has its code in the low half, then a move number, then a mask that says if there is one. A token without a
//! number has its NAGs in that place, a byte each.

use super::code;

use crate::chess::notation::characters::is_space;
use crate::chess::notation::{Language, San, Shape};
use crate::chess::pgn::Kind;
use crate::chess::pgn::token::token;

/// The bits of a move number, and the one below them.
pub(super) const NUMBER: u64 = 0xFFFF << 32;
pub(super) const HALF_MOVE: u64 = 1 << 31;

/// A token that the plain path must read poses as a number that no move has.
pub(super) const UNKNOWN: u64 = number(u16::MAX);

/// Question marks on their own, which are a sign or stand for a move. No other meaning has the flag of a fork.
pub(super) const QUESTION_MARKS: u64 = UNKNOWN | code::FORK as u64;

const fn number(value: u16) -> u64 {
    0xFFFF << 48 | (value as u64) << 32
}

/// Has some of the bits of [`NUMBER`] for a number that is not that of the half-move. `half_moves` counts in units of
/// [`HALF_MOVE`].
#[inline(always)]
pub(super) fn misnumbered(meaning: u64, half_moves: u64) -> u64 {
    (meaning ^ half_moves) & meaning >> 16
}

#[inline(always)]
pub(super) fn number_of(meaning: u64) -> Option<u32> {
    (meaning >> 48 != 0).then_some(u32::from((meaning >> 32) as u16))
}

pub(super) fn of_nag(nag: u8) -> u64 {
    u64::from(nag) << 32
}

#[inline(always)]
pub(super) fn has_nags(meaning: u64) -> bool {
    (1..=0xFFFF).contains(&(meaning >> 32))
}

/// The NAGs that end a token which [has some](has_nags).
#[inline(always)]
pub(super) fn nags(meaning: u64) -> impl Iterator<Item = u8> {
    ((meaning >> 32) as u16).to_le_bytes().into_iter().take_while(|&nag| nag != 0)
}

/// The letters that tokens are read with.
#[derive(Clone, Copy)]
pub(super) struct Alphabet {
    pub language: &'static Language,
    /// Only the language's own capitals pass, so that a move's piece tells its letter.
    pub is_strict: bool,
}

impl Alphabet {
    /// The meaning of a whole word: a bracket, a number, or a move and two NAGs.
    pub fn read(self, word: &[u8]) -> u64 {
        match word {
            b"(" => code::OPEN.into(),
            b")" => code::CLOSE.into(),
            // The grammar takes `01` for the number that starts a game.
            [b'0', b'0'..=b'9', ..] | b"0" => UNKNOWN,
            _ if word.iter().all(|&byte| byte == b'?') => QUESTION_MARKS,
            _ if str::from_utf8(word).is_ok_and(|word| !word.contains(is_space)) => self.parse(word).unwrap_or(UNKNOWN),
            _ => UNKNOWN,
        }
    }

    fn parse(self, word: &[u8]) -> Option<u64> {
        let (mut rest, mut meaning, mut nag_places) = (word, 0, [32, 40].into_iter());
        while let Some(&first) = rest.first() {
            let ((after, kind), is_first) = (token(rest), rest.len() == word.len());
            meaning = match kind {
                Kind::Number { value, .. } if is_first && after.is_empty() => number(value.try_into().ok()?),
                Kind::Move(written) if is_first && self.spells(written) => code::encode(written, self.language)?.into(),
                // A sign that is a letter may be a promotion in brackets.
                Kind::Nag(nag @ 1..=255) if !first.is_ascii_alphabetic() => {
                    meaning | u64::from(nag) << nag_places.next()?
                }
                _ => return None,
            };
            rest = after;
        }
        Some(meaning)
    }

    fn spells(self, written: San) -> bool {
        let is_own = |letter| self.language.role(letter).and_then(|role| self.language.letter(role)) == Some(letter);
        let is_by_squares = matches!(written.shape, Shape::Step { letter: None, file: Some(_), rank: Some(_), .. });
        !self.is_strict || written.letters().all(is_own) && !is_by_squares
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(word: &str, language: &str, is_strict: bool) -> u64 {
        let language = Language::all().find(|it| it.code == language).unwrap();
        Alphabet { language, is_strict }.read(word.as_bytes())
    }

    #[test]
    fn a_word_is_a_number_or_a_move_with_its_signs() {
        assert_eq!(number_of(read("12", "en", false)), Some(12));
        assert!(nags(read("Nf3!?±", "en", false)).eq([5, 16]));
        assert_eq!(["12", "e4", "e4!", "$1"].map(|word| has_nags(read(word, "en", false))), [false, false, true, true]);
        assert_eq!(read("♘f3", "en", false), read("Sf3", "de", true));
        for word in ["01", "N", "Sf3", "e4\u{A0}", "Nf3!!!!!", "1-0"] {
            assert_eq!(read(word, "en", false), UNKNOWN, "{word}");
        }
    }

    #[test]
    fn a_strict_alphabet_has_only_its_own_capitals() {
        for word in ["♘f3", "sf3", "Pe4", "e8q", "e7e8D"] {
            assert_eq!([false, true].map(|is_strict| read(word, "de", is_strict) == UNKNOWN), [false, true], "{word}");
        }
    }
}
