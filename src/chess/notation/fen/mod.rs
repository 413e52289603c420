//! FEN, with X-FEN and Shredder-FEN castling.

mod placement;
mod rank;
mod read;
mod write;

#[cfg(test)]
pub(crate) use read::position;
pub(crate) use read::{Fault, Fen, parse, resembles};
pub(crate) use write::Writer;
pub(crate) use write::to_string;
