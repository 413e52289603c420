//! An input in parts, which the pool decodes ahead of the reader.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

/// A task decodes this much. The rest of its part is decoded when the reader gets there.
const AHEAD: usize = 20 << 20;

/// The pieces of one part. Nothing is asked of it after an error.
pub(super) type Part<Piece> = Box<dyn Iterator<Item = io::Result<Piece>> + Send>;

/// Must be read on a thread of the pool, outside any task that others wait for.
pub(super) struct Ahead<Piece> {
    bytes_of: fn(&Piece) -> usize,
    tasks: VecDeque<Receiver<Part<Piece>>>,
    current: Option<Part<Piece>>,
}

/// The same part, with its start decoded.
fn decode_start<Piece: Send + 'static>(mut part: Part<Piece>, bytes_of: fn(&Piece) -> usize) -> Part<Piece> {
    let (mut pieces, mut bytes) = (Vec::new(), 0);
    while bytes < AHEAD {
        match part.next() {
            Some(Ok(piece)) => {
                bytes += bytes_of(&piece);
                pieces.push(Ok(piece));
            }
            last => return Box::new(pieces.into_iter().chain(last)),
        }
    }
    Box::new(pieces.into_iter().chain(part))
}

impl<Piece: Send + 'static> Ahead<Piece> {
    pub fn new(bytes_of: fn(&Piece) -> usize) -> Self {
        Self { bytes_of, tasks: VecDeque::new(), current: None }
    }

    /// The next piece of the parts that `next_part` gives, with a task at work for each thread.
    pub fn next(
        &mut self,
        mut next_part: impl FnMut() -> io::Result<Option<Part<Piece>>>,
    ) -> io::Result<Option<Piece>> {
        loop {
            if let Some(piece) = self.current.as_mut().and_then(Iterator::next) {
                return piece.map(Some);
            }
            self.current = None;
            while self.tasks.len() <= rayon::current_num_threads() {
                let Some(part) = next_part()? else { break };
                let ((sender, receiver), bytes_of) = (channel(), self.bytes_of);
                rayon::spawn_fifo(move || drop(sender.send(decode_start(part, bytes_of))));
                self.tasks.push_back(receiver);
            }
            let Some(task) = self.tasks.pop_front() else { return Ok(None) };
            // While it waits, this thread takes on tasks like any other.
            self.current = loop {
                match task.try_recv() {
                    Err(TryRecvError::Empty) if rayon::yield_now() == Some(rayon::Yield::Executed) => {}
                    Err(_) => break Some(task.recv().map_err(io::Error::other)?),
                    Ok(part) => break Some(part),
                }
            };
        }
    }
}
