//! Plumbing that knows no chess: safe text, large hash tables, and records in a temporary file.

#[cfg(feature = "cli")]
pub(crate) mod ledger;
pub(crate) mod shards;
pub(crate) mod text;
