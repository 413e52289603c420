//! Characters in bytes of unknown encoding, and text made safe to show.

use std::borrow::Cow;

use super::Parsed;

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

/// At most `most` characters, the last an ellipsis if any were cut.
pub(crate) fn shortened(text: &str, most: usize) -> Cow<'_, str> {
    match (text.char_indices().nth(most.saturating_sub(1)), text.chars().nth(most)) {
        (Some((end, _)), Some(_)) => Cow::Owned(format!("{}…", &text[..end])),
        _ => Cow::Borrowed(text),
    }
}

/// Most numbers in games are short, and for those a copy from a buffer would cost more than the digits.
#[inline(always)]
pub(crate) fn push_integer(number: i64, out: &mut String) {
    let mut digit = |value: i64| out.push(char::from(b'0' | (value % 10) as u8 & 15));
    match number {
        0..10 => digit(number),
        10..100 => [number / 10, number].into_iter().for_each(digit),
        100..1000 => [number / 100, number / 10, number].into_iter().for_each(digit),
        _ => out.push_str(itoa::Buffer::new().format(number)),
    }
}

/// `1 game`, `12,345 games`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", thousands(count), if count == 1 { "" } else { "s" })
}

pub(crate) fn thousands(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", thousands(count / 1000), count % 1000) }
}

/// `a`, `a or b`, `a, b or c`.
pub(crate) fn listed<T: ToString>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", others.join(", ")),
        _ => items.concat(),
    }
}
