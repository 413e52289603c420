//! Decodes independent zstd frames and bzip2 streams in parallel, as `pzstd` and `pbzip2` write them.

use std::io::{self, BufRead, Cursor, Read};

use super::ahead::{Ahead, Part};
use super::compression::{Compression, zstd_decoder};

/// Compressed bytes read at a time, and the least that is worth a task.
const STEP: usize = 256 << 10;
/// A frame that is longer when compressed is decoded as a stream, and so is everything after it.
const LONGEST: usize = 6 << 20;

pub(super) struct Frames<'a> {
    cutter: Cutter<'a>,
    ahead: Ahead<Vec<u8>>,
    piece: Cursor<Vec<u8>>,
}

struct Cutter<'a> {
    format: Compression,
    /// `None` once it has been read to its end or handed to `stream`.
    compressed: Option<Box<dyn Read + 'a>>,
    unassigned: Vec<u8>,
    stream: Option<Box<dyn Read + 'a>>,
}

impl<'a> Frames<'a> {
    pub fn new(format: Compression, compressed: Box<dyn Read + 'a>) -> Self {
        let cutter = Cutter { format, compressed: Some(compressed), unassigned: Vec::new(), stream: None };
        Self { cutter, ahead: Ahead::new(Vec::len), piece: Cursor::default() }
    }
}

impl Cutter<'_> {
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

    /// The decoder of the next run of frames. What cannot be cut is left to `stream`.
    fn next_part(&mut self) -> io::Result<Option<Part<Vec<u8>>>> {
        while let Some(mut compressed) = self.compressed.take() {
            if let Some(end) = self.cut() {
                let rest = self.unassigned.split_off(end);
                let frames = Cursor::new(std::mem::replace(&mut self.unassigned, rest));
                self.compressed = Some(compressed);
                return Ok(Some(match self.format {
                    Compression::Bzip2 => pieces(bzip2::bufread::MultiBzDecoder::new(frames)),
                    _ => pieces(zstd_decoder(frames)?),
                }));
            }
            if self.unassigned.len() < LONGEST
                && compressed.by_ref().take(STEP as u64).read_to_end(&mut self.unassigned)? > 0
            {
                self.compressed = Some(compressed);
            } else if !self.unassigned.is_empty() {
                self.stream =
                    Some(self.format.decoder(Cursor::new(std::mem::take(&mut self.unassigned)).chain(compressed))?);
            }
        }
        Ok(None)
    }
}

/// What was decoded before an error comes as a piece of its own.
fn pieces(mut decoder: impl Read + Send + 'static) -> Part<Vec<u8>> {
    let mut error = None;
    Box::new(std::iter::from_fn(move || {
        let mut piece = Vec::with_capacity(STEP);
        if error.is_none() {
            error = decoder.by_ref().take(STEP as u64).read_to_end(&mut piece).err();
        }
        if piece.is_empty() { error.take().map(Err) } else { Some(Ok(piece)) }
    }))
}

impl Read for Frames<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.piece.fill_buf()?.is_empty() {
            match (self.ahead.next(|| self.cutter.next_part())?, &mut self.cutter.stream) {
                (Some(piece), _) => self.piece = Cursor::new(piece),
                (None, Some(stream)) => return stream.read(buffer),
                (None, None) => {}
            }
        }
        self.piece.read(buffer)
    }
}
