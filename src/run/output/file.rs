//! Where a command's data goes: standard output, a device, or a file that appears only when it is whole.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use super::Stream;
use super::compress::Compressor;
use super::syncing::Syncing;
use super::temporary::{Temporary, named};
use crate::run::session::Terminal;
use crate::sources::input::Compression;
use crate::support::text::is_unsafe;

const BUFFER: usize = 64 << 10;

pub(crate) struct Output {
    name: String,
    writer: BufWriter<Box<dyn Write + Send>>,
    compressor: Option<Compressor>,
    temporary: Option<Temporary>,
    pub is_terminal: bool,
    pub(super) terminal: Terminal,
    #[cfg(feature = "parquet")]
    pub(super) batches: Option<super::sink::TakeBatch>,
}

impl Output {
    pub(super) fn of_stream(stream: Stream, terminal: Terminal) -> Self {
        Self {
            name: stream.name.into(),
            writer: BufWriter::with_capacity(if stream.is_terminal { 0 } else { BUFFER }, stream.writer),
            compressor: None,
            temporary: None,
            is_terminal: stream.is_terminal,
            terminal,
            #[cfg(feature = "parquet")]
            batches: stream.batches,
        }
    }

    pub(super) fn new(
        name: String,
        file: File,
        temporary: Option<Temporary>,
        compression: Option<Compression>,
    ) -> Self {
        let is_terminal = file.is_terminal();
        let writer: Box<dyn Write + Send> =
            if temporary.is_some() { Box::new(Syncing::new(file)) } else { Box::new(file) };
        let compressor = compression.map(Compressor::new);
        let writer = BufWriter::with_capacity(BUFFER, writer);
        Self {
            name,
            writer,
            compressor,
            temporary,
            is_terminal,
            terminal: Terminal::default(),
            #[cfg(feature = "parquet")]
            batches: None,
        }
    }

    pub fn is_colored(&self) -> bool {
        self.terminal.colors(self.is_terminal)
    }

    /// The columns and lines of the terminal, if this is one.
    pub fn screen(&self) -> Option<(usize, usize)> {
        self.is_terminal.then_some(self.terminal.size)
    }

    pub fn width(&self) -> Option<usize> {
        self.screen().map(|(width, _)| width)
    }

    /// Fails if this is a terminal, which cannot show `what`.
    pub fn refuse_terminal(&self, what: &str) -> io::Result<()> {
        if self.is_terminal {
            Err(io::Error::other(format!("{what} is not text: name a file with -o")))
        } else {
            Ok(())
        }
    }

    /// The file that it will become, if it is one.
    pub fn path(&self) -> Option<&Path> {
        self.temporary.as_ref().map(|temporary| temporary.target.as_path())
    }

    /// A writer for text copied from an input: as it is, but to a terminal without its control characters.
    pub fn copied(&mut self) -> impl Write {
        Copied(self)
    }

    /// Writes out and closes the file, which is not yet in place.
    pub(super) fn finish(mut self) -> io::Result<Option<Temporary>> {
        let finished = self.compressor.take().map_or(Ok(()), |compressor| compressor.finish(&mut self.writer));
        finished.map_err(|error| named(&self.name, &error))?;
        self.flush()?;
        Ok(self.temporary)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = match &mut self.compressor {
            Some(compressor) => compressor.write(bytes, &mut self.writer),
            None => self.writer.write(bytes),
        };
        written.map_err(|error| named(&self.name, &error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| named(&self.name, &error))
    }
}

struct Copied<'a>(&'a mut Output);

impl Write for Copied<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.0.is_terminal {
            return self.0.write(bytes);
        }
        let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
        self.0
            .write_all(text.replace(|c| is_unsafe(c) && c != '\n' && c != '\t', "\u{FFFD}").as_bytes())
            .map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
