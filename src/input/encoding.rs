//! Text encodings. A game is UTF-8 if it is valid UTF-8, and otherwise in its file's code page.

use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, ISO_8859_2, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Peeked;

/// The bytes of lines that are not UTF-8 from which a code page is guessed.
const SAMPLE: usize = 16 << 10;
/// With fewer bytes outside ASCII than this, only the three usual code pages are believed.
const AMPLE: usize = 200;

/// The code page of some text, if any of it is not UTF-8.
pub(super) fn guess(text: &[u8]) -> Option<&'static Encoding> {
    // The end of the text may fall inside a character.
    let broken = |bytes: &[u8]| str::from_utf8(bytes).err().is_some_and(|error| error.error_len().is_some());
    if !broken(text) {
        return None;
    }
    let (mut detector, mut fed, mut foreign) = (EncodingDetector::new(Iso2022JpDetection::Deny), 0, 0);
    for line in text.split_inclusive(|&byte| byte == b'\n').filter(|line| broken(line)) {
        let line = &line[..line.len().min(SAMPLE)];
        detector.feed(line, false);
        (fed, foreign) = (fed + line.len(), foreign + line.iter().filter(|byte| !byte.is_ascii()).count());
        if fed > SAMPLE {
            break;
        }
    }
    let guessed = detector.guess(None, Utf8Detection::Deny);
    let usual = [WINDOWS_1250, WINDOWS_1251, WINDOWS_1252].contains(&guessed);
    Some(match guessed {
        _ if usual || foreign >= AMPLE && guessed.is_single_byte() => guessed,
        _ if guessed == ISO_8859_2 => WINDOWS_1250,
        _ if has_foreign_words(text) => WINDOWS_1251,
        _ => WINDOWS_1252,
    })
}

/// Latin alphabets have a few bytes outside ASCII in a word; Cyrillic has nothing else.
fn has_foreign_words(text: &[u8]) -> bool {
    text.windows(4).any(|four| four.iter().all(|&byte| byte >= 0xC0))
}

/// A game's text in UTF-8, if it is not that already.
pub(crate) fn convert(text: &[u8], code_page: Option<&'static Encoding>) -> Option<Vec<u8>> {
    if text.is_ascii() || str::from_utf8(text).is_ok() {
        return None;
    }
    let code_page = code_page.or_else(|| guess(text)).unwrap_or(WINDOWS_1252);
    Some(code_page.decode_without_bom_handling(text).0.into_owned().into_bytes())
}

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
