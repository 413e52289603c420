//! FEN, EPD, SAN, UCI and other languages' letters: nom parsers and writers.

pub(crate) mod epd;
pub(crate) mod fen;
mod language;
pub(crate) mod san;
pub(crate) mod text;
pub(crate) mod write;

pub(crate) use language::{Language, Letter};
pub(crate) use san::{Mark, San, Shape};
pub(crate) use write::Notation;

/// What a nom parser of ours returns. Errors carry nothing: the callers that report one know where they stand.
pub(crate) type Parsed<'a, T> = nom::IResult<&'a [u8], T, ()>;
