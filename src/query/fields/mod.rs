//! The one vocabulary: every name that a flag or a template may use for something about a game, a side or a move.

mod at;
mod definition;
mod field;
mod line;
mod readers;
mod registry;
mod template;

pub(crate) use at::At;
pub(crate) use definition::{Definition, Reference, Scope};
pub(crate) use field::Field;
pub(crate) use registry::REGISTRY;
pub(crate) use template::{Filled, Template};
