//! A stream in parts, which the pool decodes ahead of the reader.

use std::collections::VecDeque;
use std::io::{self, Cursor, Read};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

/// A task decodes this much. The rest of its part is decoded when the reader gets there.
const AHEAD: usize = 20 << 20;
const PIECE: usize = 256 << 10;

pub(super) type Part = Box<dyn Read + Send>;

/// What a task has decoded, and how to go on after that.
struct Decoded {
    pieces: VecDeque<Cursor<Vec<u8>>>,
    rest: io::Result<Part>,
}

impl Decoded {
    fn start_of(mut part: Part) -> Self {
        let mut pieces = VecDeque::new();
        while pieces.len() < AHEAD / PIECE {
            let mut piece = Vec::with_capacity(PIECE);
            let read = part.by_ref().take(PIECE as u64).read_to_end(&mut piece);
            pieces.push_back(Cursor::new(piece));
            if !matches!(read, Ok(PIECE)) {
                return Self { pieces, rest: read.map(|_| Box::new(io::empty()) as Part) };
            }
        }
        Self { pieces, rest: Ok(part) }
    }
}

impl Read for Decoded {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(piece) = self.pieces.front_mut() {
            match piece.read(buffer)? {
                0 => drop(self.pieces.pop_front()),
                count => return Ok(count),
            }
        }
        match &mut self.rest {
            Ok(rest) => rest.read(buffer),
            Err(error) => Err(io::Error::new(error.kind(), error.to_string())),
        }
    }
}

/// Must be read on a thread of the pool, outside any task that others wait for.
#[derive(Default)]
pub(super) struct Ahead {
    tasks: VecDeque<Receiver<Decoded>>,
    current: Option<Decoded>,
}

impl Ahead {
    /// Reads on through the parts that `next_part` gives, with a task at work for each thread.
    pub fn read(
        &mut self,
        buffer: &mut [u8],
        mut next_part: impl FnMut() -> io::Result<Option<Part>>,
    ) -> io::Result<usize> {
        loop {
            if let Some(count @ 1..) = self.current.as_mut().map(|current| current.read(buffer)).transpose()? {
                return Ok(count);
            }
            self.current = None;
            while self.tasks.len() <= rayon::current_num_threads() {
                let Some(part) = next_part()? else { break };
                let (sender, receiver) = channel();
                rayon::spawn_fifo(move || drop(sender.send(Decoded::start_of(part))));
                self.tasks.push_back(receiver);
            }
            let Some(task) = self.tasks.pop_front() else { return Ok(0) };
            // While it waits, this thread takes on tasks like any other.
            self.current = loop {
                match task.try_recv() {
                    Err(TryRecvError::Empty) if rayon::yield_now() == Some(rayon::Yield::Executed) => {}
                    Err(_) => break Some(task.recv().map_err(io::Error::other)?),
                    Ok(decoded) => break Some(decoded),
                }
            };
        }
    }
}
