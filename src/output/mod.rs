//! Tables, CSV, JSON, Parquet, diagnostics and safe files. Nothing here knows how results were made.

mod columns;
mod file;
pub(crate) mod interrupt;
pub(crate) mod panel;
#[cfg(feature = "parquet")]
mod parquet;
mod rows;
mod split;
mod table;
mod temporary;

pub(crate) use columns::{Choice, Columns};
pub(crate) use file::{Finished, Output, safe_name};
pub(crate) use rows::{Cell, Column, RowFormat, Rows, Shape, Type};
pub(crate) use split::Split;
pub(crate) use table::Table;
