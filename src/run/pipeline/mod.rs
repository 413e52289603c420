//! Runs a job over blocks of input on a session's pool, with ordered results, bounded memory and progress.

mod backlog;
mod feeder;
mod fold;
mod halt;
mod job;
mod order;
mod piece;
mod run;
mod slot;
mod sought;
mod task;
mod turn;

pub(crate) use backlog::Backlog;
pub(crate) use job::{Job, ReadReport};
pub(crate) use piece::Problem;
pub(crate) use run::run;
pub(crate) use task::Settings;
