//! Finding the earlier games that a game is similar to.

use std::hash::{BuildHasher, Hash};
use std::io;

use foldhash::quality::FixedState;
use smallvec::SmallVec;

use super::decisions::{Decisions, Lookalike, Why};
use super::fingerprint::{FirstSpellings, Person};
use super::likeness::Likeness;
use crate::support::ledger::{Ledger, Page};
use crate::support::shards::{Shards, Slot};

/// No more games are filed under one key, so that the time stays linear. Later ones are found under their other keys.
const CROWD: usize = 64;
/// The games of other occasions whose lines are read in the search for a lookalike.
const LOOKALIKES: usize = 4;

/// A game under a key.
#[derive(Clone, Copy, Default)]
struct Filing {
    hash: u32,
    serial: u32,
}

impl Slot for Filing {
    fn hash(self) -> u32 {
        self.hash
    }

    fn is_vacant(self) -> bool {
        self.hash == 0
    }
}

#[derive(Default)]
pub(super) struct Similar {
    index: Shards<Filing>,
    /// Each game's players and its place in the ledger, by serial number.
    games: Vec<([Person; 2], Page)>,
    lines: Ledger,
    spellings: FirstSpellings,
}

#[derive(Default)]
pub(super) struct Alike {
    /// The games that one may be a copy of, in their order.
    pub copies: Vec<(u32, Why)>,
    pub lookalike: Option<Lookalike>,
}

/// The bits that pick its shard, and its hash there.
#[derive(Clone, Copy, PartialEq)]
struct Key(u32, u32);

impl Key {
    fn of(parts: impl Hash) -> Self {
        let hash = FixedState::default().hash_one(parts);
        Self((hash >> 32) as u32, (hash as u32).max(1))
    }
}

impl Similar {
    /// Notes a game, and gives the earlier ones that it is like.
    pub fn insert(
        &mut self,
        game: &Likeness,
        serial: u32,
        decisions: &Decisions,
        seeks_lookalike: bool,
    ) -> io::Result<Alike> {
        let people = game.people.map(|person| self.spellings.settle(person));
        let surnames = people.map(|person| person.surname);
        let mut by_whole: SmallVec<[Key; 2]> = (0..2)
            .filter(|&side| game.suffices()[side])
            .map(|side| Key::of((game.whole, side, surnames[side])))
            .collect();
        if by_whole.is_empty() {
            by_whole.push(Key::of((game.whole, surnames)));
        }
        let keys = |parts: &[u64]| -> SmallVec<[Key; 16]> {
            by_whole.iter().copied().chain(parts.iter().map(|part| Key::of((part, surnames)))).collect()
        };
        let (mut candidates, mut is_crowded) = (Vec::new(), false);
        let sought = keys(&game.sought);
        let mut filed = keys(&game.filed);
        for &Key(bits, hash) in sought.iter().chain(&filed) {
            self.index.pick(bits).prefetch(hash);
        }
        for key in sought {
            is_crowded |= self.gather(key, &mut candidates) >= CROWD && by_whole.contains(&key);
        }
        if is_crowded {
            let verbatim = Key::of((game.whole, people, game.occasion));
            filed.extend((self.gather(verbatim, &mut candidates) == 0).then_some(verbatim));
        }
        candidates.sort_unstable();
        candidates.dedup();
        let (mut alike, mut others) = (Alike::default(), Vec::new());
        for earlier in candidates {
            match decisions.difference(serial, earlier) {
                None => alike.copies.extend(self.compare(game, people, earlier)?.map(|why| (earlier, why))),
                Some(difference) if seeks_lookalike => others.push((earlier, difference)),
                Some(_) => {}
            }
        }
        for (earlier, difference) in others.into_iter().take(LOOKALIKES) {
            // Two ids that differ would hide that the names are the same.
            if let Some(why) = self.compare(game, game.people.map(|it| Person { fide_id: None, ..it }), earlier)? {
                alike.lookalike = Some(Lookalike { earlier, why, difference });
                break;
            }
        }
        if let Some(&(same, _)) = alike.copies.iter().find(|&&(_, why)| why == Why::SameGame) {
            // A further copy needs no place of its own.
            let (known, _) = &mut self.games[same as usize];
            *known = [0, 1].map(|side| known[side].joined(people[side]));
        } else {
            self.games.resize(serial as usize, Default::default());
            self.games.push((people, self.lines.add(game.line.as_flattened())?));
            for key in filed {
                self.file(key, serial);
            }
        }
        Ok(alike)
    }

    /// Adds the games under a key, and gives their number.
    fn gather(&mut self, Key(bits, hash): Key, candidates: &mut Vec<u32>) -> usize {
        let before = candidates.len();
        candidates.extend(self.index.pick(bits).with_hash(hash).map(|filing| filing.serial));
        candidates.len() - before
    }

    fn file(&mut self, Key(bits, hash): Key, serial: u32) {
        let shard = self.index.pick(bits);
        if shard.with_hash(hash).count() < CROWD {
            shard.insert(Filing { hash, serial });
        }
    }

    fn compare(&self, game: &Likeness, people: [Person; 2], earlier: u32) -> io::Result<Option<Why>> {
        let (theirs, page) = self.games[earlier as usize];
        let same = [0, 1].map(|side| people[side].fits(theirs[side]));
        if !same.contains(&true) {
            return Ok(None);
        }
        Ok(game.compare(self.lines.read(page)?.as_chunks().0, same))
    }
}
