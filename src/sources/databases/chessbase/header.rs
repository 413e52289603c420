//! The index, which has the tags of each game and the places of its moves and annotations.

use crate::chess::pgn::{Date, Outcome};
use crate::chess::rules::Color;
use crate::sources::databases::bytes::big_endian;
use crate::sources::databases::tags::{date, eco};
use crate::sources::records::LeftOut;

/// The size of each record, and of the file's own header before them.
pub(super) const BYTES: usize = 46;

pub(super) const GUIDING_TEXT: u8 = 2;
pub(super) const DELETED: u8 = 0x80;

/// The number of records that an index's header gives. `None` unless it names the size of a record, and version 1.
pub(super) fn count_records(head: &[u8]) -> Option<u64> {
    let [0, 0, _, 0, 46, 1, rest @ ..] = head else { return None };
    Some(big_endian(rest.get(..4)?).saturating_sub(1).into())
}

/// One record. Players, tournament, annotator and source are ids of names.
pub(super) struct GameHeader {
    pub moves: u64,
    /// Zero for a game without any.
    pub annotations: u64,
    pub white: u32,
    pub black: u32,
    pub tournament: u32,
    pub annotator: u32,
    pub source: u32,
    pub date: Date,
    pub result: Outcome,
    /// The NAG that stands in the place of a result, as at the end of a line of analysis.
    pub evaluation: Option<u8>,
    pub round: String,
    pub ratings: [u32; 2],
    pub eco: Option<String>,
    /// The moves of the main line, up to 255.
    pub full_moves: u8,
}

impl GameHeader {
    /// Reads a record of [`BYTES`] bytes, unless it is no game that counts.
    pub fn new(bytes: &[u8]) -> Result<Self, LeftOut> {
        if bytes[0] & DELETED != 0 {
            return Err(LeftOut::Deleted);
        }
        if bytes[0] & GUIDING_TEXT != 0 {
            return Err(LeftOut::GuidingText);
        }
        let number = |at: usize, length: usize| big_endian(&bytes[at..at + length]);
        let result = match bytes[27] {
            0 | 4 => Outcome::Win(Color::Black),
            1 | 5 => Outcome::Draw,
            2 | 6 => Outcome::Win(Color::White),
            7 => Outcome::DoubleForfeit,
            _ => Outcome::Unknown,
        };
        let round = match (bytes[29], bytes[30]) {
            (0, 0) => String::new(),
            (0, board) => format!("?.{board}"),
            (round, 0) => round.to_string(),
            (round, board) => format!("{round}.{board}"),
        };
        Ok(Self {
            moves: number(1, 4).into(),
            annotations: number(5, 4).into(),
            white: number(9, 3),
            black: number(12, 3),
            tournament: number(15, 3),
            annotator: number(18, 3),
            source: number(21, 3),
            date: date(number(24, 3)),
            result,
            evaluation: Some(bytes[28]).filter(|&nag| nag > 0 && result == Outcome::Unknown),
            round,
            ratings: [number(31, 2), number(33, 2)],
            // The lowest seven bits refine the code. The highest numbers are no codes, but starts of Chess960.
            eco: (number(35, 2) >> 7).checked_sub(1).and_then(eco),
            full_moves: bytes[45],
        })
    }
}

/// What the optional file of extended headers adds to a record.
#[derive(Default)]
pub(super) struct Extension {
    pub teams: [Option<u32>; 2],
    /// The places of the moves and of the annotations again, with room for files of over 4 GiB.
    pub moves: u64,
    pub annotations: u64,
}

impl Extension {
    /// The size of that file's own header, which gives the size of a record in its second word.
    pub const HEADER_BYTES: usize = 32;

    /// Records have grown with each version, so a field may be missing.
    pub fn new(bytes: &[u8]) -> Self {
        let team = |at: usize| bytes.get(at..at + 4).map(big_endian).filter(|&id| id != u32::MAX);
        let offset = |at: usize| bytes.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |&it| u64::from_be_bytes(it));
        Self { teams: [team(0), team(4)], annotations: offset(12), moves: offset(30) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_has_its_round_result_and_opening() {
        let mut bytes = [0; BYTES];
        bytes[27..37].copy_from_slice(&[7, 0, 3, 12, 0, 0, 0, 0, 0x5F, 0x85]);
        let header = GameHeader::new(&bytes).ok().unwrap();
        assert_eq!(
            (&*header.round, header.result, header.eco.as_deref()),
            ("3.12", Outcome::DoubleForfeit, Some("B90"))
        );
        bytes[35] = 0xFD;
        assert_eq!(GameHeader::new(&bytes).ok().unwrap().eco, None);
        bytes[0] = 1 | GUIDING_TEXT | DELETED;
        assert_eq!(GameHeader::new(&bytes).err(), Some(LeftOut::Deleted));
    }
}
