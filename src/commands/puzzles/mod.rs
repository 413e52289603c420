//! `puzzles`: the positions of some games in which one line wins, as a table, as games or as a worksheet.

mod command;
mod job;
mod record;

pub(crate) use command::{Format, Options, puzzles};
