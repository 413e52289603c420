//! Decodes independent zstd frames and bzip2 streams in parallel, as `pzstd` and `pbzip2` write them.

use std::collections::VecDeque;
use std::io::{self, Cursor, Read};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use super::compression::{Compression, zstd_decoder};

/// Compressed bytes read at a time, and the least that is worth a task.
const STEP: usize = 256 << 10;
/// A frame that is longer when compressed is decoded as a stream, and so is everything after it.
const LONGEST: usize = 6 << 20;
/// A task decodes this much ahead. The rest of its frames is decoded when the reader gets there.
const AHEAD: usize = 20 << 20;
const PIECE: usize = 256 << 10;

/// What a task has decoded, and how to go on after that.
struct Decoded {
    pieces: VecDeque<Cursor<Vec<u8>>>,
    rest: io::Result<Box<dyn Read + Send>>,
}

/// Must be read on a thread of a rayon pool, outside any task that others wait for.
pub(super) struct Frames<'a> {
    format: Compression,
    /// `None` once it has been read to its end or handed to `stream`.
    compressed: Option<Box<dyn Read + 'a>>,
    unassigned: Vec<u8>,
    tasks: VecDeque<Receiver<Decoded>>,
    current: Option<Decoded>,
    stream: Option<Box<dyn Read + 'a>>,
}

impl<'a> Frames<'a> {
    pub fn new(format: Compression, compressed: Box<dyn Read + 'a>) -> Self {
        Self {
            format,
            compressed: Some(compressed),
            unassigned: Vec::new(),
            tasks: VecDeque::new(),
            current: None,
            stream: None,
        }
    }

    /// The end of the first run of whole frames that is worth a task and has more input after it.
    fn cut(&self) -> Option<usize> {
        let bytes = &self.unassigned;
        if self.format == Compression::Bzip2 {
            // A stream starts with `BZh`, a digit and the digits of pi; chance will not repeat these 80 bits.
            let starts = memchr::memmem::find_iter(bytes.get(STEP..)?, b"1AY&SY").map(|at| STEP + at - 4);
            return starts.into_iter().find(|&start| Compression::of(&bytes[start..]) == Some(Compression::Bzip2));
        }
        let mut end = 0;
        while end < STEP {
            end += zstd::zstd_safe::find_frame_compressed_size(&bytes[end..]).ok().filter(|&size| size > 0)?;
        }
        Some(end)
    }

    /// Starts tasks until there is one for each thread.
    fn dispatch(&mut self) -> io::Result<()> {
        while self.tasks.len() + usize::from(self.current.is_some()) < rayon::current_num_threads() + 1 {
            let Some(mut compressed) = self.compressed.take() else { break };
            if let Some(end) = self.cut() {
                let rest = self.unassigned.split_off(end);
                let (frames, format, (sender, receiver)) =
                    (std::mem::replace(&mut self.unassigned, rest), self.format, channel());
                rayon::spawn_fifo(move || drop(sender.send(decode(format, frames))));
                self.tasks.push_back(receiver);
            } else if self.unassigned.len() >= LONGEST
                || compressed.by_ref().take(STEP as u64).read_to_end(&mut self.unassigned)? == 0
            {
                if !self.unassigned.is_empty() {
                    self.stream =
                        Some(self.format.decoder(Cursor::new(std::mem::take(&mut self.unassigned)).chain(compressed))?);
                }
                break;
            }
            self.compressed = Some(compressed);
        }
        Ok(())
    }
}

fn decode(format: Compression, frames: Vec<u8>) -> Decoded {
    let (frames, mut pieces) = (Cursor::new(frames), VecDeque::new());
    let decode_ahead = || {
        let mut decoder: Box<dyn Read + Send> = match format {
            Compression::Bzip2 => Box::new(bzip2::bufread::MultiBzDecoder::new(frames)),
            _ => Box::new(zstd_decoder(frames)?),
        };
        while pieces.len() < AHEAD / PIECE {
            let mut piece = Vec::with_capacity(PIECE);
            let read = decoder.by_ref().take(PIECE as u64).read_to_end(&mut piece);
            pieces.push_back(Cursor::new(piece));
            if read? < PIECE {
                return Ok(Box::new(io::empty()) as Box<dyn Read + Send>);
            }
        }
        Ok(decoder)
    };
    let rest = decode_ahead();
    Decoded { pieces, rest }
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

impl Read for Frames<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if let Some(count @ 1..) = self.current.as_mut().map(|current| current.read(buffer)).transpose()? {
                return Ok(count);
            }
            self.current = None;
            self.dispatch()?;
            let Some(task) = self.tasks.pop_front() else {
                return self.stream.as_mut().map_or(Ok(0), |stream| stream.read(buffer));
            };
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
