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
    text.bytes().fold(true, |all, byte| all & (b' '..=b'~').contains(&byte) & (byte != b'"') & (byte != b'\\'))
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
}
