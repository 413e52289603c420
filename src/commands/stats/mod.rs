//! `stats`: counts games, and presents the tally.

mod advice;
mod command;
mod figures;
mod groups;
mod heat;
mod job;
mod order;
mod overview;
mod profile;
mod report;
mod view;

pub(crate) use command::{Options, stats};
pub(crate) use view::{Format, View};
