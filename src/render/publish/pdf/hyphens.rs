//! Where the words of a note may be parted.

use hypher::Lang;

use crate::chess::notation::Language;

/// Marks a place where a line may end with a hyphen.
pub(super) const SOFT_HYPHEN: char = '\u{AD}';

/// The letters of the shortest word that is parted.
const SHORTEST: usize = 6;

/// Appends text with soft hyphens. In a language without patterns, no word is parted.
pub(super) fn push_hyphenated(text: &str, language: &Language, out: &mut String) {
    let code = if language.is_descriptive() { Language::ENGLISH.code } else { language.code };
    let Some(patterns) = code.as_bytes().try_into().ok().and_then(Lang::from_iso) else { return out.push_str(text) };
    for piece in text.split_inclusive(' ') {
        let word = piece.trim_end_matches(|sign: char| " .,;:!?)".contains(sign));
        // Addresses, moves and abbreviations stay whole.
        let is_plain = word.chars().all(char::is_alphabetic) && word.chars().skip(1).all(char::is_lowercase);
        if !is_plain || word.chars().count() < SHORTEST || word.len() > hypher::MAX_INLINE_SIZE {
            out.push_str(piece);
            continue;
        }
        for (index, syllable) in hypher::hyphenate(word, patterns).enumerate() {
            out.extend((index > 0).then_some(SOFT_HYPHEN));
            out.push_str(syllable);
        }
        out.push_str(&piece[word.len()..]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_long_plain_words_are_parted_and_by_their_language() {
        let parted = |text: &str, language: &str| {
            let mut out = String::new();
            push_hyphenated(text, Language::named(language).unwrap(), &mut out);
            out.replace(SOFT_HYPHEN, "-")
        };
        assert_eq!(
            parted("An extensive, open line: example.org/extensive", "en"),
            "An ex-ten-sive, open line: example.org/extensive"
        );
        assert_eq!(parted("Überraschung!", "de"), "Über-ra-schung!");
    }
}
