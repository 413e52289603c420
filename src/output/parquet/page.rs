//! Some rows of one column, or its dictionary, packed and compressed.

use std::io;

use polars_parquet_format::thrift::protocol::TCompactOutputProtocol;
use polars_parquet_format::{DataPageHeader, DictionaryPageHeader, Encoding, PageHeader, PageType};

use super::extremes::Extremes;
use super::hybrid;
use super::plain::Plain;
use super::store::{NULL, present};
use crate::value::Type;

/// What a page is made of. Rows have the codes of [`super::store`].
#[derive(PartialEq, Debug)]
pub(super) enum Content {
    Dictionary(Plain),
    /// Rows, and the entries that their dictionary has so far.
    Coded(Vec<u16>, usize),
    /// Rows, and the values of those that have one.
    Plain(Vec<u16>, Plain),
    Truths(Vec<u16>),
}

pub(super) struct Page {
    /// With the header.
    pub bytes: Vec<u8>,
    pub uncompressed: usize,
    /// That of its rows. A dictionary has none.
    pub encoding: Option<Encoding>,
    pub nulls: usize,
    /// Of its own values. Texts outside a dictionary are too many to be worth comparing.
    pub extremes: Option<Extremes>,
}

/// Memory that serves page after page.
pub(super) struct Packer {
    snappy: snap::raw::Encoder,
    numbers: Vec<u16>,
    body: Vec<u8>,
    compressed: Vec<u8>,
}

impl Content {
    fn codes(&self) -> &[u16] {
        match self {
            Self::Dictionary(_) => &[],
            Self::Coded(codes, _) | Self::Plain(codes, _) | Self::Truths(codes) => codes,
        }
    }

    /// About as many bytes as it has before it is compressed.
    pub fn size(&self) -> usize {
        match self {
            Self::Dictionary(values) | Self::Plain(_, values) => self.codes().len() + values.encoded().len(),
            Self::Coded(codes, _) | Self::Truths(codes) => codes.len(),
        }
    }

    fn encoding(&self) -> Option<Encoding> {
        match self {
            Self::Dictionary(_) => None,
            Self::Coded(..) => Some(Encoding::RLE_DICTIONARY),
            Self::Plain(..) | Self::Truths(_) => Some(Encoding::PLAIN),
        }
    }

    fn extremes(&self) -> Option<Extremes> {
        match self {
            Self::Plain(_, values) if values.kind == Type::Text => None,
            Self::Dictionary(values) | Self::Plain(_, values) => Extremes::of(values.kind, values.iter()),
            Self::Coded(..) | Self::Truths(_) => None,
        }
    }

    fn header(&self, size: i32, compressed: i32) -> PageHeader {
        let header = PageHeader::new(PageType::DATA_PAGE, size, compressed, None, None, None, None, None);
        if let Self::Dictionary(entries) = self {
            let dictionary_page_header = Some(DictionaryPageHeader::new(entries.len() as i32, Encoding::PLAIN, false));
            return PageHeader { type_: PageType::DICTIONARY_PAGE, dictionary_page_header, ..header };
        }
        let rows = self.codes().len() as i32;
        let describe = |encoding| DataPageHeader::new(rows, encoding, Encoding::RLE, Encoding::RLE, None);
        PageHeader { data_page_header: self.encoding().map(describe), ..header }
    }
}

impl Packer {
    pub fn new() -> Self {
        Self { snappy: snap::raw::Encoder::new(), numbers: Vec::new(), body: Vec::new(), compressed: Vec::new() }
    }

    pub fn pack(&mut self, content: &Content) -> io::Result<Page> {
        let codes = content.codes();
        let count = present(codes);
        self.body.clear();
        if !codes.is_empty() {
            self.push_nulls(codes, count);
        }
        match content {
            Content::Dictionary(values) | Content::Plain(_, values) => self.body.extend_from_slice(values.encoded()),
            Content::Truths(_) => hybrid::pack(indices(codes, count, &mut self.numbers), 1, &mut self.body),
            Content::Coded(_, entries) => {
                let width = entries.saturating_sub(1).max(1).ilog2() + 1;
                self.body.push(width as u8);
                hybrid::encode(indices(codes, count, &mut self.numbers), width, &mut self.body);
            }
        }
        let size = i32::try_from(self.body.len()).map_err(|_| io::Error::other("a page of Parquet is over 2 GB"))?;
        self.compressed.resize(self.compressed.len().max(snap::raw::max_compress_len(self.body.len())), 0);
        let length = self.snappy.compress(&self.body, &mut self.compressed)?;

        let mut header = Vec::new();
        let mut thrift = TCompactOutputProtocol::new(&mut header);
        content.header(size, length as i32).write_to_out_protocol(&mut thrift).map_err(io::Error::other)?;
        Ok(Page {
            bytes: [&header, &self.compressed[..length]].concat(),
            uncompressed: header.len() + self.body.len(),
            encoding: content.encoding(),
            nulls: codes.len() - count,
            extremes: content.extremes(),
        })
    }

    /// Starts a page with a bit for each row, set if it has a value, after their length.
    fn push_nulls(&mut self, codes: &[u16], present: usize) {
        const LENGTH: usize = size_of::<u32>();
        self.body.resize(LENGTH, 0);
        if present == 0 || present == codes.len() {
            hybrid::repeat(u16::from(present > 0), codes.len(), 1, &mut self.body);
        } else {
            self.numbers.clear();
            self.numbers.extend(codes.iter().map(|&code| u16::from(code != NULL)));
            hybrid::encode(&self.numbers, 1, &mut self.body);
        }
        let length = (self.body.len() - LENGTH) as u32;
        self.body[..LENGTH].copy_from_slice(&length.to_le_bytes());
    }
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
