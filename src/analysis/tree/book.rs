//! Polyglot opening books: entries of 16 bytes, in the order of their positions' keys.

use std::io::{self, BufRead, Write};

use foldhash::HashSet;
use rayon::prelude::*;

use super::branch::{Branch, Evidence, Moves};
use crate::chess::notation::fen;
use crate::chess::polyglot::{Keyed, MoveCode, key};
use crate::chess::repertoire::Known;
use crate::chess::rules::{Ply, Position};

const ENTRY: usize = 16;
/// This many entries may be out of order even in a small book.
const FEW_DISORDERS: u64 = 2;

#[derive(Clone, Copy, PartialEq)]
struct Entry {
    key: u64,
    code: MoveCode,
    weight: u16,
    /// What an engine has learnt. It is only passed on.
    learnt: u32,
}

#[derive(Default)]
pub(crate) struct Book(Vec<Entry>);

impl Entry {
    fn from_bytes(bytes: [u8; ENTRY]) -> Self {
        let bits = u128::from_be_bytes(bytes);
        Self {
            key: (bits >> 64) as u64,
            code: MoveCode((bits >> 48) as u16),
            weight: (bits >> 32) as u16,
            learnt: bits as u32,
        }
    }

    fn to_bytes(self) -> [u8; ENTRY] {
        let rest = u64::from(self.code.0) << 48 | u64::from(self.weight) << 32 | u64::from(self.learnt);
        (u128::from(self.key) << 64 | u128::from(rest)).to_be_bytes()
    }
}

impl Book {
    /// Keeps only the entries of one position, if that is given. Books that were pasted together are out of order in a
    /// few places, and are read whole; any other file is so all over.
    pub fn read(mut input: impl BufRead, only: Option<&Position>) -> io::Result<Self> {
        let (only, mut book, mut bytes) = (only.map(key), Self::default(), [0; ENTRY]);
        let (mut last, mut disorders) = (0, 0);
        let damaged = |cause: String| io::Error::other(format!("this is no Polyglot book, or a damaged one: {cause}"));
        for number in 1u64.. {
            if input.fill_buf()?.is_empty() {
                break;
            }
            input.read_exact(&mut bytes).map_err(|error| match error.kind() {
                io::ErrorKind::UnexpectedEof => damaged(format!("it ends inside entry {number}")),
                _ => error,
            })?;
            let entry = Entry::from_bytes(bytes);
            disorders += u64::from(entry.key < last);
            if entry.key < last && (disorders > FEW_DISORDERS + number / 8 || !entry.code.may_be_move()) {
                return Err(damaged(format!("entry {number} is out of order")));
            }
            last = entry.key;
            book.0.extend(only.is_none_or(|key| key == last).then_some(entry));
        }
        book.tidy();
        Ok(book)
    }

    /// Puts the entries in the format's order, and drops those that stand twice.
    pub fn tidy(&mut self) {
        self.0.par_sort_unstable_by_key(|entry| (entry.key, !entry.weight, entry.code, entry.learnt));
        self.0.dedup();
    }

    /// Where the entries of a position start, or would start, in a book that is tidy.
    fn first_from(&self, key: u64) -> usize {
        self.0.partition_point(|entry| entry.key < key)
    }

    fn entries_of(&self, key: u64) -> impl Iterator<Item = &Entry> + Clone {
        self.entries_at(self.first_from(key), key)
    }

    /// The entries of a position from their start on. Some makers keep notes in entries without a move.
    fn entries_at(&self, first: usize, key: u64) -> impl Iterator<Item = &Entry> + Clone {
        self.0[first..].iter().take_while(move |entry| entry.key == key).filter(|entry| entry.code != MoveCode::NONE)
    }

    /// Keeps only the entries of at least this weight.
    pub fn at_least(mut self, weight: u64) -> Self {
        self.0.retain(|entry| u64::from(entry.weight) >= weight);
        self
    }

