//! From blocks of bytes to judged games, by the tuned path where it will vouch for a game and else by the plain one.
//!
//! A worker guesses where its block's first game starts, and scans from there. Then it waits its turn on the source's
//! [`Chain`], scans the one game that straddles the cut, and so confirms its guess and learns its game and line
//! numbers. The replay runs in parallel again.

mod chain;
mod clean;
mod convert;
#[cfg(any(test, feature = "fuzzing"))]
pub(crate) mod equivalence;
mod rows;
mod source;
mod split;
mod worker;

pub(crate) use chain::{Block, Chain};
pub(crate) use clean::CleanGames;
pub(crate) use convert::BrokenRow;
pub(crate) use source::{Harvest, NO_CHESS, Source};
pub(crate) use worker::Worker;

/// The most bytes in a block: with its codes, it stays in a core's second-level cache.
pub(crate) const BLOCK: usize = 512 << 10;
