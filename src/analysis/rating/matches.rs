//! The match between each two players, with its games paired by their openings.

use std::collections::{BTreeMap, VecDeque};

use foldhash::HashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::pool::Contest;
use super::sample::Sample;
use crate::chess::game::{Game, Node};
use crate::chess::pgn::Key;
use crate::query::classify::comment::Notes;
use crate::query::classify::termination;

/// The plies that stand for an opening where the game names none.
const FIRST_PLIES: usize = 4;
/// A match was played in pairs if at least this share of its games has one. Any fewer are chance.
const LEAST_PAIRED: [u64; 2] = [4, 5];

/// What a match wants to know of a game beside its result.
#[derive(Clone, Copy, Default)]
pub(crate) struct Circumstances {
    /// `None` for a game with neither moves nor a start of its own, which has no pair.
    opening: Option<Opening>,
    /// A hash.
    round: u64,
    is_lost_on_time: bool,
    has_illegal_move: bool,
}

/// An opening, known by a hash.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Opening {
    /// A `FEN` or moves from a book, which the engines did not choose.
    Given(u64),
    FirstPlies(u64),
}

/// One player's side of a match.
#[derive(Clone, Default)]
pub(crate) struct Tally {
    /// The number of games, by the half-points in each.
    pub games: [u64; 3],
    pub pairs: [u64; 5],
    pub time_losses: u64,
    pub illegal_moves: u64,
}

/// What a game and its pair share, but for the order of the players.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Slot {
    players: [u32; 2],
    opening: Opening,
    round: u64,
}

/// A game that has no pair yet.
#[derive(Clone, Copy)]
struct Single {
    number: u64,
    /// White's.
    half_points: u8,
}

#[derive(Default)]
pub(crate) struct Matches {
    /// The tallies, by the player and the opponent.
    pub tallies: BTreeMap<[u32; 2], Tally>,
    singles: HashMap<Slot, VecDeque<Single>>,
    /// The slot of the last game, if that is a single.
    last: Option<Slot>,
    count: u64,
}

impl Circumstances {
    pub fn of(game: &Game) -> Self {
        let mut given = Vec::from(game.header().raw(Key::Fen).unwrap_or(""));
        let (mut last_move, mut last_words) = (None, "");
        for node in game.main_nodes() {
            match node {
                Node::Move(ply) => last_move = Some(ply.played()),
                Node::Comment(span) => {
                    let mut notes = Notes::default();
                    last_words = span.text(&game.text);
                    notes.read(last_words);
                    if let Some(played) = last_move.take_if(|_| notes.is_book) {
                        given.extend(played.bits().to_le_bytes());
                    }
                }
                _ => {}
            }
        }
        let first: Vec<u8> = game.moves().take(FIRST_PLIES).flat_map(|played| played.bits().to_le_bytes()).collect();
        let opening = match (&given[..], &first[..]) {
            ([], []) => None,
            ([], first) => Some(Opening::FirstPlies(xxh3_64(first))),
            (given, _) => Some(Opening::Given(xxh3_64(given))),
        };
        let termination = termination::of(game.header());
        Self {
            opening,
            round: xxh3_64(game.header().raw(Key::Round).unwrap_or("").as_bytes()),
            is_lost_on_time: termination == "time-forfeit" || last_words.contains(" on time"),
            has_illegal_move: termination == "illegal-move" || last_words.contains("illegal move"),
        }
    }
}

impl Tally {
    pub fn unpaired(&self) -> u64 {
        self.games.iter().sum::<u64>() - self.paired()
    }

    fn paired(&self) -> u64 {
        2 * self.pairs.iter().sum::<u64>()
    }

    /// The pairs alone, if there are any.
    pub fn sample(&self) -> Sample {
        let counts = if self.pairs == [0; 5] { &self.games[..] } else { &self.pairs };
        Sample(counts.iter().map(|&count| count as f64).collect())
    }
}

impl Slot {
    fn reversed(self) -> Self {
        Self { players: [self.players[1], self.players[0]], ..self }
    }
}

