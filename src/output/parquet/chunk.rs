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
use super::values::{NULL, Values, push_plain, take_plain, take_rows};
use crate::value::Type;

/// A page of FENs then stays in the cache while it is compressed.
const PAGE_ROWS: usize = 8192;
/// A longer text would swell the footer as a least or greatest value.
const LONGEST_EXTREME: usize = 64;

pub(super) struct Chunk {
    pub pages: Bytes,
    pub description: ColumnCloseResult,
}

impl Chunk {
    pub fn new(values: &Values, column: ColumnDescPtr) -> Result<Self> {
        let mut out = TrackedWrite::new(Vec::with_capacity(values.plain.as_ref().map_or(0, Vec::len) / 2));
        let has_dictionary = !values.dictionary.is_empty();
        let encoding = if has_dictionary { Encoding::RLE_DICTIONARY } else { Encoding::PLAIN };
        let pages = write_pages(values, encoding, &mut SerializedPageWriter::new(&mut out))?;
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

fn write_pages(values: &Values, encoding: Encoding, out: &mut impl PageWriter) -> Result<Vec<PageWriteSpec>> {
    let (mut written, mut bytes, mut snappy) = (Vec::new(), Vec::new(), snap::raw::Encoder::new());
    let mut compress = |bytes: &[u8]| {
        snappy.compress_vec(bytes).map(Bytes::from).map_err(|error| ParquetError::External(error.into()))
    };
    if encoding == Encoding::RLE_DICTIONARY {
        for entry in &values.dictionary {
            push_plain(values.kind, entry, &mut bytes);
        }
        let num_values = values.dictionary.len() as u32;
        let page =
            Page::DictionaryPage { buf: compress(&bytes)?, num_values, encoding: Encoding::PLAIN, is_sorted: false };
        written.push(out.write_page(CompressedPage::new(page, bytes.len()))?);
    }
    let mut plain = values.plain.as_deref();
    for codes in values.codes.chunks(PAGE_ROWS) {
        bytes.clear();
        push_nulls(codes, &mut bytes);
        match &mut plain {
            Some(plain) => bytes.extend_from_slice(take_rows(values.kind, codes, plain)),
            None if encoding == Encoding::PLAIN => hybrid::pack(&indices(codes), 1, &mut bytes),
            None => {
                let width = (values.dictionary.len() - 1).max(1).ilog2() + 1;
                bytes.push(width as u8);
                hybrid::encode(&indices(codes), width, &mut bytes);
            }
        }
        let page = Page::DataPage {
            buf: compress(&bytes)?,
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
fn push_nulls(codes: &[u16], page: &mut Vec<u8>) {
    let mut bits = Vec::new();
    hybrid::encode(&codes.iter().map(|&code| u16::from(code != NULL)).collect::<Vec<_>>(), 1, &mut bits);
    push_plain(Type::Text, &bits, page);
}

/// Of the rows that have a value. False is 0, and true is 1.
fn indices(codes: &[u16]) -> Vec<u16> {
    let mut indices: Vec<u16> = codes.iter().map(|code| code.wrapping_sub(1)).collect();
    if codes.contains(&NULL) {
        let mut count = 0;
        for &code in codes {
            indices[count] = code.wrapping_sub(1);
            count += usize::from(code != NULL);
        }
        indices.truncate(count);
    }
    indices
}

/// With these, a reader can skip a row group. Texts outside a dictionary are too many to be worth comparing.
fn statistics(values: &Values) -> Statistics {
    let nulls = Some(values.codes.iter().filter(|&&code| code == NULL).count() as u64);
    let mut plain = values.plain.as_deref().filter(|_| values.kind != Type::Text).unwrap_or_default();
    let numbers = std::iter::from_fn(|| (!plain.is_empty()).then(|| take_plain(values.kind, &mut plain)));
    let all = values.dictionary.iter().map(|entry| &entry[..]).chain(numbers);
    let bytes = |number: &[u8]| number.try_into().unwrap_or_default();
    match values.kind {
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
