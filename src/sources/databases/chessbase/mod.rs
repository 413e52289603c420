//! ChessBase's classic databases (`.cbh` and its companions), and its archives of them (`.cbv`).

mod annotations;
mod archive;
mod codes;
mod entities;
mod header;
mod movetext;
mod pieces;
mod reader;
mod setup;
mod signs;
mod tables;
mod tree;
#[cfg(test)]
pub(crate) mod writer;

pub(crate) use archive::{open_archive, starts_archive};
pub(super) use reader::open;
