//! The one game: what it holds, one walk through it, one set of edits and one writer.

mod branches;
mod builder;
mod code;
#[cfg(feature = "cli")]
mod detached;
#[cfg(feature = "cli")]
mod edit;
#[cfg(feature = "cli")]
mod export;
mod finding;
#[cfg(feature = "cli")]
mod json;
mod model;
mod movetext;
mod needs;
mod node;
mod place;
#[cfg(feature = "cli")]
mod standard;
mod verdict;
#[cfg(feature = "cli")]
mod walk;
#[cfg(feature = "cli")]
mod write;

pub(crate) use branches::Branches;
pub(crate) use builder::{GameBuilder, MovesBuilder, write_list};
pub(crate) use code::{Code, Severity};
#[cfg(feature = "cli")]
pub(crate) use detached::Detached;
#[cfg(feature = "cli")]
pub(crate) use edit::Snapshot;
pub(crate) use finding::Finding;
pub(crate) use model::{Buffers, Game, Kind, Origin, Setup, WrittenMove};
pub(crate) use needs::Needs;
pub(crate) use node::Node;
pub(crate) use place::Place;
pub use verdict::Verdict;
#[cfg(feature = "cli")]
pub(crate) use walk::Spot;
#[cfg(feature = "cli")]
pub(crate) use write::Layout;
