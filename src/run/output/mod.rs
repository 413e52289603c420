//! Tables, Parquet, compression and safe files. Nothing here knows how results were made.

#[cfg(feature = "parquet")]
mod arrow;
mod columns;
mod commit;
mod compress;
mod durable;
mod file;
mod listing;
mod name;
pub(crate) mod panel;
#[cfg(feature = "parquet")]
mod parquet;
mod rows;
mod schema;
mod sink;
mod sorter;
mod split;
mod syncing;
mod table;
mod temporary;
mod transaction;

pub(crate) use columns::Columns;
pub(crate) use file::Output;
pub(crate) use listing::Listing;
pub(crate) use name::{extension, safe_name};
pub(crate) use rows::{Batch, Rows, SharedCells, Stretch};
pub(crate) use schema::{Column, RowFormat, Schema, TableStyle, repeated, unguarded};
pub(crate) use sink::{Sink, Stream};
pub(crate) use sorter::{Sorter, scratch_folder};
pub(crate) use split::Split;
pub(crate) use table::Table;
pub(crate) use transaction::Transaction;