    /// The entries within so many plies of a position. A book for one side lacks the other's moves, so every legal move
    /// is tried wherever the book has the position before it or after it.
    pub fn around(&self, root: &Position, depth: usize) -> Self {
        let is_known = |position: &Position| self.entries_of(key(position)).next().is_some();
        let (mut part, mut met, mut level) = (Self::default(), HashSet::from_iter([key(root)]), vec![*root]);
        for _ in 0..depth {
            let mut next = Vec::new();
            for position in &level {
                let entries = self.entries_of(key(position));
                part.0.extend(entries.clone());
                for played in position.legal_moves() {
                    let after = position.after(played);
                    let is_followed = entries.clone().any(|entry| entry.code.spells(played)) || is_known(&after);
                    if is_followed && met.insert(key(&after)) {
                        next.push(after);
                    }
                }
            }
            level = next;
        }
        part
    }

    /// A move weighs two for each win, and one for each draw or line without a result. It is left out if that is nothing.
    pub fn add(&mut self, keyed: &Keyed, branches: &[Branch]) {
        let weight = |branch: &Branch| match branch.evidence {
            Evidence::Games { figures, .. } => {
                let [white_wins, draws, black_wins, unfinished] = figures.results.map(u64::from);
                2 * keyed.position.turn.pick(white_wins, black_wins) + draws + unfinished
            }
            Evidence::Book { weight, .. } => weight.into(),
        };
        let (key, most) = (keyed.key(), branches.iter().map(weight).fold(u16::MAX.into(), u64::max));
        let scaled = |branch| (weight(branch) * u64::from(u16::MAX)).div_ceil(most) as u16;
        self.0.extend(
            branches
                .iter()
                .map(|branch| Entry { key, code: MoveCode::of(branch.ply.played()), weight: scaled(branch), learnt: 0 })
                .filter(|entry| entry.weight > 0),
        );
    }

    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// The moves of a book that is tidy, with the heaviest of each position first.
    pub fn known(&self) -> impl Iterator<Item = Known> {
        self.0.iter().filter(|entry| entry.code != MoveCode::NONE).map(|entry| Known::of_book(entry.key, entry.code))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The book must be tidy.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        self.0.iter().try_for_each(|entry| out.write_all(&entry.to_bytes()))
    }
}

impl Moves for Book {
    fn places(&self) -> usize {
        self.0.len()
    }

    fn place_of(&self, position: &Position, _: u64) -> Option<usize> {
        let key = key(position);
        Some(self.first_from(key)).filter(|&first| self.0.get(first).is_some_and(|entry| entry.key == key))
    }

    fn add_branches(&self, position: &Position, place: usize, branches: &mut Vec<Branch>) -> Result<(), String> {
        let entries = self.entries_at(place, self.0[place].key);
        let total: f64 = entries.clone().map(|entry| f64::from(entry.weight)).sum();
        let legal = if entries.clone().next().is_some() { position.legal_moves() } else { Vec::new() };
        let first = branches.len();
        for entry @ &Entry { weight, .. } in entries {
            let played = entry.code.among(&legal).ok_or_else(|| {
                format!("the book is damaged: it has an illegal move for {}", fen::to_string(position))
            })?;
            let ply = Ply::new(position, played, &position.after(played));
            if branches[first..].iter().all(|known| known.ply != ply) {
                branches.push(Branch {
                    ply,
                    evidence: Evidence::Book { weight, share: f64::from(weight) / total.max(1.0) },
                });
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::tree::figures::Figures;
    use crate::chess::replay::game;

    #[test]
    fn weights_that_would_overflow_are_scaled_down_and_none_to_nothing() {
        let branch = |(moves, results): (&str, [u32; 4])| {
            let mut figures = Figures::default();
            figures.results = results;
            Branch { ply: game(moves).line[0], evidence: Evidence::Games { figures, last_year: None } }
        };
        let (mut book, mut bytes) = (Book::default(), Vec::new());
        book.add(
            &Keyed::new(Position::START),
            &[
                ("1. e4 *", [65_535, 0, 9, 0]),
                ("1. d4 *", [0, 1000, 0, 0]),
                ("1. c4 *", [0, 1, 0, 0]),
                ("1. f3 *", [0, 0, 9, 0]),
            ]
            .map(branch),
        );
        book.tidy();
        book.write(&mut bytes).unwrap();
        let weights: Vec<u64> =
            Book::read(&bytes[..], None).unwrap().of(&Position::START).unwrap().iter().map(Branch::size).collect();
        assert_eq!(weights, [65_535, 500, 1]);
    }
}
