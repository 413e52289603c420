//! The grammar of tag pairs.

use nom::Parser;
use nom::bytes::complete::take_while_m_n;
use nom::character::complete::char;
use nom::combinator::verify;

use super::{Key, Span, Tag, limits};
use crate::chess::notation::Parsed;
use crate::chess::notation::characters::{character, is_blank, is_line_end, is_quote, is_space, skip, such_that};

/// How a tag pair ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Closing {
    Bracket,
    Missing,
    TooLong,
}

/// A letter, digit or underscore; outside ASCII, anything but spaces and quotes.
fn name(input: &[u8], spaces: bool) -> Parsed<'_, &[u8]> {
    let allowed = |byte: u8| {
        byte.is_ascii_alphanumeric() || b"_-+#=:./".contains(&byte) || byte >= 0x80 || spaces && byte == b' '
    };
    let starts_well = |name: &[u8]| name[0].is_ascii_alphanumeric() || name[0] == b'_' || name[0] >= 0x80;
    let (_, run) = verify(take_while_m_n(1, 64, allowed), starts_well).parse(input)?;
    let length = run.len() - skip(run, |c| c == ' ' || !is_quote(c) && !is_space(c)).len();
    let name = run[..length].trim_ascii_end();
    if name.is_empty() { Err(nom::Err::Error(())) } else { Ok((&input[name.len()..], name)) }
}

/// Skips a few characters. The bound keeps the look-ahead short.
fn few(input: &[u8], test: impl Fn(char) -> bool) -> &[u8] {
    let near = &input[..input.len().min(200)];
    &input[near.len() - skip(near, test).len()..]
}

fn blanks(input: &[u8]) -> &[u8] {
    few(input, is_blank)
}

/// `[Name "`: the name, and the input after the quote. Lines may end between the tokens of a tag pair.
pub(crate) fn opening(input: &[u8]) -> Parsed<'_, &[u8]> {
    let (input, _) = char('[')(input)?;
    let (input, name) = name(few(input, is_space), true)?;
    let (input, _) = such_that(is_quote)(few(input, is_space))?;
    Ok((input, name))
}

/// `[Name `, with a value that lacks its opening quote. Outside a tag section, such brackets are more often prose.
fn bare_opening(input: &[u8], in_section: bool) -> Parsed<'_, &[u8]> {
    let (input, _) = char('[')(input)?;
    let (input, name) = name(blanks(input), false)?;
    let value = blanks(input);
    let known = Key::of(name) != Key::Other;
    if known || in_section && value.len() < input.len() { Ok((value, name)) } else { Err(nom::Err::Error(())) }
}

/// `Event "`, of a tag that we know and whose line ends in `"]`: the input after the quote, and the name.
fn bracketless_opening(input: &[u8]) -> Option<(&[u8], &[u8])> {
    let (rest, name) = name(input, false).ok().filter(|(_, name)| Key::of(name) != Key::Other)?;
    let body = rest.strip_prefix(b" \"")?;
    strict_value(&body[..body.len().min(limits::LOOKAHEAD / 4)]).map(|_| (body, name))
}

/// Whether a tag section starts here.
pub(super) fn starts_section(input: &[u8]) -> bool {
    // `[Round 1]` over a game is a title or a tag; either way the game's own tags follow it.
    opening(input).is_ok() || bare_opening(input, false).is_ok() || bracketless_opening(input).is_some()
}

/// The tag pair at the start of `input`, which is part of `game`. Its value spans at most two lines.
pub(super) fn pair<'a>(input: &'a [u8], game: &[u8]) -> Option<(&'a [u8], Tag, Closing)> {
    if let Some((rest, tag)) = usual_pair(input, game) {
        return Some((rest, tag, Closing::Bracket));
    }
    // Whatever starts a section must give a tag, or the reader would stand still.
    let bare = || bare_opening(input, true).ok().map(|(body, name)| (body, name, false));
    let (body, name, quoted) = match opening(input) {
        Ok((body, name)) => starts_bare_with_quote(name, body).then(bare).flatten().unwrap_or((body, name, true)),
        Err(_) => bare().or_else(|| bracketless_opening(input).map(|(body, name)| (body, name, true)))?,
    };
    let window = &body[..body.len().min(limits::LINE_BYTES)];
    let found = quoted.then(|| strict_value(window)).flatten().or_else(|| loose_value(window, quoted));
    let (value, used, closing) =
        found.map_or_else(|| unclosed(window), |(value, used)| (value, used, Closing::Bracket));
    let tag = Tag {
        key: Key::of(name),
        name: Span::locate(name, game),
        value: Span::locate(value, game),
        escaped: value.contains(&b'\\'),
    };
    Some((&body[used..], tag, closing))
}

