//! Runs a job over blocks of input in parallel, with ordered results, bounded memory and progress.
//!
//! A worker reads a block, guesses where its first game starts, and scans from there. Then it waits its turn on the
//! source's [`chain::Chain`], scans the one game that straddles the cut, and so confirms its guess and learns its
//! game and line numbers. Replay and the job run in parallel again, and the results are folded in input order.

mod chain;
#[cfg(any(test, fuzzing))]
pub(crate) mod equivalence;
#[cfg(feature = "cli")]
mod feeder;
mod job;
#[cfg(feature = "cli")]
mod order;
#[cfg(feature = "cli")]
mod progress;
mod record;
#[cfg(feature = "cli")]
mod run;
mod split;
#[cfg(feature = "cli")]
mod task;
#[cfg(feature = "cli")]
mod turn;
mod worker;

pub(crate) use chain::{Block, Chain};
pub(crate) use job::{Job, Select};
#[cfg(feature = "cli")]
pub(crate) use progress::Progress;
pub(crate) use record::{Needs, Place, Record};
#[cfg(feature = "cli")]
pub(crate) use run::{Settings, run};
pub(crate) use worker::Worker;

/// Bytes in a block: with its codes, it stays in a core's second-level cache.
pub(crate) const BLOCK: usize = 512 << 10;
