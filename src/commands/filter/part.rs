//! What `filter` makes of some games.

use crate::chess::game::Game;
use crate::commands::copy::Table;
use crate::run::pipeline::Problem;

/// A game in [`Part::text`].
#[derive(Default)]
pub(crate) struct Written {
    pub end: usize,
    /// The value of `split_by`.
    pub key: String,
    /// The game's rows of the log.
    pub log: String,
    /// The sort key, for a game that is held back.
    pub(super) order: Vec<u8>,
    pub(super) serial: Option<u32>,
    pub(super) original: String,
}

/// A game as it was read.
pub(crate) struct Original {
    pub(super) serial: u32,
    pub(super) line: u64,
    /// Equal for two games of which neither can add to the other.
    pub(super) tags_hash: u64,
    pub(super) text: String,
}

#[derive(Default)]
pub(crate) struct Part {
    pub text: Vec<u8>,
    pub games: Vec<Written>,
    /// The table from which rows were copied into `text`.
    pub table: Option<Table>,
    /// Duplicates, as they were read.
    pub duplicates: String,
    pub duplicates_table: Option<Table>,
    pub dropped: u64,
    pub originals: Vec<Original>,
    pub to_merge: Vec<Game<'static>>,
    /// Games too damaged to be edited, which were copied if the format is PGN.
    pub unedited: u64,
    pub losses: Vec<Problem>,
}