impl Matches {
    pub fn add(&mut self, Contest { white, black, half_points }: Contest, game: Circumstances) {
        for (players, half_points) in [([white, black], half_points), ([black, white], 2 - half_points)] {
            let tally = self.tallies.entry(players).or_default();
            tally.games[usize::from(half_points)] += 1;
            tally.time_losses += u64::from(half_points == 0 && game.is_lost_on_time);
            tally.illegal_moves += u64::from(half_points == 0 && game.has_illegal_move);
        }
        self.count += 1;
        match game.opening {
            Some(opening) => {
                let slot = Slot { players: [white, black], opening, round: game.round };
                self.pair_or_wait(slot, Single { number: self.count, half_points });
            }
            None => self.skip(),
        }
    }

    /// Notes a game that does not count, and yet stands between two others.
    pub fn skip(&mut self) {
        self.last = None;
    }

    /// Must come after the last game. Concurrent games finish out of order, so those left are paired by a given opening
    /// alone. Then a match that was not played in pairs loses the few that it has.
    pub fn finish(&mut self) {
        let given =
            std::mem::take(&mut self.singles).into_iter().filter(|(slot, _)| matches!(slot.opening, Opening::Given(_)));
        let mut left: Vec<(Slot, Single)> = given
            .flat_map(|(slot, singles)| singles.into_iter().map(move |single| (Slot { round: 0, ..slot }, single)))
            .collect();
        left.sort_unstable_by_key(|(_, single)| single.number);
        self.last = None;
        for (slot, single) in left {
            self.pair_or_wait(slot, single);
        }
        let [paired, of] = LEAST_PAIRED;
        for tally in self.tallies.values_mut() {
            if of * tally.paired() < paired * tally.games.iter().sum::<u64>() {
                tally.pairs = [0; 5];
            }
        }
    }

    fn pair_or_wait(&mut self, slot: Slot, game: Single) {
        let Some(partner) = self.take_partner(slot.reversed()) else {
            self.singles.entry(slot).or_default().push_back(game);
            self.last = Some(slot);
            return;
        };
        self.last = None;
        let half_points = usize::from(game.half_points + 2 - partner.half_points);
        self.tallies.entry(slot.players).or_default().pairs[half_points] += 1;
        self.tallies.entry(slot.reversed().players).or_default().pairs[4 - half_points] += 1;
    }

    /// The earliest single in a slot, or else the last game if only its round is another.
    fn take_partner(&mut self, wanted: Slot) -> Option<Single> {
        let is_of_round = self.singles.contains_key(&wanted);
        let slot = if is_of_round {
            wanted
        } else {
            self.last.filter(|&last| last == Slot { round: last.round, ..wanted })?
        };
        let waiting = self.singles.get_mut(&slot)?;
        let partner = if is_of_round { waiting.pop_front() } else { waiting.pop_back() };
        if waiting.is_empty() {
            self.singles.remove(&slot);
        }
        partner
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// White, its half-points, the opening and the round.
    const GAMES: [(u32, u8, u64, u64); 6] =
        [(0, 2, 7, 1), (0, 1, 8, 2), (1, 1, 8, 3), (1, 2, 9, 1), (1, 1, 7, 1), (0, 0, 9, 5)];

    fn played(opening: fn(u64) -> Opening) -> Matches {
        let mut matches = Matches::default();
        for (white, half_points, hash, round) in GAMES {
            matches.add(
                Contest { white, black: 1 - white, half_points },
                Circumstances { opening: Some(opening(hash)), round, ..Circumstances::default() },
            );
        }
        matches
    }

    #[test]
    fn a_pair_is_of_one_opening_and_of_one_round_or_two_neighbours() {
        let matches = played(Opening::FirstPlies);
        let tally = &matches.tallies[&[0, 1]];
        assert_eq!((tally.games, tally.pairs, tally.unpaired()), ([2, 3, 1], [0, 0, 1, 1, 0], 2));
        assert_eq!(matches.tallies[&[1, 0]].pairs, [0, 1, 1, 0, 0]);
    }

    #[test]
    fn a_given_opening_pairs_games_anywhere_and_too_few_pairs_are_none() {
        let pairs = |opening| {
            let mut matches = played(opening);
            matches.finish();
            matches.tallies[&[0, 1]].pairs
        };
        assert_eq!([pairs(Opening::Given), pairs(Opening::FirstPlies)], [[1, 0, 1, 1, 0], [0; 5]]);
    }
}
