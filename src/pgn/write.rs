//! Writing games.

use std::borrow::Cow;

use super::Outcome;
use crate::notation::Notation;
use crate::rules::{Color, Move, Position};
use crate::text::{is_unsafe, needs_no_escape, printable, push_integer};

/// The standard's longest line.
pub(crate) const WIDTH: usize = 79;

/// One part of a game's movetext, with its moves resolved.
#[derive(Clone, PartialEq, Debug)]
pub(crate) enum Element<'a> {
    Move(Move),
    /// A move at or after an error in its line, as it was written.
    Unplayed(Cow<'a, str>),
    Comment(Cow<'a, str>),
    Nag(u8),
    Open,
    Close,
}

impl Element<'_> {
    pub fn into_owned(self) -> Element<'static> {
        match self {
            Self::Move(played) => Element::Move(played),
            Self::Unplayed(text) => Element::Unplayed(text.into_owned().into()),
            Self::Comment(text) => Element::Comment(text.into_owned().into()),
            Self::Nag(nag) => Element::Nag(nag),
            Self::Open => Element::Open,
            Self::Close => Element::Close,
        }
    }
}

/// The elements outside all variations.
pub(crate) fn main_line<'a>(elements: &'a [Element<'a>]) -> impl Iterator<Item = &'a Element<'a>> {
    let mut depth = 0;
    elements.iter().filter(move |element| {
        depth += usize::from(matches!(element, Element::Open));
        let inside = depth > 0;
        depth -= usize::from(matches!(element, Element::Close));
        !inside
    })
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

/// Appends movetext, its result and the blank line after it. A `width` of 0 puts it all on one line.
pub(crate) fn movetext(
    start: &Position,
    elements: &[Element],
    result: Outcome,
    notation: Notation,
    width: usize,
    out: &mut String,
) {
    let mut page =
        Page { line_start: out.len(), out, width: if width == 0 { usize::MAX } else { width }, glue: true, chunk: 0 };
    let mut line = Line { before: *start, now: *start };
    let (mut outer, mut interrupted) = (Vec::new(), true);
    for element in elements {
        match element {
            Element::Move(_) | Element::Unplayed(_) => {
                // A number stays on the line of its move.
                page.word(|out| {
                    if line.now.turn == Color::White || interrupted {
                        push_integer(line.now.fullmove.into(), out);
                        if line.now.turn == Color::White { out.push_str(". ") } else { out.push_str("... ") }
                    }
                    line.play(if let Element::Move(played) = *element { played } else { Move::PASS });
                    match element {
                        &Element::Move(played) => notation.write(&line.before, played, &line.now, out),
                        Element::Unplayed(text) => out.push_str(&printable(text)),
                        _ => {}
                    }
                });
            }
            Element::Comment(text) => page.comment(text),
            Element::Nag(nag) => page.word(|out| out.extend(["$", itoa::Buffer::new().format(*nag)])),
            Element::Open => {
                outer.push(line);
                line.now = line.before;
                page.word(|out| out.push('('));
                page.glue = true;
            }
            Element::Close => {
                line = outer.pop().unwrap_or(line);
                page.glue = true;
                page.word(|out| out.push(')'));
            }
        }
        interrupted = !matches!(element, Element::Move(_) | Element::Unplayed(_));
    }
    // The standard has no marker for a double forfeit, and `0-0` would be read as castling.
    page.word(|out| out.push_str(if result == Outcome::DoubleForfeit { "*" } else { result.text() }));
    page.out.push_str("\n\n");
}

/// The positions before and after a line's last move.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    pub before: Position,
    pub now: Position,
}

impl Line {
    #[inline]
    pub fn play(&mut self, played: Move) {
        self.before = self.now;
        self.now.play(played);
    }
}

/// Fills lines with words.
struct Page<'a> {
    out: &'a mut String,
    width: usize,
    line_start: usize,
    /// The next word follows the last without a space.
    glue: bool,
    /// Where the last space stands.
    chunk: usize,
}

impl Page<'_> {
    #[inline]
    fn word(&mut self, write: impl FnOnce(&mut String)) {
        let glued = std::mem::take(&mut self.glue);
        if !glued {
            self.chunk = self.out.len();
            self.out.push(' ');
        }
        write(self.out);
        if self.out.len() - self.line_start > self.width {
            self.wrap(glued);
        }
    }

    fn wrap(&mut self, glued: bool) {
        if self.out[self.line_start..].chars().nth(self.width).is_none() {
            return;
        }
        // A line that starts with `%` would be skipped by readers.
        if self.chunk > self.line_start && !self.out[self.chunk..].starts_with(" %") {
            self.out.replace_range(self.chunk..=self.chunk, "\n");
            self.line_start = self.chunk + 1;
        } else if glued && self.out.ends_with([')', '(']) {
            self.line_start = self.out.len();
            self.out.insert(self.line_start - 1, '\n');
        }
    }

    /// A comment's own line breaks are kept. Braces inside it become parentheses, since no reader could tell its end.
    fn comment(&mut self, text: &str) {
        let odd = |c: char| c == '{' || c == '}' || is_unsafe(c) && c != '\n';
        let mut text = Cow::Borrowed(text.trim_ascii());
        if text.contains(odd) {
            let mend = |c| match c {
                '{' => '(',
                '}' => ')',
                _ if odd(c) => ' ',
                _ => c,
            };
            text = text.chars().map(mend).collect();
        }
        self.word(|out| out.push('{'));
        self.glue = true;
        for (index, row) in text.trim_ascii().split('\n').enumerate() {
            if index > 0 {
                self.out.push('\n');
                (self.line_start, self.glue) = (self.out.len(), true);
            }
            let mut rest = row.trim_ascii();
            self.glue &= index == 0 || !rest.starts_with('%');
            while !rest.is_empty() {
                // A command such as `[%clk 0:05:00]` stays on one line where it can.
                let command =
                    rest.starts_with("[%").then(|| rest.find(']')).flatten().filter(|&end| end < 40).unwrap_or(0);
                let (word, after) = rest.split_at(rest[command..].find(' ').map_or(rest.len(), |end| command + end));
                self.word(|out| out.push_str(word));
                rest = after.trim_ascii_start();
            }
        }
        self.glue = true;
        self.word(|out| out.push('}'));
    }
}
