//! The encodings that a whole stream is converted from: UTF-16, and those of East Asia.

use std::io::Read;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Peeked;

/// UTF-16 shows by its byte order mark, or by a zero in every other byte.
fn utf_16(head: &[u8]) -> Option<&'static Encoding> {
    match *head {
        [0xFF, 0xFE, ..] | [1..128, 0, 1..128, 0, 1..128, 0, 1..128, 0, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] | [0, 1..128, 0, 1..128, 0, 1..128, 0, 1..128, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// The encoding that a whole stream must be converted from, as against a code page for single games.
pub(super) fn wide(head: &[u8], given: Option<&'static Encoding>) -> Option<&'static Encoding> {
    given.filter(|&encoding| !encoding.is_single_byte() && encoding != UTF_8).or_else(|| utf_16(head))
}

/// A stream in UTF-8 if it was in such an encoding, and otherwise as it was.
pub(crate) fn narrowed<'a>(reader: Peeked<impl Read + 'a>, given: Option<&'static Encoding>) -> Box<dyn Read + 'a> {
    match wide(reader.head(), given) {
        Some(wide) => Box::new(DecodeReaderBytesBuilder::new().encoding(Some(wide)).bom_override(true).build(reader)),
        None => Box::new(reader),
    }
}
