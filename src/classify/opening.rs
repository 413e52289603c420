//! Openings by position, so that transpositions and untagged games are named.
//!
//! `openings.tsv` is the list of lichess-org/chess-openings (commit 51b886249b), dedicated to the public domain (CC0).

use std::sync::LazyLock;

use foldhash::HashMap;
use smallvec::SmallVec;

use crate::game::{Game, Setup};
use crate::notation::Language;
use crate::notation::san::san;
use crate::rules::{Placement, Position};

/// The longest line in the list has 36 plies; a transposition may take a few more.
const DEPTH: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Opening {
    pub eco: &'static str,
    pub name: &'static str,
}

/// Bits of the filter, which says at once that most placements have no name.
const FILTER_BITS: usize = 1 << 17;

struct Book {
    /// By the digest of the placement. Its positions differ in the side to move or in their rights.
    names: HashMap<u64, SmallVec<[(Position, Opening); 1]>>,
    filter: [u64; FILTER_BITS / 64],
}

static BOOK: LazyLock<Book> = LazyLock::new(|| {
    let mut book = Book { names: HashMap::default(), filter: [0; _] };
    for (position, opening) in rows().flatten() {
        let digest = Placement::of(&position).digest();
        book.names.entry(digest).or_default().insert(0, (position, opening));
        book.filter[digest as usize % FILTER_BITS / 64] |= 1 << (digest % 64);
    }
    book
});

fn rows() -> impl Iterator<Item = Option<(Position, Opening)>> {
    include_str!("openings.tsv").lines().skip(1).map(|row| {
        let mut cells = row.split('\t');
        let opening = Opening { eco: cells.next()?, name: cells.next()? };
        let mut position = Position::START;
        for word in cells.next()?.split_inclusive(' ').filter(|word| !word.ends_with(". ")) {
            position.play(san(word.as_bytes()).ok()?.1.resolve(&position, Language::ENGLISH)?);
        }
        Some((position.identity(), opening))
    })
}

/// The last named position of the main line.
pub(crate) fn of(game: &Game) -> Option<Opening> {
    let (book, mut digests, mut candidates) = (&*BOOK, [0; DEPTH + 1], 0u64);
    for (plies, (digest, placement)) in digests.iter_mut().zip(game.placements()).enumerate() {
        *digest = placement.digest();
        candidates |= (book.filter[*digest as usize % FILTER_BITS / 64] >> (*digest % 64) & 1) << plies;
    }
    while candidates != 0 && game.setup == Setup::Playable {
        let plies = candidates.ilog2() as usize;
        candidates ^= 1 << plies;
        let Some(named) = book.names.get(&digests[plies]) else { continue };
        let mut position = game.start;
        for ply in &game.line[..plies] {
            position.play_inline(ply.played());
        }
        let position = position.identity();
        if let Some(&(_, opening)) = named.iter().find(|(known, _)| *known == position) {
            return Some(opening);
        }
    }
    None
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
