//! Small files that stand beside the games, such as saved totals and lists of names.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::compression::Compression;
use super::open::{TAR_HEADER, starts_tar, starts_zip};
use super::{Peeked, narrowed};
use crate::support::text::decode;

/// The bytes of a file, compressed or not.
pub(crate) fn open_plain(path: &Path) -> io::Result<Box<dyn Read>> {
    let file = Peeked::new(File::open(path)?, 8);
    match Compression::of(file.head()) {
        Some(format) => Ok(format.decoder(file)?),
        None => Ok(Box::new(file)),
    }
}

/// A whole file, compressed or not and in any encoding.
pub(crate) fn read_text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    narrowed(Peeked::new(open_plain(path)?, 8), None).read_to_end(&mut bytes)?;
    let text = decode(&bytes, None);
    Ok(text.strip_prefix('\u{FEFF}').unwrap_or(&text).into())
}

/// How a file is packed.
pub(crate) struct Wrapping {
    pub compression: Option<Compression>,
    /// The file is a zip or tar archive, which has members.
    pub is_archive: bool,
}

impl Wrapping {
    pub fn of(path: &Path) -> io::Result<Self> {
        let file = Peeked::new(File::open(path)?, TAR_HEADER);
        let compression = Compression::of(file.head());
        let is_archive = |head: &[u8]| starts_zip(head) || starts_tar(head);
        let is_archive = match compression {
            Some(format) => is_archive(Peeked::new(format.decoder(file)?, TAR_HEADER).head()),
            None => is_archive(file.head()),
        };
        Ok(Self { compression, is_archive })
    }
}
