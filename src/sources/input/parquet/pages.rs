//! Refuses the pages of a Parquet file whose counts would make the decoder set aside memory without bound.

use std::sync::Arc;

use parquet::arrow::arrow_reader::RowGroups;
use parquet::column::page::{Page, PageIterator, PageMetadata, PageReader};
use parquet::errors::{ParquetError, Result};
use parquet::file::metadata::{ParquetMetaData, RowGroupMetaData};
use parquet::file::serialized_reader::SerializedPageReader;

use super::chunks::Chunks;
use crate::sources::storage::Storage;

/// The most values in a page. Those of a list of moves are all held at once if they belong to few rows.
const PAGE_VALUES: u32 = 1 << 24;

/// One row group of a file.
pub(super) struct CheckedGroup<'a> {
    pub file: &'a Storage,
    pub metadata: &'a ParquetMetaData,
    pub index: usize,
}

impl RowGroups for CheckedGroup<'_> {
    fn num_rows(&self) -> usize {
        self.metadata().row_group(self.index).num_rows().try_into().unwrap_or(0)
    }

    fn column_chunks(&self, column: usize) -> Result<Box<dyn PageIterator>> {
        let column = self.metadata.row_group(self.index).column(column);
        let chunks = Arc::new(Chunks::of_pages(self.file, column.uncompressed_size()));
        let pages = SerializedPageReader::new(chunks, column, self.num_rows(), None)?;
        Ok(Box::new(OneChunk(Some(CheckedPages(pages)))))
    }

    fn row_groups(&self) -> Box<dyn Iterator<Item = &RowGroupMetaData> + '_> {
        Box::new(std::iter::once(self.metadata().row_group(self.index)))
    }

    fn metadata(&self) -> &ParquetMetaData {
        self.metadata
    }
}

struct OneChunk(Option<CheckedPages>);

impl Iterator for OneChunk {
    type Item = Result<Box<dyn PageReader>>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(Ok(Box::new(self.0.take()?)))
    }
}

impl PageIterator for OneChunk {}

struct CheckedPages(SerializedPageReader<Chunks>);

fn checked(page: Page) -> Result<Page> {
    match &page {
        Page::DictionaryPage { buf, num_values, .. } if *num_values as usize > 8 * buf.len() => {
            Err(ParquetError::General("a dictionary has more values than bits".into()))
        }
        _ if page.num_values() > PAGE_VALUES => Err(ParquetError::General("a page has over 16 million values".into())),
        _ => Ok(page),
    }
}

impl Iterator for CheckedPages {
    type Item = Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.get_next_page().transpose()
    }
}

impl PageReader for CheckedPages {
    fn get_next_page(&mut self) -> Result<Option<Page>> {
        self.0.get_next_page()?.map(checked).transpose()
    }

    fn peek_next_page(&mut self) -> Result<Option<PageMetadata>> {
        self.0.peek_next_page()
    }

    fn skip_next_page(&mut self) -> Result<()> {
        self.0.skip_next_page()
    }
}

#[cfg(test)]
mod tests {
    use parquet::basic::Encoding;

    use super::{Page, checked};

    #[test]
    fn a_dictionary_cannot_claim_more_values_than_it_could_hold() {
        let page = |num_values| Page::DictionaryPage {
            buf: vec![0; 12].into(),
            num_values,
            encoding: Encoding::PLAIN,
            is_sorted: false,
        };
        assert!(checked(page(3)).is_ok() && checked(page(1 << 30)).is_err());
    }
}
