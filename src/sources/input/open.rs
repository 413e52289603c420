//! Opens an input and takes off its wrappings: archives, compression and UTF-16.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use encoding_rs::{Encoding, UTF_8};

use super::compression::{Compression, Explained};
use super::frames::Frames;
use super::{HEAD, Input, Peeked, encoding};
use crate::sources::databases::{self, Family};
use crate::sources::records::{Batches, Hints};
use crate::sources::storage::{self, Storage};

/// Wrappings within wrappings that are taken off.
const DEEPEST: usize = 4;

/// A member's header or an empty directory. One that was to be split in parts has a marker before it.
pub(super) fn starts_zip(head: &[u8]) -> bool {
    let unmarked = [b"PK00", b"PK\x07\x08"].into_iter().find_map(|marker| head.strip_prefix(marker)).unwrap_or(head);
    unmarked.starts_with(b"PK\x03\x04") || head.starts_with(b"PK\x05\x06")
}

fn starts_parquet(head: &[u8]) -> bool {
    // A page or the footer follows, and neither starts with text.
    matches!(head, [b'P', b'A', b'R', b'1', 0x15 | 0x19, ..])
}

pub(super) const TAR_HEADER: usize = 512;

pub(super) fn starts_tar(head: &[u8]) -> bool {
    matches!(head.get(257..263), Some(b"ustar\0" | b"ustar ")) && head.contains(&0)
}

/// What one input or member of an archive holds, without its wrappings.
pub(crate) enum Body<'a> {
    /// Plain bytes on disk, of which any thread can read any part, with the first [`HEAD`] of them.
    File {
        file: File,
        size: u64,
        head: Vec<u8>,
    },
    Stream(Peeked<&'a mut dyn Read>),
    /// A database or a table that is no text, with its bytes that have not been counted as consumed.
    Records(Batches, u64),
}

impl Body<'_> {
    pub fn head(&self) -> &[u8] {
        match self {
            Self::File { head, .. } => head,
            Self::Stream(reader) => reader.head(),
            Self::Records(..) => &[],
        }
    }
}

pub(crate) struct Opener<'a> {
    /// What `--encoding` says.
    pub encoding: Option<&'static Encoding>,
    pub hints: &'a Hints,
    /// Counts the bytes taken from disk or pipe.
    pub consumed: &'a AtomicU64,
    /// Whether the caller shares out the work, so that frames and parts of files may be read by other threads.
    pub parallel: bool,
    /// Gets each name with its bytes, or with why they cannot be read.
    pub visit: &'a mut dyn FnMut(&str, io::Result<Body>),
}

/// The code page that `--encoding` names. Any other encoding is converted as a whole stream.
pub(crate) fn given_code_page(encoding: Option<&'static Encoding>) -> Option<&'static Encoding> {
    encoding.filter(|&encoding| encoding.is_single_byte() || encoding == UTF_8)
}

struct Counted<'a, R>(R, &'a AtomicU64);

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.fetch_add(count as u64, Ordering::Relaxed);
        Ok(count)
    }
}

impl<R: Seek> Seek for Counted<'_, R> {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

