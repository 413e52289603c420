//! A game's comments, signs, arrows, clocks and evaluations.

use std::fmt::Write;

use encoding_rs::Encoding;

use super::codes::square;
use super::signs;
use crate::chess::game::MovesBuilder;
use crate::sources::databases::bytes::{before_zero, big_endian};

/// A game's record starts with its number, a count and, in its last four bytes, its size.
pub(super) const HEADER_BYTES: usize = 14;

pub(super) const TEXT_AFTER: u8 = 0x02;
pub(super) const TEXT_BEFORE: u8 = 0x82;
pub(super) const SYMBOLS: u8 = 0x03;
pub(super) const SQUARES: u8 = 0x04;
pub(super) const ARROWS: u8 = 0x05;
const TIME_SPENT: u8 = 0x07;
const WHITE_CLOCK: u8 = 0x16;
const BLACK_CLOCK: u8 = 0x17;
const EVALUATION: u8 = 0x21;

#[derive(Clone, Copy)]
struct Annotation<'a> {
    /// The move's place in the stored order, or `None` for the game as a whole.
    place: Option<usize>,
    kind: u8,
    data: &'a [u8],
}

/// All of one game, in the order of their places.
pub(super) struct Annotations<'a> {
    all: Vec<Annotation<'a>>,
    code_page: Option<&'static Encoding>,
}

impl<'a> Annotations<'a> {
    /// Reads what follows the header of a record. `None` if that is damaged.
    pub fn new(mut rest: &'a [u8], code_page: Option<&'static Encoding>) -> Option<Self> {
        let mut all = Vec::new();
        while !rest.is_empty() {
            let head = rest.split_off(..6)?;
            let data = rest.split_off(..(big_endian(&head[4..]) as usize).checked_sub(head.len())?)?;
            let place = (head[0] < 0x80).then(|| big_endian(&head[..3]) as usize);
            all.push(Annotation { place, kind: head[3], data });
        }
        all.sort_by_key(|annotation| annotation.place);
        Some(Self { all, code_page })
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// The bytes of all comments.
    pub fn texts(&self) -> impl Iterator<Item = &'a [u8]> {
        self.all.iter().filter(|it| matches!(it.kind, TEXT_AFTER | TEXT_BEFORE)).map(Annotation::text)
    }

    fn at(&self, place: Option<usize>) -> &[Annotation<'a>] {
        let from = &self.all[self.all.partition_point(|it| it.place < place)..];
        &from[..from.partition_point(|it| it.place == place)]
    }

    pub fn has_sign(&self, place: Option<usize>, nag: u8) -> bool {
        self.at(place).iter().any(|it| it.kind == SYMBOLS && it.data.contains(&nag))
    }

    /// Writes the comments that stand before a move.
    pub fn write_before(&self, place: Option<usize>, game: &mut MovesBuilder) {
        self.write_texts(self.at(place), TEXT_BEFORE, game);
    }

    /// Writes a move's signs, then one comment with its commands, and then its other comments.
    pub fn write_after(&self, place: Option<usize>, game: &mut MovesBuilder) {
        let own = self.at(place);
        for symbols in own.iter().filter(|it| it.kind == SYMBOLS && place.is_some()) {
            symbols.data.iter().filter(|&&nag| nag > 0).for_each(|&nag| game.nag(nag.into()));
        }
        let commands: Vec<String> = own.iter().filter_map(Annotation::command).collect();
        if !commands.is_empty() {
            game.comment(&commands.join(" "));
        }
        self.write_texts(own, TEXT_AFTER, game);
    }

    /// Writes the comments of places past the game's last move, which would otherwise be lost.
    pub fn write_beyond(&self, moves: usize, game: &mut MovesBuilder) {
        let beyond = &self.all[self.all.partition_point(|it| it.place < Some(moves))..];
        self.write_texts(beyond, TEXT_BEFORE, game);
        self.write_texts(beyond, TEXT_AFTER, game);
    }

    fn write_texts(&self, annotations: &[Annotation], kind: u8, game: &mut MovesBuilder) {
        let texts = annotations.iter().filter(|it| it.kind == kind).map(Annotation::text);
        for text in texts.filter(|text| !text.trim_ascii().is_empty()) {
            game.comment(&signs::text(text, self.code_page));
        }
    }
}

impl<'a> Annotation<'a> {
    /// A comment's bytes, after the two that name its language.
    fn text(&self) -> &'a [u8] {
        before_zero(self.data.get(2..).unwrap_or_default())
    }

    /// The command that PGN has for this annotation, if it has one.
    fn command(&self) -> Option<String> {
        let clock = |seconds: u32| format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
        match (self.kind, self.data) {
            (SQUARES, data) => marks("csl", data.chunks_exact(2)),
            (ARROWS, data) => marks("cal", data.chunks_exact(3)),
            _ if self.place.is_none() => None,
            (TIME_SPENT, &[hours, minutes, seconds, ..]) => Some(format!("[%emt {hours}:{minutes:02}:{seconds:02}]")),
            (WHITE_CLOCK | BLACK_CLOCK, hundredths @ [_, _, _, _]) => {
                Some(format!("[%clk {}]", clock(big_endian(hundredths) / 100)))
            }
            (EVALUATION, &[low, high, kind, 0, depth, _]) => match (i16::from_le_bytes([low, high]), kind) {
                (centipawns, 0) => Some(format!("[%eval {:.2},{depth}]", f64::from(centipawns) / 100.0)),
                (moves, 1) => Some(format!("[%eval #{moves},{depth}]")),
                _ => None,
            },
            _ => None,
        }
    }
}

/// Each mark is a colour and one or two squares, which are counted from 1 here.
fn marks<'a>(command: &str, marks: impl Iterator<Item = &'a [u8]>) -> Option<String> {
    let mut list = String::new();
    for mark in marks.filter(|mark| mark[1..].iter().all(|number| (1..=64).contains(number))) {
        let color = match mark[0] {
            3 => 'Y',
            4 => 'R',
            _ => 'G',
        };
        let _ = write!(list, ",{color}");
        list.extend(mark[1..].iter().map(|&number| square(u32::from(number) - 1).text()));
    }
    Some(format!("[%{command} {}]", list.strip_prefix(',')?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_times_and_evaluations_become_commands() {
        let command = |kind, data| Annotation { place: Some(0), kind, data }.command().unwrap_or_default();
        assert_eq!(command(SQUARES, &[2, 36, 4, 64, 2, 0]), "[%csl Ge4,Rh8]");
        assert_eq!(command(ARROWS, &[3, 49, 43]), "[%cal Yg1f3]");
        assert_eq!(command(TIME_SPENT, &[0, 2, 5, 0]), "[%emt 0:02:05]");
        assert_eq!(command(BLACK_CLOCK, &[0, 0, 0x75, 0x30]), "[%clk 0:05:00]");
        assert_eq!(command(EVALUATION, &[0xE7, 0xFF, 0, 0, 18, 0]), "[%eval -0.25,18]");
        assert_eq!(command(0x18, &[1]), "");
    }

    #[test]
    fn an_annotation_that_runs_past_its_record_is_damage() {
        assert!(Annotations::new(&[0, 0, 0, SYMBOLS, 0, 7, 1], None).is_some());
        assert!(Annotations::new(&[0, 0, 0, SYMBOLS, 0, 8, 1], None).is_none());
        assert!(Annotations::new(&[0, 0, 0, SYMBOLS, 0, 0], None).is_none());
    }
}
