//! Text in a code page. A line that is valid UTF-8 is UTF-8, and any other is in its file's code page.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

/// The code page of the lines that are not UTF-8, if there are any. The text may end inside a character.
pub(crate) fn guess_code_page(text: &[u8]) -> Option<&'static Encoding> {
    let is_legacy = |bytes: &&[u8]| str::from_utf8(bytes).is_err_and(|error| error.error_len().is_some());
    is_legacy(&text).then(|| detect(lines(text).filter(is_legacy)))
}

fn detect<'a>(lines: impl Iterator<Item = &'a [u8]>) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for line in lines {
        detector.feed(line, false);
    }
    detector.guess(None, Utf8Detection::Deny)
}

/// Text in UTF-8, borrowed if it is that already. Without a code page, the text's own is guessed.
#[inline(always)]
pub(crate) fn decode<'a>(text: &'a [u8], code_page: Option<&'static Encoding>) -> Cow<'a, str> {
    match simdutf8::basic::from_utf8(text) {
        Ok(text) => text.into(),
        Err(_) => converted(text, code_page).into(),
    }
}

/// Lines that are UTF-8 stay as they are.
fn converted(text: &[u8], code_page: Option<&'static Encoding>) -> String {
    let code_page = code_page.unwrap_or_else(|| detect(lines(text).filter(|line| str::from_utf8(line).is_err())));
    let line = |line| str::from_utf8(line).map_or_else(|_| code_page.decode_without_bom_handling(line).0, Cow::from);
    lines(text).map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn a_stray_byte_costs_no_other_line_its_utf_8() {
        let text = ["Müller, Иванов\n".as_bytes(), b"it\x92s fine\n"].concat();
        assert_eq!(decode(&text, Some(encoding_rs::WINDOWS_1252)), "Müller, Иванов\nit’s fine\n");
        assert!(decode(&text, None).starts_with("Müller, Иванов\n"));
    }
}
