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
    let mut sample = Vec::new();
    for line in text.split_inclusive(|&byte| byte == b'\n').filter(|line| broken(line)) {
        sample.extend_from_slice(&line[..line.len().min(SAMPLE)]);
        if sample.len() > SAMPLE {
            break;
        }
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, false);
    let guessed = detector.guess(None, Utf8Detection::Deny);
    if guessed.is_single_byte() && sample.iter().filter(|byte| !byte.is_ascii()).count() >= AMPLE {
        return Some(guessed);
    }
    Some(by_spelling(&sample).unwrap_or(match guessed {
        _ if guessed == WINDOWS_1250 || guessed == ISO_8859_2 => WINDOWS_1250,
        _ if guessed == WINDOWS_1251 => WINDOWS_1251,
        _ => WINDOWS_1252,
    }))
}

/// A few names are too little for statistics. But some spellings occur under one code page only, and if they all speak
/// for the same, that settles it.
fn by_spelling(sample: &[u8]) -> Option<&'static Encoding> {
    let vowel = |byte: u8| b"aeiouy\xE1\xED".contains(&byte.to_ascii_lowercase());
    let consonant = |byte: u8| byte.is_ascii_alphabetic() && !vowel(byte);
    let mut signs = sample.windows(4).filter_map(|four| match *four {
        // A word with no Latin letter.
        [start, 0xC0..=0xFF, 0xE0..=0xFF, end]
            if !start.is_ascii_alphabetic() && !end.is_ascii_alphabetic() && start.is_ascii() && end.is_ascii() =>
        {
            Some(WINDOWS_1251)
        }
        [0xC0..=0xFF, 0xC0..=0xFF, 0xC0..=0xFF, 0xC0..=0xFF] => Some(WINDOWS_1251),
        // `dři`, `oć`, `ńs`, and `ě`, `ň` or `ů` inside a word; as against `døi`, `oæ`, `ñs`, `ì`, `ò` and `ù`.
        [_, b'd' | b'p' | b't' | b'P', 0xF8, after] if vowel(after) => Some(WINDOWS_1250),
        [_, before, 0xE6, _] if vowel(before) => Some(WINDOWS_1250),
        [_, _, 0xF1, after] if consonant(after) => Some(WINDOWS_1250),
        [_, _, 0xEC | 0xF2 | 0xF9, after] if after.is_ascii_lowercase() => Some(WINDOWS_1250),
        // `lèn`, as against `lčn`.
        [_, before, 0xE8, after] if consonant(before) && consonant(after) => Some(WINDOWS_1252),
        _ => None,
    });
    signs.next().filter(|&first| signs.all(|other| other == first))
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
