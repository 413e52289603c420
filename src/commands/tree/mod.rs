//! `tree`: the moves of the games that reach a position.

mod command;
mod gaps;
mod job;
mod page;
mod rows;
mod screen;

pub(crate) use command::{Format, MOST_PLIES, Options, tree};
