//! Typed Parquet. The workers keep cells by column, as codes of a dictionary, and the pool packs those into pages.
//!
//! The parquet crate writes the page headers and the footer. Its column writers take a value at a time and count a
//! reference for each text, which costs three times as much as all the rest of `moves`.

mod chunk;
mod hybrid;
mod plain;
mod store;
mod values;
mod writer;

pub(super) use values::Values;
pub(super) use writer::Writer;
