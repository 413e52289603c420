//! A file that several threads read, each at a place of its own.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, PoisonError};

use tempfile::SpooledTempFile;

/// A temporary file stays in memory up to this size.
const SPOOL_BYTES: usize = 2 << 20;
/// The least that a window reads at once.
const WINDOW_BYTES: u64 = 32 << 10;

trait Seekable: Read + Seek + Send {}

impl<T: Read + Seek + Send> Seekable for T {}

/// Each clone reads the same file from a place of its own.
#[derive(Clone)]
pub(crate) struct Storage {
    file: Arc<Mutex<dyn Seekable>>,
    length: u64,
    offset: u64,
}

/// A temporary file, for bytes that must be read out of order.
pub(crate) fn spool() -> SpooledTempFile {
    tempfile::spooled_tempfile(SPOOL_BYTES)
}

impl Storage {
    pub fn new(mut file: impl Read + Seek + Send + 'static) -> io::Result<Self> {
        let length = file.seek(SeekFrom::End(0))?;
        Ok(Self { file: Arc::new(Mutex::new(file)), length, offset: 0 })
    }

    /// A copy of all that a stream has.
    pub fn of_stream(mut stream: impl Read) -> io::Result<Self> {
        let mut file = spool();
        io::copy(&mut stream, &mut file)?;
        Self::new(file)
    }

    pub fn len(&self) -> u64 {
        self.length
    }

    /// A reader of the same file from some place on.
    pub fn at(&self, offset: u64) -> Self {
        Self { offset, ..self.clone() }
    }

    /// Replaces `bytes` with some of the file. Nothing is set aside for bytes that the file does not have.
    pub fn read_range(&self, offset: u64, length: usize, bytes: &mut Vec<u8>) -> io::Result<()> {
        if offset.saturating_add(length as u64) > self.length {
            return Err(io::Error::new(io::ErrorKind::UnexpectedEof, "the file ends too soon"));
        }
        bytes.resize(length, 0);
        self.at(offset).read_exact(bytes).inspect_err(|_| bytes.clear())
    }
}

impl Read for Storage {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.offset))?;
        let count = file.read(buffer)?;
        self.offset += count as u64;
        Ok(count)
    }
}

/// Gives small parts of a file, which mostly follow each other, with few reads.
pub(crate) struct Window {
    file: Storage,
    start: u64,
    bytes: Vec<u8>,
}

impl Window {
    pub fn new(file: &Storage) -> Self {
        Self { file: file.clone(), start: 0, bytes: Vec::new() }
    }

    pub fn get(&mut self, offset: u64, length: usize) -> io::Result<&[u8]> {
        if offset < self.start || offset.saturating_add(length as u64) > self.start + self.bytes.len() as u64 {
            let ahead = self.file.length.saturating_sub(offset).min(WINDOW_BYTES) as usize;
            self.file.read_range(offset, length.max(ahead), &mut self.bytes)?;
            self.start = offset;
        }
        Ok(&self.bytes[(offset - self.start) as usize..][..length])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_gives_any_part_in_any_order_and_nothing_past_the_end() {
        let all: Vec<u8> = (0..100_000u32).map(|at| (at % 251) as u8).collect();
        let mut window = Window::new(&Storage::of_stream(&all[..]).unwrap());
        for (offset, length) in [(10, 5), (32_770, 20), (3, 70_000), (99_999, 1), (100_000, 0), (0, 1)] {
            assert_eq!(window.get(offset as u64, length).unwrap(), &all[offset..][..length]);
        }
        assert!(
            window.get(99_999, 2).is_err() && window.get(u64::MAX, 1).is_err() && window.get(0, usize::MAX).is_err()
        );
    }
}
