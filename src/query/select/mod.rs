//! Selecting games: by their tags, their play and their place, and once each.

mod board;
mod condition;
mod criteria;
mod duplicates;
mod eco;
mod lines;
mod marks;
mod selector;
mod window;

pub(crate) use board::{Material, Pattern};
pub(crate) use condition::parse_condition;
pub(crate) use criteria::Criteria;
pub(crate) use duplicates::{Decisions, Keep, Pair, Policy, Sameness, share_occasion};
pub(crate) use eco::EcoRange;
pub(crate) use lines::{Lines, parse_moves};
pub(crate) use marks::{Mark, Marks, Matches};
pub(crate) use selector::{Edit, Selected, Selector, keep};
pub(crate) use window::Window;
