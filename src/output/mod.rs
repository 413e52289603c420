//! Tables, Parquet, compression and safe files. Nothing here knows how results were made.

mod commit;
mod compress;
mod durable;
mod file;
pub(crate) mod interrupt;
mod listing;
mod name;
pub(crate) mod panel;
#[cfg(feature = "parquet")]
mod parquet;
mod rows;
mod series;
mod sorter;
mod split;
mod syncing;
mod table;
mod temporary;
mod transaction;

pub(crate) use file::Output;
pub(crate) use listing::Listing;
pub(crate) use name::safe_name;
pub(crate) use rows::{Column, RowFormat, Rows, Shape, push_member, repeated, unguarded};
pub(crate) use series::Series;
pub(crate) use sorter::{Sorter, scratch_folder};
pub(crate) use split::Split;
pub(crate) use table::Table;
pub(crate) use transaction::Transaction;