impl Opener<'_> {
    /// Visits each source in an input.
    pub fn open(&mut self, input: &Input) {
        let name = input.name();
        let result = match input {
            Input::Stdin => self.stream(&name, &mut Counted(io::stdin().lock(), self.consumed), 0),
            Input::File { path, size, .. } => File::open(path).and_then(|file| self.file(&name, file, *size)),
            Input::Database { family, index, parts } => {
                self.database_on_disk(&name, *family, index, parts, input.size().unwrap_or(0))
            }
            Input::Positions(text) => self.text(&name, &mut text.as_bytes()),
            Input::Bytes { bytes, .. } => self.stream(&name, &mut Counted(&bytes[..], self.consumed), 0),
            #[cfg(feature = "parquet")]
            Input::Table(table) => table.batches(self.hints).map(|all| (self.visit)(&name, Ok(Body::Records(all, 0)))),
            Input::Unreadable { cause, .. } => Err(io::Error::other(cause.clone())),
        };
        self.report(name, result);
    }

    pub(super) fn report(&mut self, name: String, result: io::Result<()>) {
        if let Err(error) = result {
            (self.visit)(&name, Err(error));
        }
    }

    fn file(&mut self, name: &str, mut file: File, size: Option<u64>) -> io::Result<()> {
        if let Some(size) = size.filter(|&size| self.parallel && size > HEAD as u64) {
            let mut head = Vec::with_capacity(HEAD);
            (&file).take(HEAD as u64).read_to_end(&mut head)?;
            file.rewind()?;
            if starts_zip(&head) {
                return self.zip(name, Counted(file, self.consumed), 0);
            }
            if starts_parquet(&head) {
                return self.parquet(name, Storage::new(file)?, size);
            }
            if databases::starts_archive(&head) {
                return self.chessbase_archive(name, &Storage::new(file)?, size);
            }
            if cfg!(unix)
                && Compression::of(&head).is_none()
                && !starts_tar(&head)
                && encoding::wide(&head, self.encoding).is_none()
            {
                (self.visit)(name, Ok(Body::File { file, size, head }));
                return Ok(());
            }
        }
        self.stream(name, &mut Counted(file, self.consumed), 0)
    }

    pub(super) fn stream(&mut self, name: &str, reader: &mut dyn Read, depth: usize) -> io::Result<()> {
        if depth > DEEPEST {
            return Err(io::Error::other("archives are nested too deep"));
        }
        let mut reader = Peeked::new(reader, HEAD);
        if starts_zip(reader.head()) {
            // A zip's directory stands at its end, so a long one from a pipe is spooled.
            let mut spool = storage::spool();
            io::copy(&mut reader, &mut spool)?;
            return self.zip(name, spool, depth);
        }
        if starts_parquet(reader.head()) {
            return self.parquet(name, Storage::of_stream(reader)?, 0);
        }
        if databases::starts_archive(reader.head()) {
            return self.chessbase_archive(name, &Storage::of_stream(reader)?, 0);
        }
        if starts_tar(reader.head()) {
            return self.tar(name, reader, depth);
        }
        if let Some(format) = Compression::of(reader.head()) {
            let shared = self.has_helpers() && matches!(format, Compression::Zstd | Compression::Bzip2);
            let decoder =
                if shared { Box::new(Frames::new(format, Box::new(reader))) } else { format.decoder(reader)? };
            return self.stream(name, &mut Explained { decoder, format: format.name() }, depth + 1);
        }
        match encoding::wide(reader.head(), self.encoding) {
            Some(_) => self.text(name, &mut encoding::narrowed(reader, self.encoding)),
            None => {
                (self.visit)(name, Ok(Body::Stream(reader)));
                Ok(())
            }
        }
    }

    fn text(&mut self, name: &str, reader: &mut dyn Read) -> io::Result<()> {
        (self.visit)(name, Ok(Body::Stream(Peeked::new(reader, HEAD))));
        Ok(())
    }

    /// Whether other threads may decode parts of the input.
    fn has_helpers(&self) -> bool {
        self.parallel && rayon::current_num_threads() > 1
    }

    fn database_on_disk(
        &mut self,
        name: &str,
        family: Family,
        index: &Path,
        parts: &[(&str, PathBuf)],
        size: u64,
    ) -> io::Result<()> {
        let mut open = |wanted: &str| {
            let path = parts.iter().find(|(ending, _)| *ending == wanted);
            path.map(|(_, path)| Storage::new(File::open(path)?)).transpose()
        };
        let stem = index.file_stem().unwrap_or_default().to_string_lossy();
        let batches = databases::open(family, &stem, &mut open, self.encoding)?;
        (self.visit)(name, Ok(Body::Records(batches, size)));
        Ok(())
    }

    fn chessbase_archive(&mut self, name: &str, archive: &Storage, mut size: u64) -> io::Result<()> {
        databases::open_archive(archive, self.encoding, self.has_helpers(), |member, batches| {
            let name = member.map_or(name.into(), |member| format!("{name}/{member}"));
            (self.visit)(&name, batches.map(|batches| Body::Records(batches, std::mem::take(&mut size))));
        })
    }

    #[cfg(feature = "parquet")]
    fn parquet(&mut self, name: &str, file: Storage, size: u64) -> io::Result<()> {
        let batches = super::parquet::batches(file, self.hints, self.has_helpers())?;
        (self.visit)(name, Ok(Body::Records(batches, size)));
        Ok(())
    }

    #[cfg(not(feature = "parquet"))]
    fn parquet(&mut self, _: &str, _: Storage, _: u64) -> io::Result<()> {
        Err(io::Error::other("this is Parquet, and arbiter was built without its feature `parquet`"))
    }
}
