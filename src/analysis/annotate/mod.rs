//! Analysis with an engine: which positions are searched, what is said of each error, and how that is written.

mod notes;
mod reason;
mod schedule;
mod search;
mod suite;

pub(crate) use notes::{Errors, annotate, forget};
pub(crate) use schedule::{Plan, is_analysed};
pub(crate) use search::{Answer, Effort, Question, Searcher};
pub(crate) use suite::{Solution, Task};
