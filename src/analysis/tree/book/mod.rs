//! Polyglot opening books: entries of 16 bytes, in the order of their positions' keys.

mod numbers;

use std::io::{self, BufRead, Write};

use foldhash::HashSet;
use numbers::NUMBERS;

use super::branch::{Branch, Evidence, Moves};
use crate::chess::notation::fen;
use crate::chess::rules::{Bitboard, Color, Move, Ply, Position, Rank, Role, attacks};

const ENTRY: usize = 16;
const CASTLING: usize = 768;
const EN_PASSANT: usize = 772;
const TURN: usize = 780;
/// This many entries may be out of order even in a small book.
const FEW_DISORDERS: u64 = 2;

#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    code: u16,
    weight: u16,
    /// What an engine has learnt. It is only passed on.
    learnt: u32,
}

#[derive(Default)]
pub(crate) struct Book(Vec<Entry>);

fn key(position: &Position) -> u64 {
    let pieces = position.occupied().into_iter().filter_map(|square| Some((position.piece_at(square)?, square)));
    let of_pieces =
        pieces.map(|(piece, square)| 64 * (2 * piece.role as usize + piece.color.pick(1, 0)) + square.index());
    let of_rights = position.castling.into_iter().map(|rook| {
        let color = if Bitboard::rank(Rank::First).has(rook) { Color::White } else { Color::Black };
        CASTLING + color.pick(0, 2) + usize::from(rook < position.king(color))
    });
    // It is enough that a pawn stands beside, even if it may not take.
    let is_beside =
        |&square: &_| (attacks::pawn(!position.turn, square) & position.pieces(position.turn, Role::Pawn)).any();
    let of_file = position.en_passant.filter(is_beside).map(|square| EN_PASSANT + square.file() as usize);
    let of_turn = (position.turn == Color::White).then_some(TURN);
    of_pieces.chain(of_rights).chain(of_file).chain(of_turn).fold(0, |key, index| key ^ NUMBERS[index])
}

/// Castling is the king's move onto its rook.
fn code(played: Move) -> u16 {
    (played.to().index() | played.from().index() << 6 | played.promotion().map_or(0, |role| role as usize) << 12) as u16
}

impl Entry {
    fn from_bytes(bytes: [u8; ENTRY]) -> Self {
        let bits = u128::from_be_bytes(bytes);
        Self { key: (bits >> 64) as u64, code: (bits >> 48) as u16, weight: (bits >> 32) as u16, learnt: bits as u32 }
    }

    fn to_bytes(self) -> [u8; ENTRY] {
        let rest = u64::from(self.code) << 48 | u64::from(self.weight) << 32 | u64::from(self.learnt);
        (u128::from(self.key) << 64 | u128::from(rest)).to_be_bytes()
    }

    fn may_be_move(self) -> bool {
        usize::from(self.code >> 12) <= Role::Queen as usize
    }

    /// Some makers write castling as the king's two steps.
    fn spells(self, played: Move) -> bool {
        self.code == code(played) || self.code == code(played) & !63 | played.landing().index() as u16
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
            if entry.key < last && (disorders > FEW_DISORDERS + number / 8 || !entry.may_be_move()) {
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
        self.0.sort_unstable_by_key(|entry| (entry.key, !entry.weight, entry.code, entry.learnt));
        self.0.dedup_by_key(|entry| entry.to_bytes());
    }

    /// The entries of a position, in a book that is tidy. Some makers keep notes in entries without a move.
    fn entries_of(&self, key: u64) -> impl Iterator<Item = &Entry> + Clone {
        let from_there = &self.0[self.0.partition_point(|entry| entry.key < key)..];
        from_there.iter().take_while(move |entry| entry.key == key).filter(|entry| entry.code != 0)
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
                    let is_followed = entries.clone().any(|entry| entry.spells(played)) || is_known(&after);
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
    pub fn add(&mut self, position: &Position, branches: &[Branch]) {
        let weight = |branch: &Branch| match branch.evidence {
            Evidence::Games { figures, .. } => {
                let [white_wins, draws, black_wins, unfinished] = figures.results.map(u64::from);
                2 * position.turn.pick(white_wins, black_wins) + draws + unfinished
            }
            Evidence::Book { weight, .. } => weight.into(),
        };
        let (key, most) = (key(position), branches.iter().map(weight).fold(u16::MAX.into(), u64::max));
        let scaled = |branch| (weight(branch) * u64::from(u16::MAX)).div_ceil(most) as u16;
        self.0.extend(
            branches
                .iter()
                .map(|branch| Entry { key, code: code(branch.ply.played()), weight: scaled(branch), learnt: 0 })
                .filter(|entry| entry.weight > 0),
        );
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
    fn of(&self, position: &Position) -> Result<Vec<Branch>, String> {
        let entries = self.entries_of(key(position));
        let total: f64 = entries.clone().map(|entry| f64::from(entry.weight)).sum();
        let legal = if entries.clone().next().is_some() { position.legal_moves() } else { Vec::new() };
        let mut branches: Vec<Branch> = Vec::new();
        for entry @ &Entry { weight, .. } in entries {
            let exact = legal.iter().copied().find(|&played| code(played) == entry.code);
            let played = exact.or_else(|| legal.iter().copied().find(|&played| entry.spells(played)));
            let played = played.ok_or_else(|| {
                format!("the book is damaged: it has an illegal move for {}", fen::to_string(position))
            })?;
            let ply = Ply::new(position, played, &position.after(played));
            if branches.iter().all(|known| known.ply != ply) {
                branches.push(Branch {
                    ply,
                    evidence: Evidence::Book { weight, share: f64::from(weight) / total.max(1.0) },
                });
            }
        }
        Ok(branches)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::tree::figures::Figures;
    use crate::chess::replay::game;

    #[test]
    fn the_keys_are_those_of_the_formats_description() {
        for (moves, published) in [
            ("1. e4 *", 0x823C_9B50_FD11_4196),
            ("1. e4 d5 2. e5 f5 *", 0x22A4_8B5A_8E47_FF78),
            ("1. e4 d5 2. e5 f5 3. Ke2 Kf7 *", 0x00FD_D303_C946_BDD9),
            ("1. a4 b5 2. h4 b4 3. c4 bxc3 4. Ra3 *", 0x5C3F_9B82_9B27_9560),
        ] {
            assert_eq!(key(&game(moves).last), published);
        }
    }

    #[test]
    fn weights_that_would_overflow_are_scaled_down_and_none_to_nothing() {
        let branch = |(moves, results): (&str, [u32; 4])| {
            let mut figures = Figures::default();
            figures.results = results;
            Branch { ply: game(moves).line[0], evidence: Evidence::Games { figures, last_year: None } }
        };
        let (mut book, mut bytes) = (Book::default(), Vec::new());
        book.add(
            &Position::START,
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
