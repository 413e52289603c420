//! One file for each command, which joins the capabilities into a job. Nothing here knows about arguments.

pub(crate) mod check;
mod copy;
mod diagnostic;
pub(crate) mod diagram;
pub(crate) mod diff;
pub(crate) mod elo;
pub(crate) mod explain;
pub(crate) mod fields;
pub(crate) mod filter;
pub(crate) mod fix;
pub(crate) mod games;
pub(crate) mod log;
pub(crate) mod moves;
pub(crate) mod names;
pub(crate) mod position;
pub(crate) mod publish;
pub(crate) mod standings;
pub(crate) mod stats;
pub(crate) mod tree;

pub(crate) use copy::Headings;
