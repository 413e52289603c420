//! Where the objects of a JSON input start and end, be it an object a line, a list, or a list under `games`.

use crate::chess::notation::characters::{is_space, skip};
use crate::chess::pgn::limits;

/// What stands at some place of a table, and its length.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Framed {
    Record(usize),
    Gap(usize),
}

/// The input after `{"games":[`.
pub(super) fn after_wrapper(input: &[u8]) -> Option<&[u8]> {
    let tokens = [&b"{"[..], b"\"games\"", b":", b"["];
    tokens.into_iter().try_fold(input, |rest, token| rest.trim_ascii_start().strip_prefix(token))
}

/// `None` if it depends on input still to come. What is no object is a record up to the end of its line.
pub(super) fn next(input: &[u8], is_last: bool) -> Option<Framed> {
    let rest = skip(input, |c| is_space(c) || matches!(c, ',' | '[' | ']' | '}' | '`'));
    if rest.len() < input.len() {
        return Some(Framed::Gap(input.len() - rest.len()));
    }
    if let Some(rest) = after_wrapper(input) {
        return Some(Framed::Gap(input.len() - rest.len()));
    }
    let window = &input[..input.len().min(limits::GAME_BYTES)];
    let end = if input[0] == b'{' { object_end(window) } else { memchr::memchr(b'\n', window) };
    end.or((is_last || window.len() == limits::GAME_BYTES).then_some(window.len())).map(Framed::Record)
}

/// An object that is left open ends with its line, if the next line starts another.
fn object_end(input: &[u8]) -> Option<usize> {
    let (mut at, mut depth) = (0, 0usize);
    loop {
        match *input.get(at)? {
            b'{' => depth += 1,
            b'}' if depth == 1 => return Some(at + 1),
            b'}' => depth -= 1,
            b'\n' if *input.get(at + 1)? == b'{' && !input[..at].trim_ascii_end().ends_with(b"[") => return Some(at),
            b'"' => {
                at = string_end(input, at + 1)?;
                if input[at] == b'\n' {
                    return Some(at);
                }
            }
            _ => {}
        }
        at += 1;
    }
}

/// The place of the closing quote, or of a line end, which no string may hold.
fn string_end(input: &[u8], mut at: usize) -> Option<usize> {
    loop {
        at += memchr::memchr3(b'"', b'\\', b'\n', input.get(at..)?)?;
        if input[at] != b'\\' {
            return Some(at);
        }
        at += if *input.get(at + 1)? == b'\n' { 1 } else { 2 };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn records(mut input: &str) -> Vec<&str> {
        let mut found = Vec::new();
        while !input.is_empty() {
            let framed = next(input.as_bytes(), true).unwrap();
            let (Framed::Record(length) | Framed::Gap(length)) = framed;
            found.extend(matches!(framed, Framed::Record(_)).then_some(&input[..length]));
            input = &input[length..];
        }
        found
    }

    #[test]
    fn lines_lists_and_wrapped_lists_have_the_same_records() {
        let (first, second) = (r#"{"a":{"b":"}\"\\"}}"#, "{\n \"c\": 1\n}");
        for input in [
            format!("{first}\n{second}\n"),
            format!("[{first},{second}]"),
            format!("{{ \"games\": [{first},\n{second}]}}"),
        ] {
            assert_eq!(records(&input), [first, second]);
        }
    }

    #[test]
    fn a_broken_line_does_not_swallow_the_next() {
        assert_eq!(records("{\"a\":\"b\n{\"a\":1\nx\n{}"), ["{\"a\":\"b", "{\"a\":1\nx", "{}"]);
        assert_eq!(next(b"{\"a\":1", false), None);
    }
}
