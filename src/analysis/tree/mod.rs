//! Opening trees: the moves that games make in each position, and books of them.

pub(crate) mod book;
mod branch;
mod figures;
mod outline;
mod reach;
mod repertoire;
mod table;

pub(crate) use branch::{Branch, Evidence, Moves, key};
pub(crate) use figures::{Figures, Visit};
pub(crate) use outline::{Outline, Step};
pub(crate) use reach::Reach;
pub(crate) use repertoire::graft;
pub(crate) use table::{Played, Table, TableBuilder};
