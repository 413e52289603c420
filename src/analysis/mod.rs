//! One capability in each module. They do not know each other.

pub(crate) mod annotate;
pub(crate) mod curate;
pub(crate) mod rating;
pub(crate) mod repair;
pub(crate) mod stats;
pub(crate) mod tournament;
pub(crate) mod tree;
