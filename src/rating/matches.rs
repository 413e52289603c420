//! The match between each two players, with its games paired by their openings.

use std::collections::{BTreeMap, VecDeque};

use foldhash::HashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::pool::{Contest, Pool};
use super::sample::Sample;
use crate::classify::comment::Notes;
use crate::classify::termination;
use crate::game::{Game, Node};
use crate::pgn::Key;

/// The plies that stand for an opening where the game names none.
const FIRST_PLIES: usize = 4;

/// What a match wants to know of a game beside its result.
#[derive(Clone, Copy, Default)]
pub(crate) struct Circumstances {
    /// Hashes.
    opening: u64,
    round: u64,
    is_lost_on_time: bool,
    has_illegal_move: bool,
}

/// One player's side of a match.
#[derive(Clone, Default)]
pub(crate) struct Tally {
    /// By the half-points in each.
    pub games: [u64; 3],
    pub pairs: [u64; 5],
    pub time_losses: u64,
    pub illegal_moves: u64,
}

/// White, Black, opening and round.
type Slot = (u32, u32, u64, u64);

#[derive(Default)]
pub(crate) struct Matches {
    /// By the player and the opponent.
    pub tallies: BTreeMap<[u32; 2], Tally>,
    /// The games that have no pair yet, by White's half-points; and the slot of the last game, if it is among them.
    unpaired: HashMap<Slot, VecDeque<u8>>,
    last: Option<Slot>,
}

impl Circumstances {
    /// Of a game whose opening is not known, so that it has no pair.
    pub fn unique(number: usize) -> Self {
        Self { opening: number as u64, round: number as u64, ..Self::default() }
    }

    pub fn of(game: &Game) -> Self {
        let (mut opening, mut last_move, mut last_words) =
            (Vec::from(game.header().raw(Key::Fen).unwrap_or("")), None, "");
        for node in game.main_nodes() {
            match node {
                Node::Move(ply) => last_move = Some(ply.played()),
                Node::Comment(span) => {
                    let mut notes = Notes::default();
                    last_words = span.text(&game.text);
                    notes.read(last_words);
                    opening.extend(
                        last_move.take_if(|_| notes.is_book).into_iter().flat_map(|played| played.bits().to_le_bytes()),
                    );
                }
                _ => {}
            }
        }
        if opening.is_empty() {
            opening.extend(game.moves().take(FIRST_PLIES).flat_map(|played| played.bits().to_le_bytes()));
        }
        let termination = termination::of(game.header());
        Self {
            opening: xxh3_64(&opening),
            round: xxh3_64(game.header().raw(Key::Round).unwrap_or("").as_bytes()),
            is_lost_on_time: termination == "time-forfeit" || last_words.contains(" on time"),
            has_illegal_move: termination == "illegal-move" || last_words.contains("illegal move"),
        }
    }
}

impl Tally {
    pub fn unpaired(&self) -> u64 {
        self.games.iter().sum::<u64>() - 2 * self.pairs.iter().sum::<u64>()
    }

    /// The pairs alone, if there are any.
    pub fn sample(&self) -> Sample {
        let counts = if self.pairs == [0; 5] { &self.games[..] } else { &self.pairs };
        Sample(counts.iter().map(|&count| count as f64).collect())
    }
}

impl Matches {
    pub fn add(&mut self, Contest { white, black, half_points }: Contest, game: Circumstances) {
        let slot = (white, black, game.opening, game.round);
        let partner = self.take_partner(slot);
        if partner.is_none() {
            self.unpaired.entry(slot).or_default().push_back(half_points);
        }
        self.last = partner.is_none().then_some(slot);
        let in_pair = partner.map(|theirs| half_points + 2 - theirs);
        for (players, half_points, in_pair) in
            [([white, black], half_points, in_pair), ([black, white], 2 - half_points, in_pair.map(|it| 4 - it))]
        {
            let tally = self.tallies.entry(players).or_default();
            tally.games[usize::from(half_points)] += 1;
            tally.time_losses += u64::from(half_points == 0 && game.is_lost_on_time);
            tally.illegal_moves += u64::from(half_points == 0 && game.has_illegal_move);
            if let Some(half_points) = in_pair {
                tally.pairs[usize::from(half_points)] += 1;
            }
        }
    }

    /// Games without moves have no opening to be paired by.
    pub fn add_unpaired(&mut self, pool: &Pool) {
        for (&[white, black], counts) in &pool.0 {
            for (half_points, &count) in counts.iter().enumerate() {
                self.tallies.entry([white, black]).or_default().games[half_points] += u64::from(count);
                self.tallies.entry([black, white]).or_default().games[2 - half_points] += u64::from(count);
            }
        }
    }

    /// For a game that does not count, and yet stands between two others.
    pub fn skip(&mut self) {
        self.last = None;
    }

    /// The earliest game with the colours reversed and the same opening, of the same round or else just before.
    fn take_partner(&mut self, (white, black, opening, round): Slot) -> Option<u8> {
        let of_round = Some((black, white, opening, round)).filter(|slot| self.unpaired.contains_key(slot));
        let slot = of_round.or(self.last.filter(|last| (last.0, last.1, last.2) == (black, white, opening)))?;
        let waiting = self.unpaired.get_mut(&slot)?;
        let partner = if of_round.is_some() { waiting.pop_front() } else { waiting.pop_back() };
        if waiting.is_empty() {
            self.unpaired.remove(&slot);
        }
        partner
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pair_is_of_one_opening_and_of_one_round_or_two_neighbours() {
        let mut matches = Matches::default();
        // White, its half-points, the opening and the round.
        for (white, half_points, opening, round) in
            [(0, 2, 7, 1), (0, 1, 8, 2), (1, 1, 8, 3), (1, 2, 9, 1), (1, 1, 7, 1), (0, 0, 9, 5)]
        {
            matches.add(
                Contest { white, black: 1 - white, half_points },
                Circumstances { opening, round, ..Circumstances::default() },
            );
        }
        let tally = &matches.tallies[&[0, 1]];
        assert_eq!((tally.games, tally.pairs, tally.unpaired()), ([2, 3, 1], [0, 0, 1, 1, 0], 2));
        assert_eq!(matches.tallies[&[1, 0]].pairs, [0, 1, 1, 0, 0]);
    }
}
