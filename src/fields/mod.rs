//! The one vocabulary: every name that a flag or a template may use for something about a game, a side or a move.

mod at;
mod entry;
mod field;
mod line;
mod readers;
mod registry;
mod template;

pub(crate) use at::At;
pub(crate) use entry::Scope;
pub(crate) use field::Field;
pub(crate) use line::Spell;
pub(crate) use registry::REGISTRY;
pub(crate) use template::{Filled, Template};
