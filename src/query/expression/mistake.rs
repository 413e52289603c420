//! What is wrong with an expression, and where.

use nom::error::{ErrorKind, ParseError};
use unicode_width::UnicodeWidthStr;

use crate::chess::pgn::Span;
use crate::support::text::printable;

#[derive(Debug)]
pub(super) struct Mistake<'a> {
    /// A part of the expression's text.
    pub at: &'a str,
    pub cause: String,
}

impl<'a> Mistake<'a> {
    pub fn new(at: &'a str, cause: impl Into<String>) -> Self {
        Self { at, cause: cause.into() }
    }

    /// The cause, and the whole text with carets under the place.
    pub fn shown_in(&self, whole: &str) -> String {
        let line = |text: &str| printable(&text.replace(['\n', '\r', '\t'], " ")).into_owned();
        let before = &whole[..Span::locate(self.at.as_bytes(), whole.as_bytes()).start as usize];
        let (indent, carets) = (" ".repeat(line(before).width()), "^".repeat(line(self.at).width().max(1)));
        format!("{}\n\n  {}\n  {indent}{carets}", printable(&self.cause), line(whole))
    }
}

impl<'a> ParseError<&'a str> for Mistake<'a> {
    fn from_error_kind(input: &'a str, _: ErrorKind) -> Self {
        Self::new(input, "")
    }

    fn append(_: &'a str, _: ErrorKind, other: Self) -> Self {
        other
    }
}
