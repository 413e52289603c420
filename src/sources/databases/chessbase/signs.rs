//! The signs of ChessBase's own font in the text of a comment.
//!
//! They take the places of rare characters of the code page. In some code pages those are letters, such as the Polish Ł
//! and the Czech ž, so a byte counts as a sign only where no word goes on from it.

use std::borrow::Cow;

use encoding_rs::Encoding;

use crate::support::text::decode;

const DIAGRAM: u8 = 0x9E;
const DIAGRAM_MARK: &str = "[#]";

/// The sign that the byte at some place stands for, if it is one.
fn sign_at(text: &[u8], at: usize) -> Option<&'static str> {
    let sign = match text[at] {
        DIAGRAM => DIAGRAM_MARK,
        0xA2 => "♔",
        0xA3 => "♕",
        0xA4 => "♘",
        0xA5 => "♗",
        0xA6 => "♖",
        0xA7 => "♙",
        _ => return None,
    };
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || *byte >= 0xC0;
    let follows_letter = text[..at].last().is_some_and(is_letter);
    let letters_after = text[at + 1..].iter().take(4).take_while(|byte| is_letter(byte)).count();
    // A move such as `Nbxd7` has at most three letters after its piece, and then a rank.
    let starts_move = sign != DIAGRAM_MARK && text.get(at + 1 + letters_after).is_some_and(u8::is_ascii_digit);
    (starts_move || letters_after == 0 && !follows_letter).then_some(sign)
}

/// A comment's bytes with spaces for the signs, which would mislead the guess of its code page.
pub(super) fn without_signs(text: &[u8]) -> Cow<'_, [u8]> {
    if str::from_utf8(text).is_ok() {
        return text.into();
    }
    (0..text.len()).map(|at| if sign_at(text, at).is_some() { b' ' } else { text[at] }).collect()
}

/// A comment's text, with figurines for the pieces and `[#]` for a diagram.
pub(super) fn text(bytes: &[u8], code_page: Option<&'static Encoding>) -> String {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.chars().map(figurine).collect();
    }
    let code_page = Some(code_page.unwrap_or(encoding_rs::WINDOWS_1252));
    let mut text = String::new();
    let mut start = 0;
    for at in 0..bytes.len() {
        if let Some(sign) = sign_at(bytes, at) {
            text += &decode(&bytes[start..at], code_page);
            text += sign;
            start = at + 1;
        }
    }
    text + &decode(&bytes[start..], code_page)
}

/// In UTF-8, ChessBase has its pieces among the characters for private use.
fn figurine(c: char) -> char {
    let place = (c as usize).wrapping_sub(0xE024);
    ['♔', '♕', '♖', '♗', '♘', '♙'].get(place).copied().unwrap_or(c)
}

#[cfg(test)]
mod tests {
    use encoding_rs::{WINDOWS_1250, WINDOWS_1252};

    #[test]
    fn signs_become_figurines_and_the_letters_of_words_stay() {
        assert_eq!(super::text(b"\x9e \xa4bxd7 und der \xa5", Some(WINDOWS_1252)), "[#] ♘bxd7 und der ♗");
        assert_eq!(super::text(b"\xa3\xf3d\x9f, u\x9e \x9ee \xa3d1", Some(WINDOWS_1250)), "Łódź, už že ♕d1");
        assert_eq!(super::text("\u{E028}f3 é".as_bytes(), None), "♘f3 é");
    }
}
