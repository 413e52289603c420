//! Ronald de Man's Syzygy tablebases, which have the exact result of each position with few pieces.
//!
//! A file holds one balance of material. A position becomes an index into it (`index`), and the values by index are
//! compressed in small blocks (`pairs`). Only a file's header is kept in memory, so its size does not matter.

mod file;
mod index;
mod material;
mod pairs;
mod probe;
mod table;

pub(crate) use probe::Tablebase;
