//! `moves`: a row or a position for each half-move of each valid game's main line.

mod command;
mod job;
mod positions;

pub(crate) use command::{Format, Options, moves};
