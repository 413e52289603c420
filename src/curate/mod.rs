//! Keeping an archive: the edits that `filter` makes, and games merged or taken apart.

mod edits;
mod tree;

pub(crate) use edits::{Edits, Strip};
pub(crate) use tree::{Merged, split_variations};
