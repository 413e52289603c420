//! Files that people take for PGN, and how to get PGN from each.

pub(super) const CHESSBASE: &str =
    "this is a ChessBase database, not PGN: in ChessBase, select the games and choose Output, Text File, PGN";
const SCID: &str = "this is a Scid database, not PGN: in Scid, choose Tools, Export All Filter Games, to PGN";
pub(super) const WORD: &str =
    "this is a Word or office document, not PGN: save it as plain text, or copy the games into a text file";

/// Tells a foreign format by its name alone.
pub(crate) fn by_extension(name: &str) -> Option<&'static str> {
    match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
        "cbh" | "cbg" | "cba" | "cbp" | "cbv" | "cbz" | "cbf" | "cbone" | "2cbh" | "2cbg" | "ctg" => Some(CHESSBASE),
        "si3" | "si4" | "si5" | "sg3" | "sg4" | "sg5" | "sn4" | "sn5" => Some(SCID),
        _ => None,
    }
}

/// FIDE's tournament report starts each line with a code, which is `001` before a player's number.
pub(crate) fn is_trf(head: &[u8]) -> bool {
    let head = head.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(head).trim_ascii_start();
    let lines = || head.split(|byte| b"\r\n".contains(byte));
    let has_code = matches!(
        head,
        [b'0' | b'1', b'0'..=b'9', b'0'..=b'9', b' ' | b'\r' | b'\n', ..] | [b'X', b'X', ..] | [b'#', b'#', b'#', ..]
    );
    let is_player = |line: &[u8]| {
        line.strip_prefix(b"001 ").is_some_and(|rest| rest.trim_ascii_start().first().is_some_and(u8::is_ascii_digit))
    };
    has_code && lines().any(is_player) && !lines().any(|line| line.starts_with(b"["))
}

pub(crate) fn by_content(head: &[u8]) -> Option<&'static str> {
    if is_trf(head) {
        return Some(
            "this is a tournament report (TRF), which has results and no games: `arbiter standings` and `arbiter elo` read it",
        );
    }
    let start = head.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(head).trim_ascii_start();
    let start = start[..start.len().min(16)].to_ascii_lowercase();
    let signs: [(&[&[u8]], &str); 7] = [
        (&[b"\0\0\x2c\0\x2e\x01", b"\0\0\x24\0\x2e\x01"], CHESSBASE),
        (&[b"scid.s"], SCID),
        (&[b"%pdf-"], "this is a PDF document, not PGN: copy the games into a text file, or convert it with pdftotext"),
        (&[b"\xd0\xcf\x11\xe0", b"{\\rtf"], WORD),
        (
            &[b"<!doctype html", b"<html", b"<head", b"<body"],
            "this is a web page (HTML), not PGN: use the page's download link, or copy the games into a text file",
        ),
        (
            &[b"7z\xbc\xaf", b"rar!\x1a"],
            "this is a 7z or RAR archive: unpack it first (zstd, gzip, bzip2, xz and zip are read directly)",
        ),
        (
            &[b"\x89png", b"\xff\xd8\xff", b"gif8"],
            "this is a picture, not PGN: the moves must be typed in or recognised first",
        ),
    ];
    signs.into_iter().find(|(starts, _)| starts.iter().any(|sign| start.starts_with(sign))).map(|(_, advice)| advice)
}
