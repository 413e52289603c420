//! What becomes of one record of a table.

use crate::chess::pgn::{Syntax, limits};

/// What a record has appended to the text of its block.
pub(crate) enum Written {
    /// PGN, which is still to be read.
    Text,
    /// One game with its tags and tokens.
    Built(Box<Syntax>),
    /// Nothing but what shows the record, since it holds no game.
    NoGame,
}

impl From<Option<Syntax>> for Written {
    fn from(syntax: Option<Syntax>) -> Self {
        syntax.map_or(Self::Text, |syntax| Self::Built(syntax.into()))
    }
}

/// Records that follow each other in a table which is no text.
pub(crate) trait RecordBatch: Send {
    fn len(&self) -> usize;

    /// Appends the game of one record. The error says what is wrong with the record.
    fn write(&self, index: usize, out: &mut String) -> Result<Written, String>;
}

pub(crate) fn check_length(bytes: usize) -> Result<(), String> {
    if bytes < limits::GAME_BYTES {
        Ok(())
    } else {
        Err(format!("the row is longer than {} MiB", limits::GAME_BYTES >> 20))
    }
}

/// A whole table that is no text. Nothing is asked of it after an error.
pub(crate) type Batches = Box<dyn Iterator<Item = std::io::Result<Box<dyn RecordBatch>>>>;
