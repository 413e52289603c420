//! Spellings that are probably one name.

mod census;
mod forms;
mod groups;
mod keys;
mod search;
mod slips;
mod tags;

pub(crate) use census::{Census, Mention};
pub(crate) use search::{Proposal, propose};
pub(crate) use tags::NameTags;
