//! Opens an input and takes off its wrappings: zip, compression and UTF-16.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::sync::atomic::{AtomicU64, Ordering};

use encoding_rs::Encoding;

use super::compression::{Compression, Explained};
use super::frames::Frames;
use super::paths::promises_chess;
use super::{HEAD, Input, Peeked, encoding, foreign};
use crate::sources::records::Batches;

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
    /// A table that is no text.
    Records(Batches),
}

impl Body<'_> {
    pub fn head(&self) -> &[u8] {
        match self {
            Self::File { head, .. } => head,
            Self::Stream(reader) => reader.head(),
            Self::Records(_) => &[],
        }
    }
}

pub(crate) struct Opener<'a> {
    /// What `--encoding` says.
    pub encoding: Option<&'static Encoding>,
    /// Counts the bytes taken from disk or pipe.
    pub consumed: &'a AtomicU64,
    /// Whether the caller shares out the work, so that frames and parts of files may be read by other threads.
    pub parallel: bool,
    /// Gets each name with its bytes, or with why they cannot be read.
    pub visit: &'a mut dyn FnMut(&str, io::Result<Body>),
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
            Input::Positions(text) => self.text(&name, &mut text.as_bytes()),
            Input::Unreadable { cause, .. } => Err(io::Error::other(cause.clone())),
        };
        self.report(name, result);
    }

    fn report(&mut self, name: String, result: io::Result<()>) {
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
                return self.parquet(name, file);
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

    fn stream(&mut self, name: &str, reader: &mut dyn Read, depth: usize) -> io::Result<()> {
        if depth > DEEPEST {
            return Err(io::Error::other("archives are nested too deep"));
        }
        let mut reader = Peeked::new(reader, HEAD);
        if starts_zip(reader.head()) {
            // A zip's directory stands at its end, so a long one from a pipe is spooled.
            let mut spool = tempfile::spooled_tempfile(HEAD);
            io::copy(&mut reader, &mut spool)?;
            return self.zip(name, spool, depth);
        }
        if starts_parquet(reader.head()) {
            let mut spool = tempfile::spooled_tempfile(HEAD);
            io::copy(&mut reader, &mut spool)?;
            return self.parquet(name, spool);
        }
        if starts_tar(reader.head()) {
            return self.tar(name, reader, depth);
        }
        if let Some(format) = Compression::of(reader.head()) {
            let shared = self.parallel
                && rayon::current_num_threads() > 1
                && matches!(format, Compression::Zstd | Compression::Bzip2);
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

    #[cfg(feature = "parquet")]
    fn parquet(&mut self, name: &str, file: impl Read + Seek + Send + 'static) -> io::Result<()> {
        let batches = super::parquet::batches(file, self.parallel && rayon::current_num_threads() > 1)?;
        (self.visit)(name, Ok(Body::Records(batches)));
        Ok(())
    }

    #[cfg(not(feature = "parquet"))]
    fn parquet(&mut self, _: &str, _: impl Read) -> io::Result<()> {
        Err(io::Error::other("this is Parquet, and arbiter was built without its feature `parquet`"))
    }

    /// Reads the members that have the names of chess files, in the order in which they stand.
    fn tar(&mut self, name: &str, reader: impl Read, depth: usize) -> io::Result<()> {
        let mut has_chess = false;
        for member in tar::Archive::new(reader).entries()? {
            let mut member = member?;
            let path = member.path()?.display().to_string();
            if member.header().entry_type().is_file() && promises_chess(&path) == Some(true) {
                has_chess = true;
                let name = format!("{name}/{path}");
                let result = self.stream(&name, &mut member, depth + 1);
                self.report(name, result);
            }
        }
        if has_chess { Ok(()) } else { Err(io::Error::other("the tar archive has no .pgn, .fen or .epd file")) }
    }

    /// Reads the members that have the names of chess files, or all members if none has.
    fn zip(&mut self, name: &str, reader: impl Read + Seek, depth: usize) -> io::Result<()> {
        let corrupt = |error| io::Error::other(format!("the zip archive is truncated or corrupt ({error})"));
        let mut archive = zip::ZipArchive::new(reader).map_err(corrupt)?;
        let names =
            archive.file_names().map(|name| name.map(String::from)).collect::<Result<Vec<_>, _>>().map_err(corrupt)?;
        let hidden = |member: &str| {
            member.ends_with('/')
                || member.split('/').any(|part| part.starts_with('.') && part.len() > 2 || part == "__MACOSX")
        };
        let mut members: Vec<(&str, usize)> =
            names.iter().map(String::as_str).zip(0..).filter(|(member, _)| !hidden(member)).collect();
        let best = members
            .iter()
            .map(|(member, _)| promises_chess(member))
            .max()
            .ok_or_else(|| io::Error::other("the zip archive is empty"))?;
        let office = members
            .iter()
            .any(|(member, _)| matches!(*member, "[Content_Types].xml" | "content.xml"))
            .then_some(foreign::WORD);
        if let Some(advice) = office
            .or_else(|| members.iter().find_map(|(member, _)| foreign::by_extension(member)))
            .filter(|_| best.is_none())
        {
            return Err(io::Error::other(advice));
        }
        members.retain(|(member, _)| promises_chess(member) == best || member.to_ascii_lowercase().ends_with(".zip"));
        members.sort_unstable();
        for (member, index) in members {
            let name = format!("{name}/{member}");
            let decoder = archive.by_index(index).map_err(io::Error::other);
            let result =
                decoder.and_then(|decoder| self.stream(&name, &mut Explained { decoder, format: "zip" }, depth + 1));
            self.report(name, result);
        }
        let (distinct, start) = (archive.len(), archive.central_directory_start());
        if count_members(archive.into_inner(), start)? > distinct {
            return Err(io::Error::other(
                "the zip archive has several members of one name, of which only the last was read",
            ));
        }
        Ok(())
    }
}

/// The entries of a zip's directory, of which the library keeps only one for each name.
fn count_members(reader: impl Read + Seek, start: u64) -> io::Result<usize> {
    let (mut reader, mut entry, mut count) = (io::BufReader::new(reader), [0; 46], 0);
    reader.seek(io::SeekFrom::Start(start))?;
    while reader.read_exact(&mut entry).is_ok() && entry.starts_with(b"PK\x01\x02") {
        // The lengths of the name, the extra field and the comment.
        let lengths = entry[28..34].as_chunks().0.iter().map(|&length| i64::from(u16::from_le_bytes(length)));
        reader.seek_relative(lengths.sum())?;
        count += 1;
    }
    Ok(count)
}
