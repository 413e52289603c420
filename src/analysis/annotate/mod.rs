//! Analysis with an engine: which positions are searched, what is said of each error, how that is written, and
//! which positions make puzzles.

mod mine;
mod notes;
mod reason;
mod schedule;
mod search;
mod suite;

pub(crate) use mine::{Puzzle, mine};
pub(crate) use notes::{Errors, annotate, forget};
pub(crate) use schedule::{Plan, is_analysed};
pub(crate) use search::{Answer, Choice, Effort, MultiPv, Question, Searcher};
pub(crate) use suite::{Solution, Task};
