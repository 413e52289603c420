//! FEN, with X-FEN and Shredder-FEN castling.

mod read;
mod write;

pub(crate) use read::{Fault, parse, resembles};
pub(crate) use write::{Writer, to_string};
