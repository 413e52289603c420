//! Tells a table of games from its first bytes, and turns its records into PGN.

use super::cells::Cells;
use super::content::Content;
use super::csv::Heading;
use super::frame::{self, Framed};
use super::hints::Hints;
use super::json::Objects;
use super::record::{Written, check_length};
use crate::chess::notation::characters::{is_space, skip};

#[derive(Clone, Debug)]
pub(crate) enum Records {
    Json(Objects),
    Csv(Heading),
}

impl Records {
    /// The table that starts with these bytes, if they are JSON with games or positions.
    pub fn of_json(head: &[u8], hints: &Hints) -> Option<Self> {
        let start = skip(head, |c| is_space(c) || c == '[');
        let key = start.strip_prefix(b"{")?.trim_ascii_start().strip_prefix(b"\"")?;
        key.splitn(2, |&byte| byte == b'"').nth(1)?.trim_ascii_start().strip_prefix(b":")?;
        let objects = Objects::new(head, hints);
        let has_key = |key: &str| memchr::memmem::find(&head.to_ascii_lowercase(), key.as_bytes()).is_some();
        let has_chess = objects.content.is_some()
            || frame::after_wrapper(start).is_some()
            || [r#""pgn""#, r#""movetext""#, r#""moves""#, r#""players""#].into_iter().any(has_key);
        has_chess.then_some(Self::Json(objects))
    }

    /// The table that has this heading, if it is one of games.
    pub fn under(heading: &str, below: &[u8], hints: &Hints) -> Option<Self> {
        Heading::of(heading, below, hints).map(Self::Csv)
    }

    /// What its columns hold, unless each record says that for itself.
    pub fn content(&self) -> Option<&Content> {
        match self {
            Self::Json(objects) => objects.content.as_ref(),
            Self::Csv(heading) => Some(&heading.content),
        }
    }

    /// Where a block's first record probably starts.
    pub fn guess(&self, block: &[u8]) -> Option<usize> {
        let after = |sign: &[u8]| memchr::memmem::find(block, sign).map(|at| at + sign.len());
        match self {
            Self::Json(_) => after(b"\n{").or_else(|| after(b"},{")).map(|at| at - 1),
            Self::Csv(_) => after(b"\"\n").or_else(|| after(b"\n")),
        }
    }

    pub fn converter(&self) -> Converter<'_> {
        match self {
            Self::Json(objects) => Converter::Json(objects),
            Self::Csv(heading) => Converter::Csv(heading, Box::new(Cells::new(heading.separator))),
        }
    }
}

pub(crate) enum Converter<'a> {
    Json(&'a Objects),
    Csv(&'a Heading, Box<Cells>),
}

impl Converter<'_> {
    /// What stands at the start of a non-empty input, or `None` if that depends on input still to come.
    pub fn next(&mut self, input: &[u8], is_last: bool) -> Option<Framed> {
        match self {
            Self::Json(_) => frame::next(input, is_last),
            Self::Csv(heading, cells) => heading.next(cells, input, is_last),
        }
    }

    /// Appends a record's game, or the record itself if it has none. The error says what is wrong with the record.
    pub fn write(&mut self, record: &str, out: &mut String) -> Result<Written, String> {
        check_length(record.len())?;
        let start = out.len();
        let written = match self {
            Self::Json(objects) => objects.write(record, out).map_err(|error| {
                // The library counts lines from the record's start.
                let message = error.to_string();
                format!(
                    "the JSON is damaged ({})",
                    message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause)
                )
            }),
            Self::Csv(heading, cells) => heading.write(cells, record, out),
        }?;
        if matches!(written, Written::NoGame) {
            out.truncate(start);
            out.push_str(record);
        }
        Ok(written)
    }
}
