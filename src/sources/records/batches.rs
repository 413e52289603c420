//! An input whose records come in batches, and not as text.

use super::positions::Positions;
use super::record::RecordBatch;

/// A whole database, or a table that is no text.
pub(crate) struct Batches {
    pub nature: Nature,
    pub records: u64,
    /// Nothing is asked of it after an error.
    pub all: Box<dyn Iterator<Item = std::io::Result<Box<dyn RecordBatch>>>>,
}

pub(crate) enum Nature {
    Database,
    /// A table of games, with what its columns leave in doubt.
    Games(Vec<String>),
    Positions(Positions),
}
