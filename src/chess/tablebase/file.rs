//! Reads the numbers of a table's file.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

/// Most reads are a few bytes near each other, or one block of up to this size.
const BUFFER_BYTES: usize = 1024;

pub(super) struct Reader {
    file: BufReader<File>,
    /// The place of the next byte.
    pub offset: u64,
}

pub(super) fn damaged() -> io::Error {
    io::Error::other("the table is damaged")
}

impl Reader {
    pub fn open(path: &Path) -> io::Result<Self> {
        Ok(Self { file: BufReader::with_capacity(BUFFER_BYTES, File::open(path)?), offset: 0 })
    }

    pub fn file_bytes(&self) -> io::Result<u64> {
        Ok(self.file.get_ref().metadata()?.len())
    }

    pub fn go_to(&mut self, offset: u64) -> io::Result<&mut Self> {
        match offset.checked_signed_diff(self.offset) {
            Some(distance) => self.file.seek_relative(distance)?,
            None => drop(self.file.seek(SeekFrom::Start(offset))?),
        }
        self.offset = offset;
        Ok(self)
    }

    pub fn skip_to_even(&mut self) -> io::Result<()> {
        self.go_to(self.offset.next_multiple_of(2)).map(drop)
    }

    pub fn fill(&mut self, bytes: &mut [u8]) -> io::Result<()> {
        self.offset += bytes.len() as u64;
        self.file.read_exact(bytes).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => io::Error::other("the table is cut short"),
            _ => error,
        })
    }

    pub fn bytes<const COUNT: usize>(&mut self) -> io::Result<[u8; COUNT]> {
        let mut bytes = [0; COUNT];
        self.fill(&mut bytes)?;
        Ok(bytes)
    }

    pub fn u8(&mut self) -> io::Result<u8> {
        self.bytes().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> io::Result<u16> {
        self.bytes().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> io::Result<u32> {
        self.bytes().map(u32::from_le_bytes)
    }
}
