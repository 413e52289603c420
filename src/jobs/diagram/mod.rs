//! `diagram`: picks positions from games and rows, and draws them.

mod pick;
mod press;

pub(crate) use pick::{Moment, Pick, Picked};
pub(crate) use press::{Format, Press};
