//! Counts, lists and quotations in messages.

use std::borrow::Cow;

/// Cuts a text to at most `most` characters, the last an ellipsis if any were cut.
#[inline]
pub(crate) fn shortened(text: &str, most: usize) -> Cow<'_, str> {
    if text.len() <= most { Cow::Borrowed(text) } else { cut(text, most) }
}

fn cut(text: &str, most: usize) -> Cow<'_, str> {
    match (text.char_indices().nth(most.saturating_sub(1)), text.chars().nth(most)) {
        (Some((end, _)), Some(_)) => Cow::Owned(format!("{}…", &text[..end])),
        _ => Cow::Borrowed(text),
    }
}

/// `1 game`, `12,345 games`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    let mut text = String::with_capacity(noun.len() + 16);
    push_counted(count, noun, &mut text);
    text
}

#[inline]
pub(crate) fn push_counted(count: u64, noun: &str, out: &mut String) {
    push_thousands(count, out);
    out.push(' ');
    out.push_str(noun);
    if count != 1 {
        out.push_str(if noun.ends_with("ch") { "es" } else { "s" });
    }
}

/// What `str::trim` gives, sooner where there is plainly nothing to trim.
#[inline]
pub(crate) fn trimmed(text: &str) -> &str {
    let is_solid = |end: Option<&u8>| end.is_none_or(u8::is_ascii_graphic);
    if is_solid(text.as_bytes().first()) && is_solid(text.as_bytes().last()) { text } else { text.trim() }
}

pub(crate) fn thousands(count: u64) -> String {
    let mut text = String::new();
    push_thousands(count, &mut text);
    text
}

fn push_thousands(count: u64, out: &mut String) {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(count);
    for (place, digit) in digits.chars().enumerate() {
        if place > 0 && (digits.len() - place).is_multiple_of(3) {
            out.push(',');
        }
        out.push(digit);
    }
}

/// `a`, `a or b`, `a, b or c`.
pub(crate) fn listed<T: ToString>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// The known word that a misspelt one is most like, if any is like it.
pub(crate) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = known.into_iter().map(|other| (strsim::jaro_winkler(word, other), other));
    likeness.filter(|&(likeness, _)| likeness > 0.75).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, other)| other)
}

/// `Tal, M; Keres, P and 3 others`. Names have commas of their own.
pub(crate) fn first_named(names: &[&str], most: usize) -> String {
    match names.split_at_checked(most).filter(|(_, others)| !others.is_empty()) {
        Some((named, others)) => format!("{} and {}", named.join("; "), counted(others.len() as u64, "other")),
        None => names.join("; "),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_and_lists_read_as_english() {
        assert_eq!([counted(1, "game"), counted(1_002_003, "game")], ["1 game", "1,002,003 games"]);
        assert_eq!([listed(["a"], "or"), listed(["a", "b", "c"], "or")], ["a", "a, b or c"]);
        assert_eq!([shortened("Réti", 4), shortened("Réti", 3)], ["Réti", "Ré…"]);
    }
}
