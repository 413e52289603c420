//! ChessBase's archives (`.cbv`), which hold the files of a database in compressed blocks.

mod huffman;
mod lz;
mod members;
mod unpack;

pub(crate) use members::starts_archive;
pub(crate) use unpack::open_archive;
