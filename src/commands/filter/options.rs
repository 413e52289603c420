//! What `filter` is asked to do.

use std::num::NonZeroU64;
use std::path::PathBuf;

use super::job::{GameFormat, Lines};
use crate::analysis::curate::Edits;
use crate::chess::game::Layout;
use crate::commands::SideTable;
use crate::query::select::Keep;

#[derive(Default)]
pub(crate) struct Options {
    /// Only the number of the games is written.
    pub count: bool,
    /// The format of the output. By default, games stay games, and rows stay rows unless they are edited.
    pub format: Option<GameFormat>,
    /// The layout of movetext. By default, movetext stays as it was written, unless an edit changes it.
    pub layout: Option<Layout>,
    pub edits: Edits,
    /// A table of old and new names, which are added to the edits.
    pub rename: Option<PathBuf>,
    pub lines: Lines,
    /// Lists of fields, tags and expressions. One after a `-` sorts downwards.
    pub sort: Vec<String>,
    pub split: Option<SplitBy>,
    /// Which of some duplicates is kept.
    pub keep: Keep,
    /// The file for the duplicates that are dropped.
    pub duplicates: Option<PathBuf>,
    pub duplicates_table: Option<SideTable>,
    pub log: Option<SideTable>,
}

/// How the games are dealt into files.
pub(crate) enum SplitBy {
    Field(String),
    Count(NonZeroU64),
}
