//! The files of one database, wherever they are kept.

use std::io;

use crate::sources::storage::Storage;

/// Gives the file of a database that has an ending, if there is one.
pub(crate) type Parts<'a> = dyn FnMut(&str) -> io::Result<Option<Storage>> + 'a;

pub(super) struct Files<'a, 'p> {
    /// The name of the files without their endings.
    pub stem: &'a str,
    pub parts: &'a mut Parts<'p>,
}

impl Files<'_, '_> {
    pub fn optional(&mut self, ending: &str) -> io::Result<Option<Storage>> {
        (self.parts)(ending).map_err(|error| io::Error::other(format!("{}.{ending}: {error}", self.stem)))
    }

    /// `content` says what the file holds, for the message that it is missing.
    pub fn required(&mut self, ending: &str, content: &str) -> io::Result<Storage> {
        let file = self.optional(ending)?;
        file.ok_or_else(|| {
            io::Error::other(format!("the database lacks {}.{ending}, which holds its {content}", self.stem))
        })
    }

    pub fn damaged(&self, ending: &str, cause: &str) -> io::Error {
        io::Error::other(format!("{}.{ending} is damaged: {cause}", self.stem))
    }
}
