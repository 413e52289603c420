//! Text from a file, made safe to show.

use std::borrow::Cow;

/// Whether a terminal would act on a character instead of showing it.
pub(crate) fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}' | '\u{FFFE}' | '\u{FFFF}')
}

/// Whether text is printable ASCII without a quote or a backslash.
#[inline]
pub(crate) fn needs_no_escape(text: &str) -> bool {
    is_printable_without(text, [b'"', b'\\'])
}

/// Whether text is printable ASCII without two bytes. Texts are mostly too short for the compiler's vectors, so this
/// looks at eight bytes as one number.
#[inline(always)]
pub(crate) fn is_printable_without(text: &str, banned: [u8; 2]) -> bool {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let faults = |word: u64| {
        let [one, other] = banned.map(|byte| (word ^ (EACH * u64::from(byte))).wrapping_sub(EACH));
        (word | word.wrapping_add(EACH) | word.wrapping_sub(EACH * u64::from(b' ')) | one | other) & EACH << 7
    };
    let bytes = text.as_bytes();
    match (bytes.last_chunk::<8>(), bytes.first_chunk::<4>().zip(bytes.last_chunk::<4>())) {
        (Some(last), _) => {
            let mut all = faults(u64::from_le_bytes(*last));
            for &word in bytes.as_chunks().0 {
                all |= faults(u64::from_le_bytes(word));
            }
            all == 0
        }
        (_, Some((&first, &last))) => {
            faults(u64::from(u32::from_le_bytes(first)) << 32 | u64::from(u32::from_le_bytes(last))) == 0
        }
        _ => bytes.iter().all(|&byte| faults(EACH * u64::from(byte)) == 0),
    }
}

/// Text for one line of a terminal or a picture, with one harmless character for each unsafe one.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe) {
        return Cow::Borrowed(text);
    }
    let harmless = |c: char| if c.is_whitespace() { ' ' } else { '\u{FFFD}' };
    text.chars().map(|c| if is_unsafe(c) { harmless(c) } else { c }).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn escapes_and_turns_of_direction_are_replaced() {
        assert_eq!(super::printable("a\x1b[31m\tb\u{202E}"), "a\u{FFFD}[31m b\u{FFFD}");
    }

    #[test]
    fn an_odd_character_is_found_at_any_place_in_text_of_any_length() {
        for (length, odd) in (0..20).flat_map(|length| ('\0'..='é').map(move |odd| (length, odd))) {
            for place in 0..=length {
                let mut text = "a".repeat(length);
                text.insert(place, odd);
                assert_eq!(
                    super::needs_no_escape(&text),
                    (' '..='~').contains(&odd) && !"\"\\".contains(odd),
                    "{text:?}"
                );
            }
        }
    }
}
