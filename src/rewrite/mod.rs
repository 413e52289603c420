//! Games taken apart, edited and written again.

mod draft;
mod edits;
mod json;
mod standard;
mod tree;

pub(crate) use draft::{Draft, Layout};
pub(crate) use edits::{Edits, Strip};
pub(crate) use standard::standardise;
pub(crate) use tree::Tree;
