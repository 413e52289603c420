//! The public library: thin, owned views of the engine. All that is `pub` here is promised for good.

mod diagram;
mod game;
mod position;
mod reader;

pub use diagram::Diagram;
pub use game::{Finding, Game};
pub use position::{Error, Position};
pub use reader::Reader;
