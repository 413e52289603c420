//! `filter`: the selected games, copied or written anew.

mod command;
mod destination;
mod held;
mod job;
mod options;
mod originals;
mod part;
mod records;
mod renames;

pub(crate) use command::filter;
pub(crate) use job::{GameFormat, Lines};
pub(crate) use options::{Options, SplitBy};
