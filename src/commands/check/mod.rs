//! `check`: every finding, and the totals.

mod baseline;
mod budget;
mod cells;
mod command;
mod job;
mod news;
mod summary;

pub(crate) use budget::Searches;
pub(crate) use command::{Format, Options, check};
