//! `filter`: the selected games, copied or written anew.

mod held;
mod job;
mod originals;
mod part;

pub(crate) use held::Held;
pub(crate) use job::{Count, Filter, GameFormat, Lines};
pub(crate) use originals::Originals;
pub(crate) use part::{Part, Written};
