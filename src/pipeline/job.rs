//! What the pipeline asks of those who use it.

use std::any::Any;

use super::{Needs, Record};
use crate::pgn::Header;

pub(crate) trait Job: Sync {
    type Part: Send + 'static;
    /// Whether skipped lines that hold moves come as records. Otherwise they are only counted.
    const WANTS_STRAYS: bool = false;

    fn needs(&self) -> Needs;
    /// Runs on any thread, on games that follow each other in one source.
    fn work(&self, records: &[Record]) -> Self::Part;
    /// Whether folding this part may write to the terminal.
    fn prints(_: &Self::Part) -> bool {
        true
    }
}

/// Any job behind one type, so that the pipeline is compiled once.
pub(super) struct AnyJob<'a> {
    pub work: &'a (dyn Fn(&[Record]) -> AnyPart + Sync),
    pub needs: Needs,
    pub wants_strays: bool,
}

pub(super) struct AnyPart {
    pub part: Box<dyn Any + Send>,
    pub prints: bool,
}

/// Narrows the games that a job sees, in three ever costlier steps.
pub(crate) trait Select: Sync {
    /// What `choose` hands to `admit`.
    type Note;

    fn needs(&self) -> Needs;
    /// Whether every game is selected.
    fn is_empty(&self) -> bool;
    /// By tags and number, before the replay.
    fn screen(&self, header: Header, game: u64) -> bool;
    /// After the replay, on any thread.
    fn choose(&self, records: &mut Vec<Record>) -> Self::Note;
    /// Whether `admit` has anything to do.
    fn is_ordered(&self) -> bool;
    /// In input order. Says whether any later game could still be wanted.
    fn admit(&self, records: &mut Vec<Record>, note: Self::Note) -> bool;
}