/// The tag at the start of `input`, which is part of `game`, if it ends on its line, in a quote and its first `]`.
pub(crate) fn closed_on_its_line(input: &[u8], game: &[u8]) -> Option<Tag> {
    let bracket = input.iter().take(limits::LINE_BYTES / 2).position(|&byte| byte == b']' || byte < b' ')?;
    let (rest, tag, closing) = pair(input, game)?;
    let ends_there = closing == Closing::Bracket && rest.len() + bracket + 1 == input.len();
    (ends_there && game[tag.value.end as usize..].starts_with(b"\"]")).then_some(tag)
}

/// The names of a game's tags, up to the first bracket that opens none.
pub(crate) fn names(game: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = game;
    std::iter::from_fn(move || {
        rest = &rest[memchr::memchr(b'[', rest)?..];
        opening(rest).ok()?;
        let (after, tag, _) = pair(rest, game)?;
        rest = after;
        Some(tag.name.of(game))
    })
}

/// `[Name "value"]` without an escape, which is nearly every tag.
#[inline]
fn usual_pair<'a>(input: &'a [u8], game: &[u8]) -> Option<(&'a [u8], Tag)> {
    let after = input.strip_prefix(b"[")?;
    let (name, after) = after.split_at(after.iter().take(32).take_while(|byte| byte.is_ascii_alphanumeric()).count());
    let body = after.strip_prefix(b" \"").filter(|_| !name.is_empty())?;
    let (value, after) =
        body.split_at(body.iter().take(256).position(|&byte| byte == b'"' || byte == b'\\' || byte < b' ')?);
    let tag =
        Tag { key: Key::of(name), name: Span::locate(name, game), value: Span::locate(value, game), escaped: false };
    Some((after.strip_prefix(b"\"]")?, tag))
}

/// `[White Anon"]`: the one quote closes the value, so the name is only the first word.
fn starts_bare_with_quote(name: &[u8], body: &[u8]) -> bool {
    name.contains(&b' ') && body.starts_with(b"]")
}

fn unclosed(window: &[u8]) -> (&[u8], usize, Closing) {
    match memchr::memchr2(b'\n', b'\r', window) {
        None if window.len() == limits::LINE_BYTES => (&window[..0], window.len(), Closing::TooLong),
        end => {
            let line = &window[..end.unwrap_or(window.len())];
            (line.trim_ascii_end().strip_suffix(b"\"").unwrap_or(line), line.len(), Closing::Missing)
        }
    }
}

/// The standard's string and the closing bracket: the value and the bytes used.
fn strict_value(body: &[u8]) -> Option<(&[u8], usize)> {
    let mut end = 0;
    loop {
        end += body.get(end..)?.iter().position(|byte| b"\"\\\n\r".contains(byte))?;
        match (body[end], body.get(end + 1)) {
            (b'\\', Some(b'"' | b'\\')) => end += 2,
            (b'\\', _) => end += 1,
            (b'"', _) => break,
            _ => return None,
        }
    }
    let rest = few(&body[end + 1..], is_space).strip_prefix(b"]")?;
    Some((&body[..end], body.len() - rest.len()))
}

/// A value with quotes missing, curly or unescaped, or broken over two lines. It ends at the first bracket that
/// follows a quote or comes before another tag, and failing that at the line's last bracket.
fn loose_value(body: &[u8], quoted: bool) -> Option<(&[u8], usize)> {
    let (mut rest, mut quote, mut last_bracket, mut wrapped) = (body, None, None, false);
    while let Ok((after, next)) = character(rest) {
        let here = body.len() - rest.len();
        if next == ']' {
            let found = (body[..quote.unwrap_or(here)].trim_ascii_end(), here + 1);
            if quote.is_some() || !wrapped && (!quoted || opening(blanks(after)).is_ok()) {
                return Some(found);
            }
            last_bracket = (!wrapped).then_some(found);
        } else if is_line_end(next) && !(next == '\r' && after.starts_with(b"\n")) {
            if wrapped || !quoted || last_bracket.is_some() || quote.is_some() {
                break;
            }
            wrapped = true;
        } else if wrapped && next == '[' {
            break;
        }
        quote = if is_quote(next) { Some(here) } else { quote.filter(|_| is_space(next)) };
        rest = after;
    }
    last_bracket
}

#[cfg(test)]
mod tests {
    fn pair(text: &str) -> (&str, &str) {
        let (_, tag, _) = super::pair(text.as_bytes(), text.as_bytes()).unwrap();
        (tag.name.text(text), tag.value.text(text))
    }

    #[test]
    fn quotes_may_be_curly_missing_or_unescaped() {
        assert_eq!(pair("[ White  “Réti” ]"), ("White", "Réti"));
        assert_eq!(pair("[Round 3]"), ("Round", "3"));
        assert_eq!(pair(r#"[Event "The "Immortal" [sic]"]"#), ("Event", r#"The "Immortal" [sic]"#));
    }
}
