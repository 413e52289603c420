//! The pages of one column of a row group, and what the footer says of them.

use polars_parquet_format::{ColumnChunk, ColumnMetaData, CompressionCodec, Encoding, Statistics};

use super::extremes::Extremes;
use super::footer::physical_type;
use super::page::Page;
use crate::output::Column;
use crate::value::Type;

/// A longer text would swell the footer as a least or greatest value.
const LONGEST_EXTREME: usize = 64;

/// A dictionary comes first, if there is one.
#[derive(Default)]
pub(super) struct Chunk {
    pub pages: Vec<Page>,
}

impl Chunk {
    pub fn add(&mut self, page: Page) {
        let place = if page.encoding.is_none() { 0 } else { self.pages.len() };
        self.pages.insert(place, page);
    }

    pub fn size(&self) -> i64 {
        self.pages.iter().map(|page| page.bytes.len() as i64).sum()
    }

    pub fn uncompressed_size(&self) -> i64 {
        self.pages.iter().map(|page| page.uncompressed as i64).sum()
    }

    fn has(&self, encoding: Encoding) -> bool {
        self.pages.iter().any(|page| page.encoding == Some(encoding))
    }

    /// For a chunk that begins at `start` in the file.
    pub fn description(&self, column: &Column, rows: i64, start: i64) -> ColumnChunk {
        let dictionary = self.pages.first().filter(|page| page.encoding.is_none());
        let coded = dictionary.map(|_| Encoding::RLE_DICTIONARY);
        let metadata = ColumnMetaData {
            type_: physical_type(column.kind),
            encodings: [Encoding::PLAIN, Encoding::RLE].into_iter().chain(coded).collect(),
            path_in_schema: vec![column.name.clone()],
            codec: CompressionCodec::SNAPPY,
            num_values: rows,
            total_uncompressed_size: self.uncompressed_size(),
            total_compressed_size: self.size(),
            dictionary_page_offset: dictionary.map(|_| start),
            data_page_offset: start + dictionary.map_or(0, |page| page.bytes.len() as i64),
            statistics: Some(self.statistics(column.kind)),
            key_value_metadata: None,
            index_page_offset: None,
            encoding_stats: None,
            bloom_filter_offset: None,
            bloom_filter_length: None,
            size_statistics: None,
        };
        ColumnChunk::new(None, 0, metadata, None, None, None, None, None, None)
    }

    fn statistics(&self, kind: Type) -> Statistics {
        let is_compared = kind != Type::Text || !self.has(Encoding::PLAIN);
        let of_pages = self.pages.iter().flat_map(|page| &page.extremes).flat_map(Extremes::both);
        let is_short = |found: &Extremes| found.both().iter().all(|value| value.len() <= LONGEST_EXTREME);
        let found = Extremes::of(kind, of_pages).filter(|found| is_compared && is_short(found));
        let (min_value, max_value) = found.map(|found| (found.least, found.most)).unzip();
        Statistics {
            null_count: Some(self.pages.iter().map(|page| page.nulls as i64).sum()),
            is_min_value_exact: min_value.is_some().then_some(true),
            is_max_value_exact: max_value.is_some().then_some(true),
            min_value,
            max_value,
            min: None,
            max: None,
            distinct_count: None,
        }
    }
}
