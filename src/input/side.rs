//! Small files that stand beside the games, such as saved totals and lists of names.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::compression::Compression;
use super::open::starts_zip;
use super::{Peeked, decode, narrowed};

/// A whole file, compressed or not and in any encoding.
pub(crate) fn read_text(path: &Path) -> io::Result<String> {
    let file = Peeked::new(File::open(path)?, 8);
    let plain = match Compression::of(file.head()) {
        Some(format) => format.decoder(file)?,
        None => Box::new(file),
    };
    let mut bytes = Vec::new();
    narrowed(Peeked::new(plain, 8), None).read_to_end(&mut bytes)?;
    let text = decode(&bytes, None);
    Ok(text.strip_prefix('\u{FEFF}').unwrap_or(&text).into())
}

pub(crate) fn is_zip(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| starts_zip(Peeked::new(file, 8).head()))
}
