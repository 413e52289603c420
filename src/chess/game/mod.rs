//! The one game: what it holds, one walk through it, one set of edits and one writer.

mod branches;
mod builder;
mod code;
mod detached;
mod edit;
mod export;
mod finding;
#[cfg(feature = "cli")]
mod json;
mod model;
mod movetext;
mod needs;
mod node;
mod place;
mod standard;
mod verdict;
mod walk;
mod write;

pub(crate) use branches::Branches;
pub(crate) use builder::{GameBuilder, MovesBuilder, write_list};
pub(crate) use code::{Code, Severity};
pub(crate) use detached::Detached;
pub(crate) use edit::Snapshot;
pub(crate) use finding::Finding;
pub(crate) use model::{Buffers, Game, Kind, Origin, Setup, WrittenMove};
pub(crate) use needs::Needs;
pub(crate) use node::Node;
pub(crate) use place::Place;
pub use verdict::Verdict;
pub(crate) use walk::Spot;
pub(crate) use write::Layout;
