//! FEN, with X-FEN and Shredder-FEN castling.

mod placement;
mod rank;
mod read;
mod state;
mod write;

#[cfg(test)]
pub(crate) use read::position;
pub(crate) use read::{Fault, Fen, length, parse, parse_as, resembles};
pub(crate) use write::{Writer, identity, placement, to_string};
