//! Ratings and match statistics from results alone.

mod fit;
mod groups;
mod list;
mod matches;
mod pool;
mod sample;
mod solve;
mod spanning;
mod sprt;

pub(crate) use list::{Anchor, Rated, RatingList, rate};
pub(crate) use matches::{Circumstances, Matches, Tally};
pub(crate) use pool::{Contest, Pool};
pub(crate) use sample::Estimates;
pub(crate) use sprt::{Model, Sprt};
