//! Runs a job over blocks of input on the one pool, with ordered results, bounded memory and progress.

mod backlog;
mod feeder;
mod job;
mod order;
mod progress;
mod run;
mod sought;
mod task;
mod turn;

pub(crate) use backlog::Backlog;
pub(crate) use job::{Job, ReadReport};
pub(crate) use progress::Progress;
pub(crate) use run::{run, start_pool};
pub(crate) use task::{Problem, Settings};
