//! Tables, Parquet, compression and safe files. Nothing here knows how results were made.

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
mod series;
mod sink;
mod sorter;
mod split;
mod syncing;
mod table;
mod temporary;
mod transaction;

pub(crate) use file::Output;
pub(crate) use listing::Listing;
pub(crate) use name::{extension, safe_name};
pub(crate) use rows::{Column, RowFormat, Rows, Shape, TableStyle, push_member, repeated, unguarded};
pub(crate) use series::Series;
pub(crate) use sink::{Sink, Stream};
pub(crate) use sorter::{Sorter, scratch_folder};
pub(crate) use split::Split;
pub(crate) use table::Table;
pub(crate) use transaction::Transaction;
