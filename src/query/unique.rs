//! Recognising a game that has been seen before, in 20 bytes a game.

use foldhash::HashMap;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use crate::classify::{Player, tags};
use crate::game::{Game, Kind, Setup, Verdict};
use crate::notation::fen;
use crate::pgn::{Header, Key};
use crate::rules::Color;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Sameness {
    /// The same start, moves and players.
    Players,
    Moves,
}

/// [`Player::given`] in 31 bits: the first one's initial and hash, and the second one's. Zero is "not known".
#[derive(Clone, Copy, Default)]
struct Given(u32);

/// A [`Player`] in a few bytes.
#[derive(Clone, Copy, Default)]
struct Person {
    surname: u64,
    given: Given,
    fide_id: Option<u32>,
}

pub(crate) struct Fingerprint {
    play: u128,
    people: [Person; 2],
}

impl Given {
    /// The bits of each part. The top bit stays free, to tell a FIDE id from these.
    const PARTS: [u32; 4] = [0x1F, 0x3FFF << 5, 0x1F << 19, 0x7F << 24];

    fn new(words: &[String]) -> Self {
        let part =
            |value: u64, bits: u32| (value % u64::from(bits >> bits.trailing_zeros()) + 1) << bits.trailing_zeros();
        let parts = words.iter().zip(Self::PARTS.chunks(2)).map(|(word, bits)| {
            part(word.as_bytes()[0].into(), bits[0])
                | if word.len() > 1 { part(xxh3_64(word.as_bytes()), bits[1]) } else { 0 }
        });
        Self(parts.sum::<u64>() as u32)
    }

    fn fits(self, other: Self) -> bool {
        Self::PARTS
            .into_iter()
            .map(|bits| (self.0 & bits, other.0 & bits))
            .all(|(ours, theirs)| ours == theirs || ours == 0 || theirs == 0)
    }
}

impl Person {
    fn new(header: Header, color: Color) -> Self {
        let Player { surname, given } = Player::new(&header.get(tags::player_key(color)).unwrap_or_default());
        let fide_id = header.get(color.pick(Key::WhiteFideId, Key::BlackFideId)).and_then(|id| id.trim().parse().ok());
        Self {
            surname: xxh3_64(surname.as_bytes()),
            given: Given::new(&given),
            fide_id: fide_id.filter(|id| (1..HAS_ID).contains(id)),
        }
    }
}

impl Fingerprint {
    /// `None` for a game without moves: forfeits are not duplicates of each other.
    pub fn of(game: &Game, sameness: Sameness) -> Option<Self> {
        let header = game.header();
        let mut bytes = Vec::with_capacity(4 * game.line.len() + 100);
        match game.setup {
            Setup::Unknown => bytes
                .extend([Key::Fen, Key::Variant].into_iter().filter_map(|key| header.raw(key)).flat_map(str::bytes)),
            _ if game.has_usual_start() => {}
            _ => bytes.extend(fen::to_string(&game.start.identity()).as_bytes()),
        }
        bytes.push(0);
        let before_moves = bytes.len();
        bytes.extend(game.moves().flat_map(|played| played.bits().to_le_bytes()));
        if game.verdict != Verdict::Valid {
            bytes.extend(game.unplayed().flat_map(|word| word.bytes().chain([b' '])));
        }
        let people = Color::BOTH
            .map(|color| if sameness == Sameness::Players { Person::new(header, color) } else { Person::default() });
        (bytes.len() > before_moves || game.kind == Kind::Row).then(|| Self { play: xxh3_128(&bytes), people })
    }
}

const HAS_ID: u32 = 1 << 31;
const SHARDS: usize = 256;

/// 96 bits of the hash of start, moves and surnames, and for each player a FIDE id or the given names.
#[derive(Clone, Copy, Default)]
struct Entry {
    key: [u32; 3],
    people: [u32; 2],
}

/// An open-addressed table that grows by an eighth, and so is always at least 77% full. A general hash table doubles,
/// which would break the bound of 32 bytes a game.
#[derive(Clone, Default)]
struct Shard {
    slots: Vec<Entry>,
    used: usize,
}

impl Shard {
    fn probes(&self, key: [u32; 3]) -> impl Iterator<Item = usize> + use<> {
        let home = ((u64::from(key[0]) * self.slots.len() as u64) >> 32) as usize;
        (home..self.slots.len()).chain(0..home)
    }

    fn insert(&mut self, entry: Entry) {
        if self.used * 100 >= self.slots.len() * 87 {
            let slots = vec![Entry::default(); self.slots.len() * 9 / 8 + 8];
            let old = std::mem::replace(self, Self { slots, used: 0 });
            old.slots.into_iter().filter(|entry| entry.key != [0; 3]).for_each(|entry| self.insert(entry));
        }
        if let Some(slot) = self.probes(entry.key).find(|&slot| self.slots[slot].key == [0; 3]) {
            (self.slots[slot], self.used) = (entry, self.used + 1);
        }
    }
}

#[derive(Default)]
pub(crate) struct Seen {
    shards: Vec<Shard>,
    /// The first spelling met with each FIDE id stands for all others.
    by_id: HashMap<u32, (u64, Given)>,
}

impl Seen {
    /// Notes a game, and says whether it is new.
    pub fn insert(&mut self, game: &Fingerprint) -> bool {
        self.shards.resize(SHARDS, Shard::default());
        let mut bytes = [0; 32];
        bytes[..16].copy_from_slice(&game.play.to_le_bytes());
        for (person, place) in game.people.iter().zip(bytes[16..].chunks_mut(8)) {
            let surname = person
                .fide_id
                .map_or(person.surname, |id| self.by_id.entry(id).or_insert((person.surname, person.given)).0);
            place.copy_from_slice(&surname.to_le_bytes());
        }
        let hash = xxh3_128(&bytes);
        let people = game.people.map(|person| person.fide_id.map_or(person.given.0, |id| id | HAS_ID));
        let entry = Entry { key: [hash as u32, (hash >> 32) as u32, (hash >> 64) as u32 | 1], people };
        let given = |code: u32| {
            if code & HAS_ID == 0 {
                Given(code)
            } else {
                self.by_id.get(&(code ^ HAS_ID)).map_or(Given(0), |known| known.1)
            }
        };
        let same = |(&ours, theirs): (&u32, u32)| {
            if ours & theirs & HAS_ID != 0 { ours == theirs } else { given(ours).fits(given(theirs)) }
        };
        let shard = &mut self.shards[(hash >> 96) as usize % SHARDS];
        let mut run = shard.probes(entry.key).map(|slot| shard.slots[slot]).take_while(|other| other.key != [0; 3]);
        let known = run.any(|other| other.key == entry.key && people.iter().zip(other.people).all(same));
        if !known {
            shard.insert(entry);
        }
        !known
    }
}
