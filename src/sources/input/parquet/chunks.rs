//! Gives the decoder the bytes of a Parquet file, and refuses a page whose header claims an impossible size.
//!
//! The decoder sets aside whatever a header claims before it looks at the page, and has no limit of its own.

use std::io::{BufRead, BufReader};

use bytes::Bytes;
use parquet::errors::{ParquetError, Result};
use parquet::file::reader::{ChunkReader, Length};

use crate::sources::storage::Storage;

/// The largest page that is read. Usual ones have one megabyte, and DuckDB's up to a hundred.
const PAGE_BYTES: u64 = 256 << 20;
/// What starts a field of 32 bits that follows the one before it, in the compact encoding of Thrift.
const NEXT_FIELD: u8 = 0x15;

pub(super) struct Chunks {
    file: Storage,
    /// The most bytes that a page may have. `None` where no pages are read.
    page_bytes: Option<u64>,
}

impl Chunks {
    pub fn of_footer(file: &Storage) -> Self {
        Self { file: file.clone(), page_bytes: None }
    }

    /// The pages of a column, which by the footer have so many bytes in all.
    pub fn of_pages(file: &Storage, column_bytes: i64) -> Self {
        Self { file: file.clone(), page_bytes: Some(column_bytes.unsigned_abs().min(PAGE_BYTES)) }
    }
}

/// A page's size without compression, which is the second field of its header.
fn claimed_size(header: &[u8]) -> Option<u64> {
    let [NEXT_FIELD, ..0x80, NEXT_FIELD, number @ ..] = header else { return None };
    let last = number.iter().take(5).position(|&byte| byte < 0x80)?;
    // Each byte has seven bits, the lowest first. The lowest of all is the sign.
    Some(number[..=last].iter().rev().fold(0, |size, &byte| size << 7 | u64::from(byte & 0x7F)) >> 1)
}

impl Length for Chunks {
    fn len(&self) -> u64 {
        self.file.len()
    }
}

impl ChunkReader for Chunks {
    type T = BufReader<Storage>;

    /// The decoder asks for a reader only at the start of a header.
    fn get_read(&self, offset: u64) -> Result<Self::T> {
        let mut reader = BufReader::with_capacity(1024, self.file.at(offset));
        if let Some(most) = self.page_bytes
            && claimed_size(reader.fill_buf()?).is_none_or(|size| size > most)
        {
            return Err(ParquetError::General("a page has a damaged header, or is larger than 256 MiB".into()));
        }
        Ok(reader)
    }

    fn get_bytes(&self, offset: u64, length: usize) -> Result<Bytes> {
        let mut bytes = Vec::new();
        self.file.read_range(offset, length, &mut bytes)?;
        Ok(bytes.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_may_not_claim_more_than_its_column_has() {
        let file = Storage::of_stream(&[0x15, 0, 0x15, 0xD8, 0x04, 0x15][..]).unwrap();
        assert_eq!([300, 299].map(|bytes| Chunks::of_pages(&file, bytes).get_read(0).is_ok()), [true, false]);
        assert!(Chunks::of_pages(&file, 300).get_read(1).is_err());
    }
}
