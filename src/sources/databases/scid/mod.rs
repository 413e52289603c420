//! Scid's databases, in versions 4 and 5. The two differ in their index and their names, and store games alike.

mod game;
mod index;
mod movetext;
mod namebase;
mod pieces;
mod reader;
#[cfg(test)]
pub(crate) mod writer;

pub(super) use index::Version;
pub(super) use reader::open;
