//! Selecting games: by tags, by play, by place, and once each.

mod board;
mod by_play;
mod by_tags;
mod condition;
mod duplicates;
mod lines;
mod selector;

pub(crate) use board::{Material, Pattern};
pub(crate) use by_play::{ByPlay, Feature, parse_moves};
pub(crate) use by_tags::{ByTags, EcoRange};
pub(crate) use condition::parse_condition;
pub(crate) use duplicates::{Fates, Keep, Pair, Policy, Sameness, share_occasion};
pub(crate) use lines::Lines;
pub(crate) use selector::{ByPlace, Criteria, Selector, Window, keep};
