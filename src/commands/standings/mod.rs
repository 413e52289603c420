//! `standings`: the events in some inputs, ranked and laid out.

mod columns;
mod command;
mod cross;
mod events;
mod job;
mod table;

pub(crate) use columns::Figure;
pub(crate) use command::{Format, Options, standings};
pub(crate) use table::Regulations;
