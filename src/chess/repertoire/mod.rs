//! The moves that a repertoire, a book or a reference archive has in each position, and where a game leaves them.

mod horizon;
mod leaving;
mod table;

pub(crate) use leaving::Departure;
pub(crate) use table::{Known, Repertoire};
