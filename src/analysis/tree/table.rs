//! The figures of each position and move. A move that one game has made takes a slot of 16 bytes, and any other 48 more.

use std::io;

use super::branch::{Branch, Evidence, Moves, key};
use super::figures::{Figures, Visit};
use crate::chess::rules::{Color, Ply, Position};
use crate::support::shards::{Shards, Slot};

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
    /// `position` is a [`key`].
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

fn shard_bits(position: u64) -> u32 {
    (position >> 1) as u32
}

#[derive(Default)]
pub(crate) struct Table {
    slots: Shards<Played>,
    sums: Vec<Figures>,
}

impl Table {
    #[inline]
    pub fn add(&mut self, new: Played) -> io::Result<()> {
        let shard = self.slots.pick(shard_bits(new.position));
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
    fn of(&self, position: &Position) -> Result<Vec<Branch>, String> {
        let wanted = Played { position: key(position), bits: 0 };
        let near =
            self.slots.get(shard_bits(wanted.position)).into_iter().flat_map(|shard| shard.with_hash(wanted.hash()));
        let branch = |played: Played| {
            let figures =
                if played.get(IS_SUMMED) == 1 { self.sums[played.get(PLACE) as usize] } else { played.only_game() };
            let last_year = Some(played.get(YEAR) as u16).filter(|&year| year > 0).map(|year| EPOCH + year);
            Branch { ply: Ply::from_bits(played.get(PLY) as u32), evidence: Evidence::Games { figures, last_year } }
        };
        Ok(near.filter(|played| played.position == wanted.position).map(branch).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::pgn::Outcome;
    use crate::chess::replay::game;

    #[test]
    fn a_game_is_kept_whole_alone_and_in_a_sum() {
        let (mut table, ply) = (Table::default(), game("1. e4 *").line[0]);
        let mut add = |result, ratings: [u32; 2], year| {
            table
                .add(Played::new(
                    key(&Position::START),
                    ply,
                    Visit::new(result, ratings.map(Some), year).seen_by(Color::Black),
                ))
                .unwrap();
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
