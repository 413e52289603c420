//! The index, which has the tags of each game and the place of its moves.

use crate::chess::pgn::{Date, Outcome};
use crate::chess::rules::Color;
use crate::sources::databases::bytes::{big_endian, little_endian};
use crate::sources::databases::tags::date;

pub(super) const MAGIC: &[u8] = b"Scid.si\0";
pub(super) const DELETED: u32 = 8;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(in crate::sources::databases) enum Version {
    Four,
    Five,
}

impl Version {
    pub(super) fn header_bytes(self) -> u64 {
        if self == Self::Four { 182 } else { 0 }
    }

    pub(super) fn entry_bytes(self) -> usize {
        if self == Self::Four { 47 } else { 56 }
    }

    /// The endings of the index, the games and the names.
    pub(super) fn endings(self) -> [&'static str; 3] {
        if self == Self::Four { ["si4", "sg4", "sn4"] } else { ["si5", "sg5", "sn5"] }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Rating {
    pub value: u32,
    /// The place of its kind among Elo, USCF and the others.
    pub kind: u32,
}

/// One game in the index. Players, event, site and round are ids of names.
pub(super) struct IndexEntry {
    pub offset: u64,
    pub length: usize,
    pub is_deleted: bool,
    pub is_chess960: bool,
    pub white: u32,
    pub black: u32,
    pub event: u32,
    pub site: u32,
    pub round: u32,
    pub date: Date,
    pub event_date: Date,
    pub ratings: [Rating; 2],
    pub result: Outcome,
    pub eco: u32,
}

fn result(code: u32) -> Outcome {
    match code {
        1 => Outcome::Win(Color::White),
        2 => Outcome::Win(Color::Black),
        3 => Outcome::Draw,
        _ => Outcome::Unknown,
    }
}

impl IndexEntry {
    /// `bytes` are as many as an entry of this version has.
    pub fn new(version: Version, bytes: &[u8]) -> Self {
        if version == Version::Four { Self::of_four(bytes) } else { Self::of_five(bytes) }
    }

    /// Version 4 keeps the low 16 bits of each id by themselves, and gathers the high bits in bytes 9 and 14.
    fn of_four(bytes: &[u8]) -> Self {
        let short = |at: usize| big_endian(&bytes[at..at + 2]);
        let players = u32::from(bytes[9]);
        let places = u32::from(bytes[14]);
        let dates = big_endian(&bytes[25..29]);
        let played = date(dates & 0xF_FFFF);
        // The event's year is kept as its distance from the game's, plus four. Zero means "unknown".
        let event = date(dates >> 20);
        let event_year =
            if event.year == 0 || played.year == 0 { 0 } else { (played.year + event.year).saturating_sub(4) };
        Self {
            offset: big_endian(&bytes[..4]).into(),
            length: (short(4) | u32::from(bytes[6] >> 7) << 16) as usize,
            is_deleted: short(7) & DELETED != 0,
            is_chess960: false,
            white: players >> 4 << 16 | short(10),
            black: (players & 15) << 16 | short(12),
            event: places >> 5 << 16 | short(15),
            site: (places >> 2 & 7) << 16 | short(17),
            round: (places & 3) << 16 | short(19),
            date: played,
            event_date: Date { year: event_year, ..event },
            ratings: [29, 31].map(|at| Rating { value: short(at) & 0xFFF, kind: short(at) >> 12 }),
            result: result(short(21) >> 12),
            eco: short(23),
        }
    }

    /// Version 5 has twelve words, most of which hold two fields.
    fn of_five(bytes: &[u8]) -> Self {
        let word = |index: usize| little_endian(&bytes[4 * index..4 * index + 4]);
        let low = |index: usize, bits: u32| word(index) % (1 << bits);
        let kinds_and_result = word(11) >> 16;
        Self {
            offset: u64::from(low(8, 15)) << 32 | u64::from(word(9)),
            length: (word(8) >> 15) as usize,
            is_deleted: word(7) & DELETED != 0,
            is_chess960: word(4) >> 31 == 1,
            white: low(0, 28),
            black: low(1, 28),
            event: low(2, 28),
            site: word(3),
            round: low(4, 31),
            date: date(low(5, 20)),
            event_date: date(low(6, 20)),
            ratings: [
                Rating { value: word(5) >> 20, kind: kinds_and_result >> 5 & 7 },
                Rating { value: word(6) >> 20, kind: kinds_and_result >> 2 & 7 },
            ],
            result: result(kinds_and_result & 3),
            eco: low(11, 16),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_4_joins_the_high_bits_of_ids_and_dates_the_event_by_the_game() {
        let mut bytes = [0; 47];
        bytes[4..15].copy_from_slice(&[0, 9, 0x80, 0, 8, 0x21, 0, 5, 0, 6, 3 << 5 | 2 << 2 | 1]);
        let dates: u32 = (3 << 9 | 12 << 5 | 28) << 20 | 2023 << 9 | 1 << 5 | 2;
        bytes[25..29].copy_from_slice(&dates.to_be_bytes());
        let entry = IndexEntry::new(Version::Four, &bytes);
        assert_eq!((entry.length, entry.is_deleted), (0x1_0009, true));
        let ids = [entry.white, entry.black, entry.event, entry.site, entry.round];
        assert_eq!(ids, [0x2_0005, 0x1_0006, 0x3_0000, 0x2_0000, 0x1_0000]);
        assert_eq!([entry.date.standard(), entry.event_date.standard()], ["2023.01.02", "2022.12.28"]);
    }
}
