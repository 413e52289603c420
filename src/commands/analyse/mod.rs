//! `analyse`: games with an engine's evaluations and the reasons for their errors, or the results of a test suite.

mod command;
mod job;
mod suite;

pub(crate) use command::{Format, Options, analyse};
