//! FEN, EPD, SAN, UCI and other languages' letters: nom parsers and writers.

pub(crate) mod characters;
mod described;
pub(crate) mod descriptive;
pub(crate) mod epd;
pub(crate) mod fen;
mod language;
pub(crate) mod san;
mod usual;
pub(crate) mod write;

pub(crate) use characters::Parsed;
pub(crate) use described::Described;
pub(crate) use language::{Language, Letter};
pub(crate) use san::{Mark, San, Shape};
pub(crate) use write::Notation;
