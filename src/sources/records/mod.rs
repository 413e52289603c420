//! Games that come as the records of a table, in JSON, CSV or Parquet. A cell that holds PGN or movetext is read as
//! such, and a game that is structured goes through the builder. Both end in the one judge.

mod abridged;
mod batches;
mod cells;
mod content;
mod csv;
mod dates;
mod frame;
mod game_cell;
mod headings;
mod hints;
mod json;
mod layout;
mod lichess;
mod object;
mod positions;
mod record;
mod results;
mod row;
mod table;
mod tree;

pub(crate) use abridged::Abridged;
pub(crate) use batches::{Batches, Nature};
pub(crate) use cells::{Cells, SEPARATORS, Trial, try_separators};
pub(crate) use content::Content;
pub(crate) use frame::Framed;
pub(crate) use headings::{Meaning, NESTING};
pub(crate) use hints::{DateOrder, Hints};
pub(crate) use positions::Positions;
pub(crate) use record::{LeftOut, RecordBatch, Request, Written, check_length};
pub(crate) use table::{Converter, Records};
