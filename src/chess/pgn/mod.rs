//! Tags, movetext and game boundaries: nom parsers and the writer. Nothing here knows whether a move is legal.

pub(crate) mod boundary;
mod closing;
pub(crate) mod comment;
mod date;
mod header;
pub(crate) mod heading;
pub(crate) mod limits;
pub(crate) mod page;
pub(crate) mod reader;
mod span;
mod syntax;
pub(crate) mod tag;
pub(crate) mod token;
mod value;
pub(crate) mod write;

pub(crate) use date::Date;
pub(crate) use header::{Header, Key, Tag};
pub(crate) use span::Span;
pub(crate) use syntax::{Damage, Item, Marker, Syntax};
pub(crate) use token::{Kind, Token};
pub(crate) use value::{Outcome, Ruleset};
