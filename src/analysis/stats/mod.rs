//! Totals and groups. Everything is a sum, a histogram or a record with a fixed tie-break, so threads, files and
//! machines combine the same way.

mod accumulator;
mod census;
mod counter;
mod counts;
mod group;
mod grouping;
mod lessons;
mod merge;
mod recent;
mod saved;
pub(crate) mod summary;
mod totals;

pub(crate) use census::{Census, Section};
pub(crate) use counts::Counts;
pub(crate) use group::{Group, Groups};
pub(crate) use grouping::{Buffers, Grouping, Per, Plan, SEPARATOR};
pub(crate) use lessons::{Example, Lesson, Lessons};
pub(crate) use merge::Merge;
pub(crate) use saved::Tally;
pub(crate) use totals::{Best, Totals};
