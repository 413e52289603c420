//! Files that people take for PGN, and how to get PGN from each.

const CHESSBASE: &str = "this ChessBase database is encrypted, or in a format other than .cbh and .cbv: in ChessBase, select the \
    games and choose Output, Text File, PGN";
const SCID: &str = "this Scid database is in a format other than .si4 and .si5: in Scid, choose Tools, Export All Filter Games, to PGN";
const PART: &str = "this is one file of a ChessBase or Scid database, which is read only from a folder or a zip archive that \
    has all its files under their own names";
pub(super) const WORD: &str =
    "this is a Word or office document, not PGN: save it as plain text, or copy the games into a text file";

/// Tells a foreign format by its name alone.
pub(crate) fn by_extension(name: &str) -> Option<&'static str> {
    match name.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
        "cbv" | "cbz" | "cbf" | "cbone" | "2cbh" | "2cbg" | "2cbv" | "2cbz" | "ctg" => Some(CHESSBASE),
        "si3" | "sg3" | "sn3" => Some(SCID),
        "cbh" | "cbg" | "cba" | "cbp" | "si4" | "si5" | "sg4" | "sg5" | "sn4" | "sn5" => Some(PART),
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
        (&[b"scid.si\0\x01\x2c"], SCID),
        (&[b"\0\0\x2c\0\x2e\x01", b"\0\0\x24\0\x2e\x01", b"scid.s"], PART),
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
