//! Reading a stream in blocks.

use std::io::{self, Read};

/// Reads `length` bytes into the buffer, or fewer if the input ends or fails first.
pub(crate) fn fill(reader: &mut dyn Read, buffer: &mut Vec<u8>, length: usize) -> io::Result<()> {
    buffer.resize(length, 0);
    let (mut filled, mut result) = (0, Ok(()));
    while filled < length && result.is_ok() {
        match reader.read(&mut buffer[filled..]) {
            Ok(0) => break,
            Ok(count) => filled += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => result = Err(error),
        }
    }
    buffer.truncate(filled);
    result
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
