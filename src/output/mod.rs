//! Tables, CSV, JSON, Parquet, diagnostics and safe files. Nothing here knows how results were made.

mod file;
pub(crate) mod interrupt;
pub(crate) mod panel;
#[cfg(feature = "parquet")]
mod parquet;
mod rows;
mod split;
mod table;
mod temporary;

pub(crate) use file::{Finished, Output, safe_name};
pub(crate) use rows::{Column, RowFormat, Rows, Shape};
pub(crate) use split::Split;
pub(crate) use table::Table;
