//! Openings by position, so that transpositions and untagged games are named.
//!
//! `openings.tsv` is the list of lichess-org/chess-openings (commit 51b886249b), dedicated to the public domain (CC0).

use std::sync::LazyLock;

use foldhash::HashMap;
use smallvec::SmallVec;

use crate::chess::game::{Game, Setup};
use crate::chess::notation::Language;
use crate::chess::notation::san::san;
use crate::chess::rules::{Bitboard, Position};
use crate::support::text::slot_of;

/// The longest line in the list has 36 plies; a transposition may take a few more.
const DEPTH: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Opening {
    pub eco: &'static str,
    pub name: &'static str,
    /// Its place in the list.
    pub row: usize,
}

/// The list has fewer rows.
const ROWS: usize = 4000;
/// Bits of the filter, which says at once that most sets of occupied squares have no name.
const FILTER_BITS: usize = 1 << 17;

struct Book {
    /// The named positions, by the occupied squares.
    names: HashMap<Bitboard, SmallVec<[(Position, Opening); 1]>>,
    filter: [u64; FILTER_BITS / 64],
}

static BOOK: LazyLock<Book> = LazyLock::new(|| {
    let mut book = Book { names: HashMap::with_capacity_and_hasher(ROWS, <_>::default()), filter: [0; _] };
    each_line(|opening, line| {
        let position = line[line.len() - 1].identity();
        let bit = filter_bit(position.occupied());
        book.names.entry(position.occupied()).or_default().insert(0, (position, opening));
        book.filter[bit / 64] |= 1 << (bit % 64);
    });
    book
});

#[inline(always)]
fn filter_bit(occupied: Bitboard) -> usize {
    slot_of(occupied.0, FILTER_BITS.ilog2())
}

/// Shows each row's opening and the positions of its line, unless a row cannot be read.
fn each_line(mut visit: impl FnMut(Opening, &[Position])) -> Option<()> {
    // Neighbours mostly start alike, and only the rest has to be played.
    let (mut line, mut words, mut earlier) = (vec![Position::START], Vec::new(), Vec::new());
    for (row, text) in include_str!("openings.tsv").lines().skip(1).enumerate() {
        let mut cells = text.split('\t');
        let opening = Opening { eco: cells.next()?, name: cells.next()?, row };
        words.clear();
        words.extend(cells.next()?.split_ascii_whitespace().filter(|word| !word.ends_with('.')));
        let shared = words.iter().zip(&earlier).take_while(|(ours, theirs)| ours == theirs).count();
        line.truncate(1 + shared);
        for word in &words[shared..] {
            let position = line.last()?;
            line.push(position.after(san(word.as_bytes()).ok()?.1.resolve(position, Language::ENGLISH)?));
        }
        visit(opening, &line);
        std::mem::swap(&mut words, &mut earlier);
    }
    Some(())
}

/// How many named lines pass through a position, which is told by the squares that each side holds.
pub(crate) fn lines_through(position: &Position) -> u16 {
    static COUNTS: LazyLock<HashMap<[Bitboard; 2], u16>> = LazyLock::new(|| {
        let mut counts = HashMap::default();
        each_line(|_, line| {
            for position in line {
                *counts.entry(position.colors).or_default() += 1;
            }
        });
        counts
    });
    COUNTS.get(&position.colors).copied().unwrap_or(0)
}

/// The last named position of the main line.
pub(crate) fn of(game: &Game) -> Option<Opening> {
    let (book, mut occupied) = (&*BOOK, game.start.occupied());
    let may_be_named = |occupied| book.filter[filter_bit(occupied) / 64] >> (filter_bit(occupied) % 64) & 1;
    // The lowest bit of the candidates is for the latest position.
    let (mut boards, mut candidates) = ([occupied; DEPTH + 1], may_be_named(occupied));
    for (index, (ply, board)) in game.line.iter().zip(&mut boards[1..]).enumerate() {
        let (left, entered) = ply.played().footprint(game.turn_after(index));
        occupied = occupied & !left | entered;
        *board = occupied;
        candidates = candidates << 1 | may_be_named(occupied);
    }
    while candidates != 0 && game.setup == Setup::Playable && game.variant().is_chess() {
        let plies = game.line.len().min(DEPTH) - candidates.trailing_zeros() as usize;
        candidates &= candidates - 1;
        if !book.names.contains_key(&boards[plies]) {
            continue;
        }
        let mut position = game.start;
        for ply in &game.line[..plies] {
            position.play_inline(ply.played());
        }
        if let Some(opening) = named(&position) {
            return Some(opening);
        }
    }
    None
}

/// `Sicilian Defense` of `Sicilian Defense: Najdorf Variation`.
pub(crate) fn family(name: &str) -> &str {
    name.split([':', ',']).next().unwrap_or(name)
}

/// The opening that has just this position.
pub(crate) fn named(position: &Position) -> Option<Opening> {
    let (named, position) = (BOOK.names.get(&position.occupied())?, position.identity());
    named.iter().find(|(known, _)| *known == position).map(|&(_, opening)| opening)
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_line_of_the_list_is_legal() {
        assert_eq!(super::each_line(|_, _| ()), Some(()));
        assert!(super::BOOK.names.len() > 3000);
    }
}
