//! Tags, movetext and game boundaries: nom parsers and the writer. Nothing here knows whether a move is legal.

pub(crate) mod boundary;
mod comment;
mod game;
pub(crate) mod limits;
pub(crate) mod reader;
pub(crate) mod rows;
pub(crate) mod tag;
pub(crate) mod token;
mod value;
pub(crate) mod write;

pub(crate) use game::{Damage, Game, Item, Span};
pub(crate) use tag::{Header, Key, Tag};
pub(crate) use token::{Kind, Token};
pub(crate) use value::{Date, Outcome, Variant};
pub(crate) use write::Element;
