//! Spellings that are probably one name.

mod census;
mod forms;
mod groups;
mod keys;
mod likeness;
mod search;
mod slips;
mod tags;
mod years;

pub(crate) use census::{Census, Mention};
pub(crate) use likeness::may_be_one_player;
pub(crate) use search::{Proposal, Spelling, propose};
pub(crate) use tags::NameTags;
