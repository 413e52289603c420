//! A game in the file of games: its further tags, its start, its moves, and last the texts of its comments.

use crate::sources::databases::bytes::take_terminated;

// The king has only eleven kinds of move, which leaves room for these marks.
pub(super) const NAG: u8 = 11;
pub(super) const COMMENT: u8 = 12;
pub(super) const OPEN: u8 = 13;
pub(super) const CLOSE: u8 = 14;
pub(super) const END: u8 = 15;

/// A name's length above this stands for one of [`USUAL_TAGS`].
const LONGEST_NAME: u8 = 240;
const USUAL_TAGS: [&str; 10] = [
    "WhiteCountry",
    "BlackCountry",
    "Annotator",
    "PlyCount",
    "EventDate",
    "Opening",
    "Variation",
    "Setup",
    "Source",
    "SetUp",
];
/// The mark of an event's date in three bytes, as Scid 2 wrote it. The index has that date too.
const PACKED_DATE: u8 = 255;

pub(super) struct StoredGame<'a> {
    /// The names and values of the tags that the index lacks.
    pub tags: Vec<(&'a [u8], &'a [u8])>,
    pub fen: Option<&'a [u8]>,
    /// The moves, and after them the comments.
    pub rest: &'a [u8],
}

/// The moves without their end mark, and the comments.
pub(super) struct StoredMoves<'a> {
    pub codes: &'a [u8],
    /// How many marks of comments the codes have.
    pub marks: usize,
    /// Each text ends in a zero.
    pub comments: &'a [u8],
}

impl<'a> StoredGame<'a> {
    /// `None` if the bytes end too soon.
    pub fn new(mut rest: &'a [u8]) -> Option<Self> {
        let mut tags = Vec::new();
        loop {
            let name = match *rest.split_off_first()? {
                0 => break,
                PACKED_DATE => {
                    rest.split_off(..3)?;
                    continue;
                }
                length @ ..=LONGEST_NAME => Some(rest.split_off(..usize::from(length))?),
                usual => USUAL_TAGS.get(usize::from(usual - LONGEST_NAME - 1)).map(|name| name.as_bytes()),
            };
            let length = *rest.split_off_first()?;
            let value = rest.split_off(..usize::from(length))?;
            tags.extend(name.map(|name| (name, value)));
        }
        let has_fen = rest.split_off_first()? & 1 == 1;
        let fen = if has_fen { Some(take_terminated(&mut rest)?) } else { None };
        Some(Self { tags, fen, rest })
    }

    /// `None` if the moves have no end. This needs no board, since no byte of a move looks like a mark.
    pub fn moves(&self) -> Option<StoredMoves<'a>> {
        let mut at = 0;
        let mut marks = 0;
        loop {
            at += memchr::memchr3(NAG, COMMENT, END, self.rest.get(at..)?)?;
            match self.rest[at] {
                NAG => at += 1,
                COMMENT => marks += 1,
                _ => return Some(StoredMoves { codes: &self.rest[..at], marks, comments: &self.rest[at + 1..] }),
            }
            at += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_is_parted_into_tags_start_moves_and_comments() {
        let game = StoredGame::new(b"\xf3\x03Tal\xff123\x05Board\x012\0\x01fen\0\xcf\x0b\x0f\x0c\x0fgood\0").unwrap();
        assert_eq!(game.tags, [(&b"Annotator"[..], &b"Tal"[..]), (b"Board", b"2")]);
        let moves = game.moves().unwrap();
        assert_eq!(
            (game.fen, moves.codes.len(), moves.marks, moves.comments),
            (Some(&b"fen"[..]), 4, 1, &b"good\0"[..])
        );
        assert!(StoredGame::new(b"\x05Boa").is_none());
    }
}
