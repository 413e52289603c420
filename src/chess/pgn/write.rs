//! Writing tags.

use crate::support::text::{is_unsafe, needs_no_escape};

/// The standard's longest line.
pub(crate) const WIDTH: usize = 79;

/// The standard's names have only letters, digits and underscores. Other alphabets' letters cannot be replaced, and pass.
pub(crate) fn is_foreign_to_names(c: char) -> bool {
    !c.is_alphanumeric() && c != '_'
}

/// Appends a tag pair. Characters that readers refuse in a name become underscores.
pub(crate) fn tag(name: &str, value: &str, out: &mut String) {
    out.push('[');
    if name.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        out.push_str(name);
    } else {
        out.extend(name.chars().map(|c| if c.is_alphanumeric() || "+#=:-".contains(c) { c } else { '_' }));
    }
    out.push_str(" \"");
    if needs_no_escape(value) {
        out.push_str(value);
    } else {
        for c in value.replace("\r\n", " ").chars() {
            out.extend(matches!(c, '"' | '\\').then_some('\\'));
            out.push(if is_unsafe(c) { ' ' } else { c });
        }
    }
    out.push_str("\"]\n");
}

/// Appends the tag section and the blank line after it, if there are any tags.
pub(crate) fn tags(header: super::Header, out: &mut String) {
    let standard = standard_start(header);
    out.push_str(&header.text[..standard.last().map_or(0, |last| last.value.end as usize + 3)]);
    for pair in &header.tags[standard.len()..] {
        tag(pair.name.text(header.text), &header.value(pair), out);
    }
    if !header.tags.is_empty() {
        out.push('\n');
    }
}

/// The first tags, as long as they stand in the text just as [`tag`] would write them. Copying is several times as fast.
fn standard_start<'a>(header: super::Header<'a>) -> &'a [super::Tag] {
    let text = header.text.as_bytes();
    let mut at = 0;
    let mut count = 0;
    for pair in header.tags {
        let (name, value) = (pair.name.range(), pair.value.range());
        let is_framed = name.start == at + 1
            && value.start == name.end + 2
            && text[at] == b'['
            && text[name.end..].starts_with(b" \"")
            && text[value.end..].starts_with(b"\"]\n");
        if !is_framed || !text[name].iter().all(u8::is_ascii_alphanumeric) {
            break;
        }
        at = value.end + 3;
        count += 1;
    }
    // The frames account for two quotes and a line feed each. Any other such byte needs an escape.
    let odd =
        text[..at].iter().map(|&byte| u32::from(!(b' '..=b'~').contains(&byte) | (byte == b'"') | (byte == b'\\')));
    &header.tags[..if odd.sum::<u32>() as usize == 3 * count { count } else { 0 }]
}

/// Appends text from between games as `%` lines, which readers skip. Rules and a forum's wrappers hold no words, and go.
pub(crate) fn aside(text: &str, out: &mut String) {
    for line in text.lines().map(str::trim) {
        let words = line.trim_matches(|c: char| !c.is_alphanumeric());
        if !words.is_empty() && !words.eq_ignore_ascii_case("pgn") {
            out.extend([if line.starts_with('%') { "" } else { "% " }, &crate::support::text::printable(line), "\n"]);
        }
    }
}
