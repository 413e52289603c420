//! Tells a table of games from its first bytes, and turns its records into PGN.

use super::cells::Cells;
use super::columns::GAME_COLUMNS;
use super::csv::Heading;
use super::frame::{self, Framed};
use super::json;
use super::record::{Written, check_length};
use crate::chess::notation::characters::{is_space, skip};

#[derive(Clone, Debug)]
pub(crate) enum Records {
    Json,
    Csv(Heading),
}

impl Records {
    /// Whether these are the first bytes of JSON with games.
    pub fn is_json(head: &[u8]) -> bool {
        let start = skip(head, |c| is_space(c) || c == '[');
        let after_key = || {
            let key = start.strip_prefix(b"{")?.trim_ascii_start().strip_prefix(b"\"")?;
            key.splitn(2, |&byte| byte == b'"').nth(1)?.trim_ascii_start().strip_prefix(b":")
        };
        let has_key =
            |key: &&str| memchr::memmem::find(&head.to_ascii_lowercase(), format!("\"{key}\"").as_bytes()).is_some();
        after_key().is_some()
            && (frame::after_wrapper(start).is_some() || GAME_COLUMNS.iter().chain(&["players"]).any(has_key))
    }

    /// The table that has this heading, if it is one of games.
    pub fn under(heading: &str, below: &[u8]) -> Option<Self> {
        Heading::of(heading, below).map(Self::Csv)
    }

    /// Where a block's first record probably starts.
    pub fn guess(&self, block: &[u8]) -> Option<usize> {
        let after = |sign: &[u8]| memchr::memmem::find(block, sign).map(|at| at + sign.len());
        match self {
            Self::Json => after(b"\n{").or_else(|| after(b"},{")).map(|at| at - 1),
            Self::Csv(_) => after(b"\"\n").or_else(|| after(b"\n")),
        }
    }

    pub fn converter(&self) -> Converter<'_> {
        match self {
            Self::Json => Converter::Json,
            Self::Csv(heading) => Converter::Csv(heading, Box::new(Cells::new(heading.separator))),
        }
    }
}

pub(crate) enum Converter<'a> {
    Json,
    Csv(&'a Heading, Box<Cells>),
}

impl Converter<'_> {
    /// What stands at the start of a non-empty input, or `None` if that depends on input still to come.
    pub fn next(&mut self, input: &[u8], is_last: bool) -> Option<Framed> {
        match self {
            Self::Json => frame::next(input, is_last),
            Self::Csv(heading, cells) => heading.next(cells, input, is_last),
        }
    }

    /// Appends a record's game, or the record itself if it has none. The error says what is wrong with the record.
    pub fn write(&mut self, record: &str, out: &mut String) -> Result<Written, String> {
        check_length(record.len())?;
        let written = match self {
            Self::Json => json::write(record, out).map_err(|error| {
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
            out.push_str(record);
        }
        Ok(written)
    }
}
