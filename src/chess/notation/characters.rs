//! Characters in bytes of unknown encoding.

/// What a nom parser of ours returns. Errors carry nothing: the callers that report one know where they stand.
pub(crate) type Parsed<'a, T> = nom::IResult<&'a [u8], T, ()>;

/// One character: UTF-8 where the bytes allow it, otherwise a single byte of Windows-1252. The punctuation that
/// decides where a game ends is the same in every Windows code page, so this serves before the encoding is known.
#[inline(always)]
pub(crate) fn character(input: &[u8]) -> Parsed<'_, char> {
    match input {
        [] => Err(nom::Err::Error(())),
        [byte @ 0..0x80, rest @ ..] => Ok((rest, char::from(*byte))),
        _ => {
            let (c, length) = beyond_ascii(input);
            Ok((&input[length..], c))
        }
    }
}

/// A character and its bytes.
#[cold]
#[inline(never)]
fn beyond_ascii(input: &[u8]) -> (char, usize) {
    wide(input).map_or_else(|| (legacy(input[0]), 1), |c| (c, c.len_utf8()))
}

fn wide(input: &[u8]) -> Option<char> {
    input[..input.len().min(4)].utf8_chunks().next()?.valid().chars().next()
}

fn legacy(byte: u8) -> char {
    encoding_rs::WINDOWS_1252.decode_without_bom_handling(&[byte]).0.chars().next().unwrap_or('\u{FFFD}')
}

/// A character that passes a test.
#[inline]
pub(crate) fn such_that(test: impl Fn(char) -> bool) -> impl Fn(&[u8]) -> Parsed<'_, char> {
    move |input| character(input).and_then(|found| if test(found.1) { Ok(found) } else { Err(nom::Err::Error(())) })
}

/// The input after the leading characters that pass a test.
#[inline]
pub(crate) fn skip(mut input: &[u8], test: impl Fn(char) -> bool) -> &[u8] {
    while let Ok((rest, _)) = such_that(&test)(input) {
        input = rest;
    }
    input
}

/// White space as editors leave it: also control characters, no-break and zero-width spaces, and byte order marks.
#[inline]
pub(crate) fn is_space(c: char) -> bool {
    c <= ' ' || !c.is_ascii() && (c.is_whitespace() || matches!(c, '\u{200B}'..='\u{200F}' | '\u{FEFF}' | '\u{AD}'))
}

pub(crate) fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

/// White space within a line.
pub(crate) fn is_blank(c: char) -> bool {
    is_space(c) && !is_line_end(c)
}

pub(crate) fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

pub(crate) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”' | '„' | '″')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_character_is_utf_8_where_it_can_be_and_windows_1252_otherwise() {
        assert_eq!(character("½x".as_bytes()), Ok((&b"x"[..], '½')));
        assert_eq!(character(b"\xBDx"), Ok((&b"x"[..], '½')));
        assert_eq!(skip("\u{FEFF}\u{A0} e4".as_bytes(), is_space), b"e4");
    }
}
