//! `standings`: the events in some inputs, ranked and laid out.

mod bulletin;
mod columns;
mod command;
mod cross;
mod events;
mod job;
mod table;

pub(super) use bulletin::Bulletin;
pub(crate) use columns::Figure;
pub(crate) use command::{Format, Options, Ranking, standings};
pub(crate) use table::Regulations;
