//! The moves of one or more files, by position. Each takes a slot of 12 bytes.

use std::fmt;

use super::horizon::{Horizon, Stage};
use crate::chess::polyglot::{MoveCode, key};
use crate::chess::rules::{Color, Move, Position};
use crate::support::shards::{Shards, Slot};

/// A move in a position, or the end of a line, on its way into a repertoire.
#[derive(Clone, Copy)]
pub(crate) struct Known {
    key: u64,
    code: MoveCode,
    stage: Stage,
    /// A book does not tell whose move it is.
    turn: Option<Color>,
}

impl Known {
    /// `played` is `None` at the end of a line.
    pub fn new(position: &Position, played: Option<Move>) -> Self {
        let code = played.map_or(MoveCode::NONE, MoveCode::of);
        Self { key: key(position), code, stage: Stage::of(position), turn: Some(position.turn) }
    }

    pub fn of_book(key: u64, code: MoveCode) -> Self {
        Self { key, code, stage: Stage::LAST, turn: None }
    }
}

#[derive(Clone, Copy, Default)]
struct Entry {
    /// The position's key in halves, which pack better. Its lowest bit is always set.
    key: [u32; 2],
    code: MoveCode,
    /// The number of moves that the position had before this one.
    rank: u8,
    /// The place of its file among the parts.
    part: u8,
}

impl Slot for Entry {
    fn hash(self) -> u32 {
        self.key[1]
    }

    fn is_vacant(self) -> bool {
        self.key[0] == 0
    }
}

fn halves(key: u64) -> [u32; 2] {
    [key as u32 | 1, (key >> 32) as u32]
}

/// One file of a repertoire.
pub(crate) struct Part {
    pub name: String,
    pub moves: u64,
    /// By the side to move, the positions that have several moves.
    forks: [u64; 2],
    /// The side that it is for, if that is known.
    pub side: Option<Color>,
}

impl Part {
    /// A repertoire has one move for its own side in most positions, and many for the opponent.
    fn likely_side(&self) -> Option<Color> {
        Color::BOTH.into_iter().find(|&side| self.forks[!side as usize] >= (2 * self.forks[side as usize]).max(1))
    }
}

#[derive(Default)]
pub(crate) struct Repertoire {
    entries: Shards<Entry>,
    pub(super) horizon: Horizon,
    pub parts: Vec<Part>,
}

impl Repertoire {
    pub const MOST_PARTS: usize = 256;

    /// Starts the part that the next moves belong to.
    pub fn begin_part(&mut self, name: String) {
        self.parts.push(Part { name, moves: 0, forks: [0; 2], side: None });
    }

    pub fn add(&mut self, known: Known) {
        let part = (self.parts.len() - 1) as u8;
        if self.entries(known.key).any(|entry| (entry.code, entry.part) == (known.code, part)) {
            return;
        }
        let moves = || self.entries(known.key).filter(|entry| entry.code != MoveCode::NONE);
        let rank = moves().count().try_into().unwrap_or(u8::MAX);
        let is_second = moves().filter(|entry| entry.part == part).count() == 1;
        if known.code != MoveCode::NONE {
            let own = &mut self.parts[usize::from(part)];
            own.moves += 1;
            if let Some(turn) = known.turn.filter(|_| is_second) {
                own.forks[turn as usize] += 1;
            }
        }
        let key = halves(known.key);
        self.entries.pick(key[0] >> 1).insert(Entry { key, code: known.code, rank, part });
        self.horizon.add(known.stage);
    }

    /// Makes the repertoire ready for questions. Each part is for the sides that are given, or else for the likely one.
    pub fn finish(&mut self, sides: Option<&[Color]>) {
        self.horizon.close();
        for part in &mut self.parts {
            part.side = match sides {
                Some(&[side]) => Some(side),
                Some(_) => None,
                None => part.likely_side(),
            };
        }
    }

    #[inline]
    fn entries(&self, key: u64) -> impl Iterator<Item = Entry> {
        let key = halves(key);
        let near = self.entries.get(key[0] >> 1).into_iter().flat_map(move |shard| shard.with_hash(key[1]));
        near.filter(move |entry| entry.key == key)
    }

    /// The entries of a position in the parts that serve a side. For no side, all parts count.
    #[inline]
    fn entries_for(&self, key: u64, side: Option<Color>) -> impl Iterator<Item = Entry> {
        self.entries(key).filter(move |entry| {
            side.is_none_or(|side| self.parts[usize::from(entry.part)].side.is_none_or(|own| own == side))
        })
    }

    /// The codes of a position in any order. [`MoveCode::NONE`] is among them if a line ends there.
    #[inline]
    pub(super) fn codes(&self, key: u64, side: Option<Color>) -> impl Iterator<Item = MoveCode> {
        self.entries_for(key, side).map(|entry| entry.code)
    }

    /// The moves of a position, in the order in which the repertoire first has them.
    pub fn moves(&self, position: &Position, side: Option<Color>) -> Vec<Move> {
        let mut entries: Vec<Entry> = self.entries_for(key(position), side).collect();
        entries.sort_unstable_by_key(|entry| (entry.rank, entry.code));
        let legal = position.legal_moves();
        let mut moves = Vec::new();
        for played in entries.into_iter().filter_map(|entry| entry.code.among(&legal)) {
            if !moves.contains(&played) {
                moves.push(played);
            }
        }
        moves
    }
}

/// A repertoire is equal only to itself.
impl PartialEq for Repertoire {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl fmt::Debug for Repertoire {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.parts.iter().map(|part| &part.name)).finish()
    }
}
