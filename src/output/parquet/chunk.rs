//! One column of a row group, packed into pages and compressed.

use std::cmp::Ordering;

use bytes::Bytes;
use parquet::basic::{Compression, Encoding, EncodingMask};
use parquet::column::page::{CompressedPage, Page, PageWriteSpec, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::statistics::Statistics;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

use super::hybrid;
use super::store::NULL;
use super::values::{Values, present};
use crate::value::Type;

/// A page of FENs then stays in the cache while it is compressed.
const PAGE_ROWS: usize = 8192;
/// A longer text would swell the footer as a least or greatest value.
const LONGEST_EXTREME: usize = 64;

pub(super) struct Chunk {
    pub pages: Bytes,
    pub description: ColumnCloseResult,
}

/// Snappy, with memory that serves page after page.
pub(super) struct Compressor {
    snappy: snap::raw::Encoder,
    room: Vec<u8>,
}

impl Compressor {
    pub fn new() -> Self {
        Self { snappy: snap::raw::Encoder::new(), room: Vec::new() }
    }

    fn compress(&mut self, page: &[u8]) -> Result<Bytes> {
        self.room.resize(self.room.len().max(snap::raw::max_compress_len(page.len())), 0);
        let length =
            self.snappy.compress(page, &mut self.room).map_err(|error| ParquetError::External(error.into()))?;
        Ok(Bytes::copy_from_slice(&self.room[..length]))
    }
}

impl Chunk {
    pub fn new(values: &Values, column: ColumnDescPtr, compressor: &mut Compressor) -> Result<Self> {
        let list = &values.store.list;
        let mut out = TrackedWrite::new(Vec::with_capacity(list.encoded(0..list.len()).len() / 2));
        let has_dictionary = values.store.is_dictionary && list.len() > 0;
        let encoding = if has_dictionary { Encoding::RLE_DICTIONARY } else { Encoding::PLAIN };
        let pages = write_pages(values, encoding, compressor, &mut SerializedPageWriter::new(&mut out))?;
        let encodings = [Encoding::PLAIN, Encoding::RLE, encoding];
        let metadata = ColumnChunkMetaData::builder(column)
            .set_compression(Compression::SNAPPY)
            .set_encodings_mask(EncodingMask::new_from_encodings(encodings.iter()))
            .set_total_compressed_size(pages.iter().map(|page| page.compressed_size as i64).sum())
            .set_total_uncompressed_size(pages.iter().map(|page| page.uncompressed_size as i64).sum())
            .set_num_values(values.codes.len() as i64)
            .set_dictionary_page_offset(has_dictionary.then_some(0))
            .set_data_page_offset(pages[usize::from(has_dictionary)].offset as i64)
            .set_statistics(statistics(values))
            .build()?;
        let description = ColumnCloseResult {
            bytes_written: out.bytes_written() as u64,
            rows_written: values.codes.len() as u64,
            metadata,
            bloom_filter: None,
            column_index: None,
            offset_index: None,
        };
        Ok(Self { pages: out.into_inner()?.into(), description })
    }
}

fn write_pages(
    values: &Values,
    encoding: Encoding,
    compressor: &mut Compressor,
    out: &mut impl PageWriter,
) -> Result<Vec<PageWriteSpec>> {
    let (list, mut written) = (&values.store.list, Vec::new());
    if encoding == Encoding::RLE_DICTIONARY {
        let (bytes, num_values) = (list.encoded(0..list.len()), list.len() as u32);
        let page = Page::DictionaryPage {
            buf: compressor.compress(bytes)?,
            num_values,
            encoding: Encoding::PLAIN,
            is_sorted: false,
        };
        written.push(out.write_page(CompressedPage::new(page, bytes.len()))?);
    }
    let (mut bytes, mut numbers, mut done) = (Vec::new(), Vec::new(), 0);
    for codes in values.codes.chunks(PAGE_ROWS) {
        let count = present(codes);
        bytes.clear();
        push_nulls(codes, &mut numbers, &mut bytes);
        if !values.store.is_dictionary {
            bytes.extend_from_slice(list.encoded(done..done + count));
        } else if encoding == Encoding::PLAIN {
            hybrid::pack(indices(codes, count, &mut numbers), 1, &mut bytes);
        } else {
            let width = (list.len() - 1).max(1).ilog2() + 1;
            bytes.push(width as u8);
            hybrid::encode(indices(codes, count, &mut numbers), width, &mut bytes);
        }
        done += count;
        let page = Page::DataPage {
            buf: compressor.compress(&bytes)?,
            num_values: codes.len() as u32,
            encoding,
            def_level_encoding: Encoding::RLE,
            rep_level_encoding: Encoding::RLE,
            statistics: None,
        };
        written.push(out.write_page(CompressedPage::new(page, bytes.len()))?);
    }
    Ok(written)
}

/// Starts a page with a bit for each row, set if it has a value, after their length.
fn push_nulls(codes: &[u16], scratch: &mut Vec<u16>, page: &mut Vec<u8>) {
    const LENGTH: usize = size_of::<u32>();
    scratch.clear();
    scratch.extend(codes.iter().map(|&code| u16::from(code != NULL)));
    page.resize(LENGTH, 0);
    hybrid::encode(scratch, 1, page);
    let length = (page.len() - LENGTH) as u32;
    page[..LENGTH].copy_from_slice(&length.to_le_bytes());
}

/// Of the `count` rows that have a value. False is 0, and true is 1.
fn indices<'a>(codes: &[u16], count: usize, scratch: &'a mut Vec<u16>) -> &'a [u16] {
    scratch.clear();
    scratch.extend(codes.iter().map(|code| code.wrapping_sub(1)));
    if (1..codes.len()).contains(&count) {
        let (indices, mut next) = (&mut scratch[..], 0);
        for &code in codes {
            indices[next] = code.wrapping_sub(1);
            next += usize::from(code != NULL);
        }
    }
    &scratch[..count]
}

/// With these, a reader can skip a row group. Texts outside a dictionary are too many to be worth comparing.
fn statistics(values: &Values) -> Statistics {
    let nulls = Some((values.codes.len() - present(&values.codes)) as u64);
    let is_compared = values.store.is_dictionary || values.kind() != Type::Text;
    let all = values.store.list.iter().take_while(|_| is_compared);
    let bytes = |number: &[u8]| number.try_into().unwrap_or_default();
    match values.kind() {
        Type::Boolean => Statistics::boolean(None, None, None, nulls, false),
        Type::Integer => {
            let (least, most) = extremes(all.map(bytes).map(i64::from_le_bytes), i64::cmp).unzip();
            Statistics::int64(least, most, None, nulls, false)
        }
        Type::Float => {
            let (least, most) = extremes(all.map(bytes).map(f64::from_le_bytes), f64::total_cmp).unzip();
            Statistics::double(least, most, None, nulls, false)
        }
        Type::Text => {
            let found = extremes(all, Ord::cmp).filter(|(least, most)| least.len().max(most.len()) <= LONGEST_EXTREME);
            let (least, most) = found.map(|(least, most)| (least.to_vec().into(), most.to_vec().into())).unzip();
            Statistics::byte_array(least, most, None, nulls, false)
        }
    }
}

fn extremes<T: Copy>(values: impl Iterator<Item = T>, order: impl Fn(&T, &T) -> Ordering + Copy) -> Option<(T, T)> {
    let widen =
        |(least, most), (value, _)| (std::cmp::min_by(least, value, order), std::cmp::max_by(most, value, order));
    values.map(|value| (value, value)).reduce(widen)
}
