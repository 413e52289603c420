//! The one finder of tactical motifs in a line of moves. Their names are those of Lichess's puzzle themes, and
//! `docs/analysis.md` defines each.

mod board;
mod finder;
mod line;
mod tactics;

pub(crate) use finder::{Found, Motif, find, names};
pub(crate) use line::Line;
