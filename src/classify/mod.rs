//! Names for what a game holds: openings, mate patterns, time controls, terminations, clocks and evaluations.

pub(crate) mod annotation;
pub(crate) mod mate;
mod name;
pub(crate) mod opening;
pub(crate) mod tags;

pub(crate) use name::{Name, fold};
