//! Openings by position, so that transpositions and untagged games are named.
//!
//! `openings.tsv` is the list of lichess-org/chess-openings (commit 51b886249b), dedicated to the public domain (CC0).

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::game::{Game, Setup};
use crate::notation::{Language, San};
use crate::rules::{Bitboard, Position};

/// The longest line in the list has 36 plies; a transposition may take a few more.
const DEPTH: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Opening {
    pub eco: &'static str,
    pub name: &'static str,
}

/// Bits of the filter, which says from the occupied squares alone that most positions have no name.
const FILTER_BITS: usize = 1 << 18;

struct Book {
    names: HashMap<Position, Opening>,
    filter: Vec<u64>,
}

static BOOK: LazyLock<Book> = LazyLock::new(|| {
    let mut book = Book { names: rows().flatten().collect(), filter: vec![0; FILTER_BITS / 64] };
    for bit in book.names.keys().map(|position| filter_bit(position.colors)) {
        book.filter[bit / 64] |= 1 << (bit % 64);
    }
    book
});

fn filter_bit([white, black]: [Bitboard; 2]) -> usize {
    let hash = u128::from(white.0 ^ 0x9E37_79B9_7F4A_7C15) * u128::from(black.0 ^ 0xD6E8_FEB8_6659_FD93);
    (hash as usize ^ (hash >> 64) as usize) % FILTER_BITS
}

fn rows() -> impl Iterator<Item = Option<(Position, Opening)>> {
    include_str!("openings.tsv").lines().skip(1).map(|row| {
        let mut cells = row.split('\t');
        let opening = Opening { eco: cells.next()?, name: cells.next()? };
        let mut position = Position::START;
        for word in cells.next()?.split(' ').filter(|word| !word.ends_with('.')) {
            position.play(San::from_word(word.as_bytes())?.resolve(&position, Language::ENGLISH)?);
        }
        Some((position.identity(), opening))
    })
}

/// The last named position of the main line.
pub(crate) fn of(game: &Game) -> Option<Opening> {
    let (book, plies) = (&*BOOK, &game.line[..game.line.len().min(DEPTH)]);
    let may_be_named =
        |colors| Some(filter_bit(colors)).is_some_and(|bit| book.filter[bit / 64] >> (bit % 64) & 1 == 1);
    let (mut colors, mut us) = (game.start.colors, game.start.turn);
    let mut candidates = u64::from(may_be_named(colors) && game.setup == Setup::Playable);
    for (ply, count) in plies.iter().zip(1..) {
        let (left, entered) = ply.played().footprint(us);
        let [white, black] = colors.map(|side| side & !(left | entered));
        colors = us.pick([white | entered, black], [white, black | entered]);
        us = !us;
        candidates |= u64::from(may_be_named(colors)) << count;
    }
    (0..=plies.len()).rev().filter(|count| candidates >> count & 1 == 1).find_map(|count| {
        let mut position = game.start;
        for ply in &plies[..count] {
            position.play(ply.played());
        }
        book.names.get(&position.identity()).copied()
    })
}

/// `Sicilian Defense` of `Sicilian Defense: Najdorf Variation`.
pub(crate) fn family(name: &str) -> &str {
    name.split([':', ',']).next().unwrap_or(name)
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_line_of_the_list_is_legal() {
        assert_eq!(super::rows().position(|row| row.is_none()), None);
        assert!(super::BOOK.names.len() > 3000);
    }
}
