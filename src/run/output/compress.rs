//! Compression on the pool. Each piece is a stream of its own, and every decoder reads on through joined streams.

use std::io::{self, Write};
use std::path::Path;

use crate::run::pipeline::Backlog;
use crate::sources::input::Compression;

pub(super) fn by_name(path: &Path) -> Option<Compression> {
    Compression::of_extension(path.extension()?.to_str()?)
}

/// Several times what the format looks back over, so that cutting costs little.
fn piece_length(format: Compression) -> usize {
    match format {
        Compression::Gzip => 1 << 20,
        Compression::Bzip2 => 1_800_000,
        Compression::Zstd => 4 << 20,
        Compression::Xz => 16 << 20,
    }
}

pub(super) fn compress(format: Option<Compression>, bytes: Vec<u8>) -> io::Result<Vec<u8>> {
    macro_rules! through {
        ($encoder:expr) => {{
            let mut encoder = $encoder;
            encoder.write_all(&bytes)?;
            encoder.finish()
        }};
    }
    match format {
        None => Ok(bytes),
        Some(Compression::Zstd) => {
            let mut zstd = zstd::bulk::Compressor::new(zstd::DEFAULT_COMPRESSION_LEVEL)?;
            zstd.include_checksum(true)?;
            zstd.compress(&bytes)
        }
        Some(Compression::Gzip) => through!(flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default())),
        Some(Compression::Bzip2) => through!(bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::default())),
        Some(Compression::Xz) => through!(liblzma::write::XzEncoder::new(Vec::new(), 6)),
    }
}

/// Cuts what it is given at fixed lengths, so that the bytes do not depend on the threads.
pub(super) struct Compressor {
    format: Compression,
    piece: Vec<u8>,
    backlog: Backlog<io::Result<Vec<u8>>>,
}

impl Compressor {
    pub fn new(format: Compression) -> Self {
        Self { format, piece: Vec::new(), backlog: Backlog::new(2) }
    }

    pub fn write(&mut self, bytes: &[u8], out: &mut dyn Write) -> io::Result<usize> {
        if self.piece.len() == piece_length(self.format) {
            self.end_piece(out)?;
        }
        let taken = bytes.len().min(piece_length(self.format) - self.piece.len());
        self.piece.extend_from_slice(&bytes[..taken]);
        Ok(taken)
    }

    fn end_piece(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let (format, piece) = (self.format, std::mem::take(&mut self.piece));
        self.backlog.push(move || compress(Some(format), piece)).map_or(Ok(()), |packed| out.write_all(&packed?))
    }

    pub fn finish(mut self, out: &mut dyn Write) -> io::Result<()> {
        self.end_piece(out)?;
        while let Some(packed) = self.backlog.pop() {
            out.write_all(&packed?)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::{Compression, Compressor};

    #[test]
    fn pieces_read_back_as_one_stream_and_so_does_nothing() {
        let long: Vec<u8> = (0..2_500_000u32).map(|number| (number / 999) as u8).collect();
        let all = [Compression::Zstd, Compression::Gzip, Compression::Bzip2, Compression::Xz];
        for (format, text) in all.map(|format| (format, &[][..])).into_iter().chain([(Compression::Gzip, &long[..])]) {
            let (mut compressor, mut packed, mut rest) = (Compressor::new(format), Vec::new(), text);
            while !rest.is_empty() {
                rest = &rest[compressor.write(rest, &mut packed).unwrap()..];
            }
            compressor.finish(&mut packed).unwrap();
            let mut unpacked = Vec::new();
            format.decoder(&packed[..]).unwrap().read_to_end(&mut unpacked).unwrap();
            assert!(unpacked == text && Compression::of(&packed) == Some(format));
        }
    }
}
