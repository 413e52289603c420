//! Where a command's data goes: standard output, a device, or a file that appears only when it is whole.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use super::temporary::Temporary;
use crate::text::is_unsafe;

const BUFFER: usize = 64 << 10;

/// A writer that compresses as the name of its file says.
pub(super) enum Encoder<W: Write> {
    Plain(W),
    Zstd(zstd::Encoder<'static, W>),
    Gzip(flate2::write::GzEncoder<W>),
    Bzip2(bzip2::write::BzEncoder<W>),
    Xz(liblzma::write::XzEncoder<W>),
}

impl<W: Write> Encoder<W> {
    pub fn by_name(path: &Path, inner: W) -> io::Result<Self> {
        Ok(
            match path
                .extension()
                .map(|extension| extension.to_ascii_lowercase())
                .as_ref()
                .and_then(|extension| extension.to_str())
            {
                Some("zst") => Self::Zstd(
                    zstd::Encoder::new(inner, 0).and_then(|mut zstd| zstd.include_checksum(true).map(|()| zstd))?,
                ),
                Some("gz") => Self::Gzip(flate2::write::GzEncoder::new(inner, flate2::Compression::default())),
                Some("bz2") => Self::Bzip2(bzip2::write::BzEncoder::new(inner, bzip2::Compression::default())),
                Some("xz") => Self::Xz(liblzma::write::XzEncoder::new(inner, 6)),
                _ => Self::Plain(inner),
            },
        )
    }

    pub fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Plain(writer) => writer,
            Self::Zstd(writer) => writer,
            Self::Gzip(writer) => writer,
            Self::Bzip2(writer) => writer,
            Self::Xz(writer) => writer,
        }
    }

    pub fn finish(self) -> io::Result<()> {
        match self {
            Self::Plain(writer) => Ok(writer),
            Self::Zstd(writer) => writer.finish(),
            Self::Gzip(writer) => writer.finish(),
            Self::Bzip2(writer) => writer.finish(),
            Self::Xz(writer) => writer.finish(),
        }?
        .flush()
    }
}

pub(crate) struct Output {
    name: String,
    encoder: Encoder<Box<dyn Write + Send>>,
    temporary: Option<Temporary>,
    pub is_terminal: bool,
}

impl Output {
    pub fn stdout() -> Self {
        let is_terminal = io::stdout().is_terminal();
        let writer = BufWriter::with_capacity(if is_terminal { 0 } else { BUFFER }, io::stdout());
        Self { name: "standard output".into(), encoder: Encoder::Plain(Box::new(writer)), temporary: None, is_terminal }
    }

    pub fn create(path: &Path) -> io::Result<Self> {
        let name = path.display().to_string();
        let open = || {
            // A name such as `/dev/stdout` may lead to a regular file, which must not be replaced.
            let is_special = path
                .metadata()
                .is_ok_and(|metadata| !metadata.is_file() || path.starts_with("/dev") || path.starts_with("/proc"));
            let (temporary, file) = if is_special && !path.starts_with("/dev/shm") {
                (None, File::options().append(true).open(path)?)
            } else {
                Temporary::beside(path).map(|(temporary, file)| (Some(temporary), file))?
            };
            let is_terminal = file.is_terminal();
            let writer: Box<dyn Write + Send> = Box::new(BufWriter::with_capacity(BUFFER, file));
            Ok(Self { name: name.clone(), encoder: Encoder::by_name(path, writer)?, temporary, is_terminal })
        };
        open().map_err(|error| named(&name, &error))
    }

    /// A writer for text copied from an input: as it is, but to a terminal without its control characters.
    pub fn copied(&mut self) -> impl Write {
        Copied(self)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Writes out and closes the file, which is not yet in place.
    pub fn finish(self) -> io::Result<Finished> {
        let Self { name, encoder, temporary, .. } = self;
        encoder.finish().map_err(|error| named(&name, &error))?;
        Ok(Finished { name, temporary })
    }

    /// Finishes the output, and says whether it is in place. Without `may_replace`, an existing file stays as it was.
    pub fn commit(self, may_replace: bool) -> io::Result<bool> {
        let Finished { name, temporary } = self.finish()?;
        temporary.map_or(Ok(true), |temporary| temporary.persist(may_replace)).map_err(|error| named(&name, &error))
    }
}

pub(crate) struct Finished {
    name: String,
    temporary: Option<Temporary>,
}

impl Finished {
    /// Replaces a user's only copy: the new data reaches the disk before the old name points to it.
    pub fn commit_durably(self) -> io::Result<()> {
        let replace =
            |temporary: Temporary| temporary.reopen()?.sync_all().and_then(|()| temporary.persist(true)).map(drop);
        self.temporary.map_or(Ok(()), replace).map_err(|error| named(&self.name, &error))
    }
}

pub(super) fn named(name: &str, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {name}: {error}"))
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.encoder.writer().write(bytes).map_err(|error| named(&self.name, &error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.encoder.writer().flush().map_err(|error| named(&self.name, &error))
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

/// Text from a file as one part of a path, which cannot leave its folder, hide, or name a Windows device.
pub(crate) fn safe_name(text: &str) -> String {
    let words = text
        .split(|c: char| !c.is_alphanumeric() && !"-_.+".contains(c))
        .map(|word| word.trim_matches('.'))
        .filter(|word| !word.is_empty());
    let joined = words.collect::<Vec<_>>().join("_");
    let name = joined[..joined.floor_char_boundary(120)].trim_start_matches('-').trim_matches('.');
    let stem = name.split('.').next().unwrap_or_default().to_ascii_lowercase();
    match stem.as_bytes() {
        [] => "unknown".into(),
        b"con" | b"prn" | b"aux" | b"nul" | [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9'] => {
            format!("_{name}")
        }
        _ => name.into(),
    }
}
