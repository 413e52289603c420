//! Games that come as the records of a table, in JSON, CSV or Parquet. A cell that holds PGN or movetext is read as
//! such, and a game that is structured goes through the builder. Both end in the one judge.

mod cells;
pub(crate) mod columns;
mod csv;
mod frame;
mod json;
mod lichess;
mod record;
mod table;
mod tree;

pub(crate) use cells::{Cells, SEPARATORS, Trial, try_separators};
pub(crate) use frame::Framed;
pub(crate) use record::{Batches, RecordBatch, Written, check_length};
pub(crate) use table::{Converter, Records};
