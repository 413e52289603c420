//! Recognising a game that has been seen before, in 20 bytes a game.

use foldhash::{HashMap, HashSet};
use xxhash_rust::xxh3::xxh3_128;

use super::unique::{Fingerprint, Given, HAS_ID};

const SHARDS: usize = 256;
/// Games with the same moves and surnames that are compared one by one. Any more are indexed.
const FEW: usize = 8;
/// Years that differ only beyond these bits are 2,048 apart.
const YEAR: u32 = (1 << 11) - 1;

/// Bits of the hash of start, moves and surnames, of which the bits of [`YEAR`] in the last word are zero.
type Key = [u32; 3];

#[derive(Clone, Copy, Default)]
struct Entry {
    /// With the year in its place.
    key_and_year: Key,
    /// For each player, a FIDE id or the given names.
    people: [u32; 2],
}

impl Entry {
    fn key(self) -> Key {
        [self.key_and_year[0], self.key_and_year[1], self.key_and_year[2] & !YEAR]
    }

    fn is_vacant(self) -> bool {
        self.key_and_year == [0; 3]
    }
}

/// What may tell two games of one key apart, with zeros for all that is unknown; or a mask of such bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
struct Traits {
    year: u32,
    ids: [u32; 2],
    given: [u32; 2],
}

impl Traits {
    fn known(self) -> Self {
        let all_if = |value: u32| if value == 0 { 0 } else { !0 };
        Self { year: all_if(self.year), ids: self.ids.map(all_if), given: self.given.map(|given| Given(given).known()) }
    }

    fn masked(self, mask: Self) -> Self {
        let and = |ours: [u32; 2], theirs: [u32; 2]| [ours[0] & theirs[0], ours[1] & theirs[1]];
        Self { year: self.year & mask.year, ids: and(self.ids, mask.ids), given: and(self.given, mask.given) }
    }

    /// From two masks of what is known: what must be equal. Where both have an id, the names do not count.
    fn compared(self, other: Self) -> Self {
        let both = self.masked(other);
        Self { given: [0, 1].map(|side| both.given[side] & !both.ids[side]), ..both }
    }

    fn fits(self, other: Self) -> bool {
        let mask = self.known().compared(other.known());
        self.masked(mask) == other.masked(mask)
    }
}

/// Many games of one key, of which the same is known.
#[derive(Default)]
struct Namesakes {
    all: Vec<Traits>,
    /// For each mask that has been asked for, all of them under it.
    indexes: HashMap<Traits, HashSet<Traits>>,
}

impl Namesakes {
    fn has(&mut self, game: Traits, mask: Traits) -> bool {
        let index =
            self.indexes.entry(mask).or_insert_with(|| self.all.iter().map(|other| other.masked(mask)).collect());
        index.contains(&game.masked(mask))
    }

    fn insert(&mut self, game: Traits) {
        self.all.push(game);
        for (&mask, index) in &mut self.indexes {
            index.insert(game.masked(mask));
        }
    }
}

/// An open-addressed table that grows by an eighth, and so is always at least 77% full. A general hash table doubles,
/// which would break the bound of 32 bytes a game.
#[derive(Clone, Default)]
struct Shard {
    slots: Vec<Entry>,
    used: usize,
}

impl Shard {
    fn probes(&self, key: Key) -> impl Iterator<Item = usize> + use<> {
        let home = ((u64::from(key[0]) * self.slots.len() as u64) >> 32) as usize;
        (home..self.slots.len()).chain(0..home)
    }

    fn with_key(&self, key: Key) -> impl Iterator<Item = Entry> {
        let run = self.probes(key).map(|slot| self.slots[slot]).take_while(|entry| !entry.is_vacant());
        run.filter(move |entry| entry.key() == key)
    }

    fn insert(&mut self, entry: Entry) {
        if self.used * 100 >= self.slots.len() * 87 {
            let slots = vec![Entry::default(); self.slots.len() * 9 / 8 + 8];
            for old in std::mem::replace(self, Self { slots, used: 0 }).slots.into_iter().filter(|old| !old.is_vacant())
            {
                self.insert(old);
            }
        }
        if let Some(slot) = self.probes(entry.key()).find(|&slot| self.slots[slot].is_vacant()) {
            self.slots[slot] = entry;
            self.used += 1;
        }
    }
}

