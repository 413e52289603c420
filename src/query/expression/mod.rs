//! The language of `--where`, `--columns` and `--by`: a grammar, a check of types, and trees that are evaluated over
//! the positions of a game's main line.

mod check;
mod column;
mod context;
mod evaluate;
mod formula;
mod grammar;
mod mistake;
#[cfg(test)]
mod naive;
mod play;
mod plies;
mod query;
mod squares;
mod syntax;
mod text;
mod tree;
mod words;

pub(crate) use column::{Expression, Subject, items};
pub(crate) use context::Context;
pub(crate) use evaluate::number_in;
pub(crate) use formula::{Aggregate, Formula, Function};
pub(crate) use plies::Plies;
pub(crate) use query::Query;
pub(crate) use text::{Comparison, Test};
