//! `fix`: games as standard PGN, repaired where that is certain.

mod command;
mod copies;
mod job;
mod mend;
mod part;

pub(crate) use command::{Options, Target, fix};
