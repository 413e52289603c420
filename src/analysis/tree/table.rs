//! The figures of each position and move. A move that one game has made takes a slot of 16 bytes, and any other 48 more.

use std::io;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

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

    /// Adds more games that have made this move. `sums` are those of its part.
    #[inline]
    fn add(&mut self, games: &[Self], sums: &mut Vec<Figures>) -> io::Result<()> {
        if self.get(IS_SUMMED) == 0 && !games.is_empty() {
            if sums.len() >> PLACE.1 > 0 {
                return Err(io::Error::other("the tree is too large; give a lesser --depth"));
            }
            sums.push(self.only_game());
            self.set(IS_SUMMED, 1);
            self.set(PLACE, sums.len() as u64 - 1);
        }
        for game in games {
            self.set(YEAR, self.get(YEAR).max(game.get(YEAR)));
            sums[self.get(PLACE) as usize].add(game.visit());
        }
        Ok(())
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

/// Moves wait until a part has so many of them, and a quarter as many as it has slots. They are then sorted and added
/// in one pass through its memory, where each by itself would wait for that memory.
const FEWEST_WAITING: usize = 2048;

#[derive(Default)]
struct Part {
    slots: Shard<Played>,
    sums: Vec<Figures>,
    waiting: Vec<Played>,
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
            part.waiting.extend(moves);
            if part.waiting.len() >= FEWEST_WAITING.max(part.slots.slots().len() / 4) {
                part.add_waiting()?;
            }
        }
        Ok(())
    }

    pub fn finish(self) -> io::Result<Table> {
        let finished = |part: Mutex<Part>| {
            let mut part = part.into_inner().unwrap_or_else(PoisonError::into_inner);
            part.add_waiting().map(|()| part)
        };
        self.0.into_par_iter().map(finished).collect::<io::Result<_>>().map(Table)
    }
}

impl Part {
    fn add_waiting(&mut self) -> io::Result<()> {
        let mut waiting = std::mem::take(&mut self.waiting);
        // The ply changes none of the bits of the hash.
        waiting.sort_unstable_by_key(|played| played.position ^ played.get(PLY));
        let mut new = Vec::with_capacity(waiting.len());
        for games in waiting.chunk_by(|played, next| played.identity() == next.identity()) {
            let first = games[0];
            match self.slots.find_mut(first.hash(), |known| known.identity() == first.identity()) {
                Some(known) => known.add(games, &mut self.sums)?,
                None => new.push_mut(first).add(&games[1..], &mut self.sums)?,
            }
        }
        self.slots.extend(&new);
        Ok(())
    }
}

/// A position's place tells its part, and its first slot there.
impl Moves for Table {
    fn places(&self) -> usize {
        PARTS * self.0.iter().map(|part| part.slots.slots().len()).max().unwrap_or(0)
    }

    fn prefetch(&self, key: u64) {
        self.0[part_of(key)].slots.prefetch(Played { position: key, bits: 0 }.hash());
    }

    fn place_of(&self, _: &Position, key: u64) -> Option<usize> {
        let hash = Played { position: key, bits: 0 }.hash();
        Some(self.0[part_of(key)].slots.position(hash, |played| played.position == key)? * PARTS + part_of(key))
    }

    fn add_branches(&self, _: &Position, place: usize, branches: &mut Vec<Branch>) -> Result<(), String> {
        let part = &self.0[place % PARTS];
        let slots = &part.slots.slots()[place / PARTS..];
        let near = slots.iter().take_while(|played| played.hash() == slots[0].hash());
        for played in near.filter(|played| played.position == slots[0].position) {
            let figures =
                if played.get(IS_SUMMED) == 1 { part.sums[played.get(PLACE) as usize] } else { played.only_game() };
            let last_year = Some(played.get(YEAR) as u16).filter(|&year| year > 0).map(|year| EPOCH + year);
            let ply = Ply::from_bits(played.get(PLY) as u32);
            branches.push(Branch { ply, evidence: Evidence::Games { figures, last_year } });
        }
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
            let table = builder.finish().unwrap();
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

    #[test]
    fn games_add_up_however_they_have_waited() {
        let ply = game("1. e4 *").line[0];
        let in_one_part = |number: u64| number.wrapping_mul(0x9E37_79B9_7F4A_7C15) << 8 | 1;
        let visit = Visit::new(Outcome::Draw, [None; 2], 0);
        let builder = TableBuilder::default();
        for step in 1..=3 {
            let moves = (0..3 * FEWEST_WAITING as u64).step_by(step).map(|it| Played::new(in_one_part(it), ply, visit));
            Vec::from_iter(moves).chunks(500).for_each(|moves| builder.add(moves).unwrap());
        }
        let table = builder.finish().unwrap();
        for number in 0..3 * FEWEST_WAITING as u64 {
            let (place, mut branches) = (table.place_of(&Position::START, in_one_part(number)).unwrap(), Vec::new());
            table.add_branches(&Position::START, place, &mut branches).unwrap();
            let games = (1..=3).filter(|&step| number.is_multiple_of(step)).count() as u64;
            assert!(place < table.places() && branches.iter().map(Branch::size).eq([games]));
        }
    }
}
