//! Recognising a game that has been seen before, in 20 bytes a game.

use foldhash::HashMap;
use xxhash_rust::xxh3::xxh3_128;

use super::fingerprint::{Fingerprint, FirstSpellings, Given, HAS_ID};
use crate::shards::{Shards, Slot};

/// Games with the same moves and surnames that are compared one by one. Any more are indexed.
const FEW: usize = 8;
/// Years that differ only beyond these bits are 2,048 apart.
const YEAR: u32 = (1 << 11) - 1;

/// Bits of the hash of start, moves and surnames, of which the bits of [`YEAR`] in the last word are zero.
type Key = [u32; 3];

#[derive(Clone, Copy, Default)]
struct Entry<T> {
    /// With the year in its place.
    key_and_year: Key,
    /// For each player, a FIDE id or the given names.
    people: [u32; 2],
    label: T,
}

impl<T> Entry<T> {
    fn key(self) -> Key {
        [self.key_and_year[0], self.key_and_year[1], self.key_and_year[2] & !YEAR]
    }
}

impl<T: Copy + Default> Slot for Entry<T> {
    fn hash(self) -> u32 {
        self.key_and_year[0]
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
struct Namesakes<T> {
    all: Vec<(Traits, T)>,
    /// For each mask that has been asked for, the first of them under each value.
    indexes: HashMap<Traits, HashMap<Traits, T>>,
}

impl<T: Copy> Namesakes<T> {
    fn find(&mut self, game: Traits, mask: Traits) -> Option<T> {
        let build = || self.all.iter().rev().map(|&(other, label)| (other.masked(mask), label)).collect();
        self.indexes.entry(mask).or_insert_with(build).get(&game.masked(mask)).copied()
    }

    fn insert(&mut self, game: Traits, label: T) {
        self.all.push((game, label));
        for (&mask, index) in &mut self.indexes {
            index.entry(game.masked(mask)).or_insert(label);
        }
    }
}

/// Each game has a label, which may be nothing.
#[derive(Default)]
pub(super) struct Seen<T> {
    shards: Shards<Entry<T>>,
    /// The games of a key after the first [`FEW`], by the mask of what is known of them.
    crowds: HashMap<Key, HashMap<Traits, Namesakes<T>>>,
    spellings: FirstSpellings,
}

impl<T: Copy + Default + Ord> Seen<T> {
    /// Gives the least label of the earlier games that are the same, or else notes this one.
    pub fn insert(&mut self, game: &Fingerprint, label: T) -> Option<T> {
        let (bits, entry) = self.entry(game, label);
        let (shard, traits) = (self.shards.pick(bits), |entry| traits(entry, &self.spellings));
        let others = || shard.with_hash(entry.hash()).filter(|other| other.key() == entry.key());
        let (ours, count) = (traits(entry), others().count());
        if let Some(same) = others().filter(|&other| ours.fits(traits(other))).map(|other| other.label).min() {
            return Some(same);
        }
        if count < FEW {
            shard.insert(entry);
            return None;
        }
        let crowd = self.crowds.entry(entry.key()).or_default();
        let same =
            crowd.iter_mut().filter_map(|(known, namesakes)| namesakes.find(ours, known.compared(ours.known()))).min();
        if same.is_none() {
            crowd.entry(ours.known()).or_default().insert(ours, label);
        }
        same
    }

    /// Also gives the bits that pick its shard.
    fn entry(&mut self, game: &Fingerprint, label: T) -> (u32, Entry<T>) {
        let mut bytes = [0; 32];
        bytes[..16].copy_from_slice(&game.play.to_le_bytes());
        for (&person, place) in game.people.iter().zip(bytes[16..].chunks_mut(8)) {
            place.copy_from_slice(&self.spellings.settle(person).surname.to_le_bytes());
        }
        let hash = xxh3_128(&bytes);
        let last = (hash >> 64) as u32 & !YEAR | u32::from(game.year) & YEAR;
        let people = game.people.map(|person| person.fide_id.map_or(person.given.0, |id| id.get() | HAS_ID));
        ((hash >> 96) as u32, Entry { key_and_year: [hash as u32, (hash >> 32) as u32 | 1, last], people, label })
    }
}

fn traits<T>(entry: Entry<T>, spellings: &FirstSpellings) -> Traits {
    let ids = entry.people.map(|code| if code & HAS_ID == 0 { 0 } else { code ^ HAS_ID });
    let given = [0, 1].map(|side| spellings.given(ids[side]).map_or(entry.people[side], |given| given.0));
    Traits { year: entry.key_and_year[2] & YEAR, ids, given }
}

#[cfg(test)]
mod tests {
    use super::{Fingerprint, Seen};
    use crate::query::Sameness;
    use crate::replay::game;

    fn is_new(seen: &mut Seen<()>, white: &str, year: &str) -> bool {
        let text = format!("[White \"{white}\"]\n[Date \"{year}.??.??\"]\n1. e4 *");
        seen.insert(&Fingerprint::of(&game(&text), Sameness::Players).unwrap(), ()).is_none()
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
