//! Recognising a game that has been seen before, in 40 bytes a game.

use std::hash::BuildHasher;
use std::num::NonZeroU32;

use foldhash::quality::FixedState;
use xxhash_rust::xxh3::xxh3_128;

use super::fingerprint::{Fingerprint, FirstSpellings, Given, Person};
use super::occasion::{Difference, Occasion};
use crate::support::shards::{Shards, Slot};

/// This many games with the same moves and surnames are compared one by one. Of any more, only an exact copy is found.
const CROWD: usize = 64;
/// Marks a FIDE id where given names could stand.
const HAS_ID: u32 = 1 << 31;

/// A game, with all that its copies have told.
#[derive(Clone, Copy, Default)]
struct SeenGame<T> {
    /// Bits of the hash of start, moves and surnames.
    key: [u32; 3],
    /// For each player, a FIDE id or else the given names.
    people: [u32; 2],
    occasion: Occasion,
    label: T,
}

impl<T: Copy + Default> Slot for SeenGame<T> {
    fn hash(self) -> u32 {
        self.key[0]
    }

    fn is_vacant(self) -> bool {
        self.key == [0; 3]
    }
}

/// What the games before one say of it. Earlier games are given by their labels.
#[derive(PartialEq, Debug)]
pub(super) enum Sighting<T> {
    New,
    CopyOf(T),
    /// The game has the moves and players of this one, and is yet another game.
    Like(T, Difference),
}

/// Each game has a label, which may be nothing.
#[derive(Default)]
pub(super) struct Seen<T> {
    shards: Shards<SeenGame<T>>,
    spellings: FirstSpellings,
}

impl<T: Copy + Default + Ord> Seen<T> {
    /// Notes a game, unless it is a copy.
    pub fn insert(&mut self, game: &Fingerprint, label: T) -> Sighting<T> {
        let mut bytes = [0; 40];
        bytes[..16].copy_from_slice(&game.play.to_le_bytes());
        for (&person, place) in game.people.iter().zip(bytes[16..].chunks_mut(8)) {
            place.copy_from_slice(&self.spellings.settle(person).surname.to_le_bytes());
        }
        let entry = SeenGame { key: [0; 3], people: game.people.map(code), occasion: game.occasion, label };
        let (sighting, is_crowded) = self.file(xxh3_128(&bytes), entry);
        if !is_crowded {
            return sighting;
        }
        bytes[32..].copy_from_slice(&FixedState::default().hash_one((entry.people, entry.occasion)).to_le_bytes());
        match self.file(xxh3_128(&bytes), entry) {
            (copy @ Sighting::CopyOf(_), _) => copy,
            _ => sighting,
        }
    }

    /// Joins a game to one of those under a hash, or else adds it there. Also says whether there was no room for that.
    fn file(&mut self, hash: u128, entry: SeenGame<T>) -> (Sighting<T>, bool) {
        let entry = SeenGame { key: [hash as u32, (hash >> 32) as u32 | 1, (hash >> 64) as u32], ..entry };
        let (shard, spellings) = (self.shards.pick((hash >> 96) as u32), &self.spellings);
        let (mut sighting, mut count) = (Sighting::New, 0);
        let mut copy: Option<(SeenGame<T>, SeenGame<T>)> = None;
        for other in shard.with_hash(entry.hash()).filter(|other| other.key == entry.key) {
            count += 1;
            match joined(other, entry, spellings) {
                Ok(both) if copy.is_none_or(|(first, _)| other.label < first.label) => copy = Some((other, both)),
                Err(Some(difference)) if !matches!(sighting, Sighting::Like(first, _) if first <= other.label) => {
                    sighting = Sighting::Like(other.label, difference);
                }
                _ => {}
            }
        }
        if let Some((old, both)) = copy {
            let is_old =
                |slot: SeenGame<T>| (slot.key, slot.people, slot.occasion) == (old.key, old.people, old.occasion);
            if let Some(slot) = shard.find_mut(old.hash(), is_old) {
                *slot = both;
            }
            return (Sighting::CopyOf(old.label), false);
        }
        if count < CROWD {
            shard.insert(entry);
        }
        (sighting, count >= CROWD)
    }
}

fn code(person: Person) -> u32 {
    person.fide_id.map_or(person.given.0, |id| id.get() | HAS_ID)
}

/// The entry for two copies, or why they are two games. For people of other given names, that needs no word.
fn joined<T>(
    earlier: SeenGame<T>,
    later: SeenGame<T>,
    spellings: &FirstSpellings,
) -> Result<SeenGame<T>, Option<Difference>> {
    let person = |code: u32| {
        let fide_id = NonZeroU32::new(code & !HAS_ID).filter(|_| code & HAS_ID != 0);
        let given = fide_id.and_then(|id| spellings.given(id.get())).unwrap_or(Given(code));
        Person { surname: 0, given, fide_id }
    };
    let mut people = [0; 2];
    for (side, both) in people.iter_mut().enumerate() {
        let (ours, theirs) = (person(earlier.people[side]), person(later.people[side]));
        if !ours.fits(theirs) {
            return Err(ours.given.fits(theirs.given).then_some(Difference::FideId));
        }
        *both = code(ours.joined(theirs));
    }
    Ok(SeenGame { people, occasion: earlier.occasion.joined(later.occasion)?, ..earlier })
}

#[cfg(test)]
mod tests {
    use super::{Fingerprint, Seen, Sighting};
    use crate::chess::replay::game;
    use crate::query::select::Sameness;

    fn is_new(seen: &mut Seen<()>, white: &str, year: &str) -> bool {
        let text = format!("[White \"{white}\"]\n[Date \"{year}.??.??\"]\n1. e4 *");
        seen.insert(&Fingerprint::of(&game(&text), Sameness::Players).unwrap(), ()) != Sighting::CopyOf(())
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
    fn a_vague_copy_stands_for_only_one_game() {
        let mut seen = Seen::default();
        assert_eq!(["????", "2019", "2024"].map(|year| is_new(&mut seen, "Li, An", year)), [true, false, true]);
        assert_eq!(["Xu, Y", "Xu, Yi", "Xu, Yang"].map(|name| is_new(&mut seen, name, "2024")), [true, false, true]);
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

    #[test]
    fn an_exact_copy_is_found_in_any_crowd() {
        let mut seen = Seen::default();
        for is_first_time in [true, false] {
            assert!((1800..2000).all(|year| is_new(&mut seen, "Xu, Yi", &year.to_string()) == is_first_time));
        }
    }
}
