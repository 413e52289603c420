//! How Polyglot's opening books name a position and a move.

mod code;
mod key;
mod numbers;

pub(crate) use code::MoveCode;
pub(crate) use key::{Keyed, key};
