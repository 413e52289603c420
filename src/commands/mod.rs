//! Each command as a function of a session, a selection of games, plain options and a sink. Nothing here knows about
//! arguments or the process.

pub(crate) mod analyse;
pub(crate) mod check;
mod copy;
mod diagnostic;
pub(crate) mod diagram;
mod diff;
pub(crate) mod elo;
mod engine_work;
pub(crate) mod explain;
pub(crate) mod fields;
pub(crate) mod filter;
pub(crate) mod fix;
mod games;
mod journal;
mod log;
pub(crate) mod moves;
pub(crate) mod names;
#[cfg(feature = "pdf")]
mod pdf;
pub(crate) mod position;
pub(crate) mod publish;
pub(crate) mod puzzles;
mod repertoire;
mod rows;
mod run;
mod selection;
pub(crate) mod standings;
pub(crate) mod stats;
#[cfg(test)]
mod tests;
pub(crate) mod tree;

pub(crate) use analyse::analyse;
pub(crate) use check::check;
pub(crate) use diagram::diagram;
pub(crate) use elo::elo;
pub(crate) use fields::fields;
pub(crate) use filter::filter;
pub(crate) use fix::fix;
pub(crate) use games::games;
pub(crate) use moves::moves;
pub(crate) use names::names;
pub(crate) use position::position;
pub(crate) use publish::publish;
pub(crate) use puzzles::puzzles;
pub(crate) use repertoire::RepertoireFiles;
pub(crate) use rows::{RowOptions, SideTable};
pub(crate) use run::{Report, write_text};
pub(crate) use selection::{Reading, Selection};
pub(crate) use standings::standings;
pub(crate) use stats::stats;
pub(crate) use tree::tree;
