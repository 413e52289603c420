//! `elo`: ratings from results, and the figures of matches.

mod command;
mod job;
mod tables;

pub(crate) use command::{Options, Question, elo};
