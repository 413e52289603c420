//! Typed Parquet. The workers keep cells by column, as codes of a dictionary. The writer gives them the codes of their
//! row group, and the pool packs them into pages.
//!
//! The parquet crate's column writers take a value at a time and count a reference for each text, which costs three
//! times as much as all the rest of `moves`, and its file writer holds 1.4 KB for each column of each row group to the
//! end. So only the format's Thrift structures come from a library.

mod chunk;
mod extremes;
mod footer;
mod hybrid;
mod page;
mod plain;
mod store;
mod values;
mod writer;

pub(super) use values::Values;
pub(super) use writer::Writer;
