//! Where the caller wants a command's output.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

pub(crate) enum Sink {
    /// A file, which is compressed if its name says so, and appears only when it is whole.
    File(PathBuf),
    Stream(Stream),
}

/// Something that is written as the run goes, such as standard output or memory.
pub(crate) struct Stream {
    pub(super) name: &'static str,
    pub(super) writer: Box<dyn Write + Send>,
    pub is_terminal: bool,
    /// The file behind it, which must be no input.
    pub(super) file: Option<Handle>,
    /// Takes a table that would be Parquet, in place of the writer.
    #[cfg(feature = "parquet")]
    pub(super) batches: Option<TakeBatch>,
}

/// Takes a table's batches, with the columns and types of its Parquet. The first has no rows.
#[cfg(feature = "parquet")]
pub(crate) type TakeBatch = Box<dyn FnMut(arrow_array::RecordBatch) -> io::Result<()> + Send>;

impl Stream {
    pub fn new(name: &'static str, writer: impl Write + Send + 'static) -> Self {
        Self {
            name,
            writer: Box::new(writer),
            is_terminal: false,
            file: None,
            #[cfg(feature = "parquet")]
            batches: None,
        }
    }

    #[cfg(feature = "parquet")]
    pub fn or_batches(self, take: TakeBatch) -> Self {
        Self { batches: Some(take), ..self }
    }

    pub fn stdout() -> Self {
        let stream = Self::new("standard output", io::stdout());
        Self { is_terminal: io::stdout().is_terminal(), file: Handle::stdout().ok(), ..stream }
    }
}

impl Sink {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Stream(_) => None,
        }
    }
}
