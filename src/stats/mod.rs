//! Totals and groups. Everything is a sum, a histogram or a record with a fixed tie-break, so threads, files and
//! machines combine the same way.

mod group;
mod grouping;
mod merge;
mod saved;
pub(crate) mod summary;
mod totals;

pub(crate) use group::{Group, Groups, Sort};
pub(crate) use grouping::{Grouping, SEPARATOR};
pub(crate) use merge::Merge;
pub(crate) use saved::Tally;
pub(crate) use totals::{Best, Counts, Totals};
