//! Keeping an archive: the edits that `filter` makes, its order, its names, and games merged or taken apart.

mod complete;
mod edits;
pub(crate) mod names;
mod order;
mod tree;

pub(crate) use complete::complete;
pub(crate) use edits::{AddOpening, Edits, Strip, TagValue};
pub(crate) use names::NameTags;
pub(crate) use order::Order;
pub(crate) use tree::{Merged, split_variations};
