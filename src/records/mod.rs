//! Games that come as the records of a table, in JSON or CSV. Each record is written as PGN and then read like any
//! other game, so there is no second way to judge one.

mod cells;
mod columns;
mod csv;
mod frame;
mod json;
mod lichess;
mod score;
mod table;
mod tree;

pub(crate) use cells::{Cells, SEPARATORS, Trial, try_separators};
#[cfg(feature = "parquet")]
pub(crate) use columns::GAME_COLUMNS;
pub(crate) use frame::Framed;
pub(crate) use table::{Converter, Records};
