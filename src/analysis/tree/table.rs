//! The figures of each position and move. A move that one game has made takes a slot of 16 bytes, and any other 48 more.

use std::io;
use std::sync::{Mutex, PoisonError};

use super::branch::{Branch, Evidence, Moves};
use super::figures::{Figures, Visit};
use crate::chess::rules::{Color, Ply, Position};
use crate::support::shards::{Shard, Slot};

/// Years are kept from the one after this, in nine bits.
const EPOCH: u16 = 1600;

/// A move in a position, and what is known of it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Played {
    position: u64,
    /// The fields below.
    bits: u64,
}

/// A field of bits, by its lowest bit and its width.
#[derive(Clone, Copy)]
struct Field(u32, u32);

const PLY: Field = Field(0, 25);
const YEAR: Field = Field(25, 9);
const IS_SUMMED: Field = Field(34, 1);
/// Either the place of its figures, or its only game.
const PLACE: Field = Field(35, 29);
const RATINGS: [Field; 2] = [Field(35, 13), Field(48, 13)];
const RESULT: Field = Field(61, 2);
const SIDE: Field = Field(63, 1);

impl Played {
    /// `position` is a [`super::key`].
    #[inline]
    pub fn new(position: u64, ply: Ply, visit: Visit) -> Self {
        let year = visit.year.checked_sub(EPOCH).filter(|year| year >> YEAR.1 == 0).unwrap_or(0);
        let mut played = Self { position, bits: ply.bits().into() };
        played.set(YEAR, year.into());
        played.set(RATINGS[0], visit.ratings[0].into());
        played.set(RATINGS[1], visit.ratings[1].into());
        played.set(RESULT, visit.result.into());
        played.set(SIDE, visit.side as u64);
        played
    }

    /// Equal for one move in one position, whatever game made it.
    pub fn identity(self) -> (u64, u64) {
        (self.position, self.get(PLY))
    }

    #[inline]
    fn get(self, Field(lowest, width): Field) -> u64 {
        self.bits >> lowest & ((1 << width) - 1)
    }

    #[inline]
    fn set(&mut self, field: Field, value: u64) {
        self.bits ^= (self.get(field) ^ value) << field.0;
    }

    #[inline]
    fn visit(self) -> Visit {
        Visit {
            result: self.get(RESULT) as u8,
            side: Color::BOTH[self.get(SIDE) as usize],
            ratings: RATINGS.map(|field| self.get(field) as u16),
            year: 0,
        }
    }

    fn only_game(self) -> Figures {
        let mut figures = Figures::default();
        figures.add(self.visit());
        figures
    }
}

impl Slot for Played {
    /// The moves of one position lie together.
    fn hash(self) -> u32 {
        (self.position >> 32) as u32
    }

    fn is_vacant(self) -> bool {
        self.position == 0
    }
}

/// Positions are dealt into so many parts by their keys, and each thread adds to another part at a time.
const PARTS: usize = 128;

fn part_of(position: u64) -> usize {
    (position >> 1) as usize % PARTS
}

#[derive(Default)]
struct Part {
    slots: Shard<Played>,
    sums: Vec<Figures>,
}

/// A table that all threads add to. Its figures do not depend on the order of the games.
pub(crate) struct TableBuilder([Mutex<Part>; PARTS]);

pub(crate) struct Table(Vec<Part>);

impl Default for TableBuilder {
    fn default() -> Self {
        Self(std::array::from_fn(|_| Mutex::default()))
    }
}

impl TableBuilder {
    pub fn add(&self, moves: &[Played]) -> io::Result<()> {
        let mut by_part = vec![Vec::new(); PARTS];
        by_part.iter_mut().for_each(|moves_of_part| moves_of_part.reserve(2 * moves.len() / PARTS));
        moves.iter().for_each(|&played| by_part[part_of(played.position)].push(played));
        for (part, moves) in self.0.iter().zip(by_part).filter(|(_, moves)| !moves.is_empty()) {
            let mut part = part.lock().unwrap_or_else(PoisonError::into_inner);
            moves.iter().for_each(|played| part.slots.prefetch(played.hash()));
            moves.into_iter().try_for_each(|played| part.add(played))?;
        }
        Ok(())
    }

    pub fn finish(self) -> Table {
        Table(self.0.into_iter().map(|part| part.into_inner().unwrap_or_else(PoisonError::into_inner)).collect())
    }
}

impl Part {
    #[inline]
    fn add(&mut self, new: Played) -> io::Result<()> {
        let shard = &mut self.slots;
        let Some(known) =
            shard.find_mut(new.hash(), |known| known.position == new.position && known.get(PLY) == new.get(PLY))
        else {
            shard.insert(new);
            return Ok(());
        };
        if known.get(IS_SUMMED) == 0 {
            if self.sums.len() >> PLACE.1 > 0 {
                return Err(io::Error::other("the tree is too large; give a lesser --depth"));
            }
            self.sums.push(known.only_game());
            known.set(IS_SUMMED, 1);
            known.set(PLACE, self.sums.len() as u64 - 1);
        }
        known.set(YEAR, known.get(YEAR).max(new.get(YEAR)));
        self.sums[known.get(PLACE) as usize].add(new.visit());
        Ok(())
    }
}

impl Moves for Table {
    fn prefetch(&self, key: u64) {
        self.0[part_of(key)].slots.prefetch(Played { position: key, bits: 0 }.hash());
    }

    fn add_branches(&self, _: &Position, key: u64, branches: &mut Vec<Branch>) -> Result<(), String> {
        let part = &self.0[part_of(key)];
        let near = part.slots.with_hash(Played { position: key, bits: 0 }.hash());
        let branch = |played: Played| {
            let figures =
                if played.get(IS_SUMMED) == 1 { part.sums[played.get(PLACE) as usize] } else { played.only_game() };
            let last_year = Some(played.get(YEAR) as u16).filter(|&year| year > 0).map(|year| EPOCH + year);
            Branch { ply: Ply::from_bits(played.get(PLY) as u32), evidence: Evidence::Games { figures, last_year } }
        };
        branches.extend(near.filter(|played| played.position == key).map(branch));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::tree::key;
    use crate::chess::pgn::Outcome;
    use crate::chess::replay::game;

    #[test]
    fn a_game_is_kept_whole_alone_and_in_a_sum() {
        let (mut moves, ply) = (Vec::new(), game("1. e4 *").line[0]);
        let mut add = |result, ratings: [u32; 2], year| {
            let visit = Visit::new(result, ratings.map(Some), year).seen_by(Color::Black);
            moves.push(Played::new(key(&Position::START), ply, visit));
            let builder = TableBuilder::default();
            builder.add(&moves).unwrap();
            let table = builder.finish();
            let [Branch { ply: found, evidence: Evidence::Games { figures, last_year } }] =
                table.of(&Position::START).unwrap()[..]
            else {
                panic!()
            };
            assert_eq!(found, ply);
            (figures.results, figures.rating(), last_year)
        };
        assert_eq!(add(Outcome::Win(Color::Black), [1, 4999], 2100), ([0, 0, 1, 0], Some(4999), Some(2100)));
        assert_eq!(add(Outcome::Unknown, [4999, 1], 1851), ([0, 0, 1, 1], Some(2500), Some(2100)));
    }
}
