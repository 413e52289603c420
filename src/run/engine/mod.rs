//! Chess engines, which are separate programs that speak UCI.

mod budget;
mod find;
mod info;
mod pool;
mod process;
mod uci;

pub(crate) use budget::Budget;
pub(crate) use pool::{Engines, Options};
pub(crate) use process::Failure;
pub(crate) use uci::Engine;