#[derive(Default)]
pub(super) struct Seen {
    shards: Vec<Shard>,
    /// The games of a key after the first [`FEW`], by the mask of what is known of them.
    crowds: HashMap<Key, HashMap<Traits, Namesakes>>,
    /// The first spelling met with each FIDE id stands for all others.
    by_id: HashMap<u32, (u64, Given)>,
}

impl Seen {
    /// Notes a game, and says whether it is new.
    pub fn insert(&mut self, game: &Fingerprint) -> bool {
        self.shards.resize(SHARDS, Shard::default());
        let (shard, entry) = self.entry(game);
        let (ours, mut others) = (self.traits(entry), 0);
        for other in self.shards[shard].with_key(entry.key()) {
            if ours.fits(self.traits(other)) {
                return false;
            }
            others += 1;
        }
        if others < FEW {
            self.shards[shard].insert(entry);
            return true;
        }
        let crowd = self.crowds.entry(entry.key()).or_default();
        let is_known = crowd.iter_mut().any(|(known, namesakes)| namesakes.has(ours, known.compared(ours.known())));
        if !is_known {
            crowd.entry(ours.known()).or_default().insert(ours);
        }
        !is_known
    }

    /// Also gives its shard.
    fn entry(&mut self, game: &Fingerprint) -> (usize, Entry) {
        let mut bytes = [0; 32];
        bytes[..16].copy_from_slice(&game.play.to_le_bytes());
        for (person, place) in game.people.iter().zip(bytes[16..].chunks_mut(8)) {
            let first = |id| self.by_id.entry(id).or_insert((person.surname, person.given)).0;
            place.copy_from_slice(&person.fide_id.map_or(person.surname, first).to_le_bytes());
        }
        let hash = xxh3_128(&bytes);
        let last = (hash >> 64) as u32 & !YEAR | u32::from(game.year) & YEAR;
        let people = game.people.map(|person| person.fide_id.map_or(person.given.0, |id| id | HAS_ID));
        ((hash >> 96) as usize % SHARDS, Entry { key_and_year: [hash as u32, (hash >> 32) as u32 | 1, last], people })
    }

    fn traits(&self, entry: Entry) -> Traits {
        let ids = entry.people.map(|code| if code & HAS_ID == 0 { 0 } else { code ^ HAS_ID });
        let given = [0, 1].map(|side| self.by_id.get(&ids[side]).map_or(entry.people[side], |(_, given)| given.0));
        Traits { year: entry.key_and_year[2] & YEAR, ids, given }
    }
}

#[cfg(test)]
mod tests {
    use super::{Fingerprint, Seen};
    use crate::query::Sameness;
    use crate::replay::game;

    fn is_new(seen: &mut Seen, white: &str, year: &str) -> bool {
        let text = format!("[White \"{white}\"]\n[Date \"{year}.??.??\"]\n1. e4 *");
        seen.insert(&Fingerprint::of(&game(&text), Sameness::Players).unwrap())
    }

    #[test]
    fn another_year_is_another_game_but_an_unknown_one_is_not() {
        let mut seen = Seen::default();
        assert_eq!(
            ["2019", "2024", "2019", "????"].map(|year| is_new(&mut seen, "Xu, Yi", year)),
            [true, true, false, false]
        );
    }

    #[test]
    fn namesakes_past_the_first_few_are_told_apart_in_the_same_way() {
        let mut seen = Seen::default();
        assert!((1950..2000).all(|year| is_new(&mut seen, "Xu, Yi", &year.to_string())));
        assert!(is_new(&mut seen, "Xu, Yang", "1999") && is_new(&mut seen, "Xu, An", "1999"));
        assert!(
            !is_new(&mut seen, "Xu, Y", "1998")
                && !is_new(&mut seen, "Xu, Yang", "????")
                && !is_new(&mut seen, "Xu, A", "1999")
        );
    }
}
