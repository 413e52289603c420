//! Reading a stream in blocks.

use std::io::{self, Read};

/// The bytes from which an input's kind and code page are told.
pub(crate) const HEAD: usize = 256 << 10;

/// Fills the buffer, unless the input ends or fails first, and counts the bytes.
pub(crate) fn fill(reader: &mut dyn Read, buffer: &mut [u8]) -> (usize, Option<io::Error>) {
    let mut filled = 0;
    while filled < buffer.len() {
        match reader.read(&mut buffer[filled..]) {
            Ok(0) => break,
            Ok(count) => filled += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return (filled, Some(error)),
        }
    }
    (filled, None)
}

/// The start of a stream, read in order to look at it, and then the rest. An error waits for its place.
pub(crate) struct Peeked<R> {
    head: io::Cursor<Vec<u8>>,
    error: Option<io::Error>,
    rest: Option<R>,
}

impl<R: Read> Peeked<R> {
    pub fn new(mut reader: R, length: usize) -> Self {
        let mut head = Vec::with_capacity(length);
        let error = reader.by_ref().take(length as u64).read_to_end(&mut head).err();
        let rest = (error.is_none() && head.len() == length).then_some(reader);
        Self { head: io::Cursor::new(head), error, rest }
    }

    pub fn head(&self) -> &[u8] {
        self.head.get_ref()
    }

    pub fn skip(&mut self, count: usize) {
        self.head.set_position(count as u64);
    }
}

impl<R: Read> Read for Peeked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match (self.head.read(buffer)?, &mut self.rest) {
            (0, Some(rest)) => rest.read(buffer),
            (0, None) => self.error.take().map_or(Ok(0), Err),
            (count, _) => Ok(count),
        }
    }
}
