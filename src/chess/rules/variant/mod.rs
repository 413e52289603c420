//! The variants of Lichess.
//!
//! Each variant has one file, which says how it differs from chess by the questions of [`rules::Rules`]. A position
//! knows its variant. Where that is not chess, the position's methods hand over to those of `play.rs`, which put a
//! variant's answers together. So chess pays one test for each question, and no caller has to know of variants.

mod antichess;
mod atomic;
mod crazyhouse;
mod horde;
mod king_of_the_hill;
mod name;
mod play;
mod pockets;
mod racing_kings;
mod rules;
mod three_check;

pub(crate) use name::Variant;
pub(crate) use pockets::Pockets;
pub(crate) use rules::{Breach, Ending};
pub(crate) use three_check::CHECKS_TO_WIN;
