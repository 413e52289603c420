//! What makes two games the same.

use std::num::NonZeroU32;

use foldhash::HashMap;
use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::occasion::Occasion;
use crate::chess::game::{Game, Kind, Setup, Verdict};
use crate::chess::notation::fen;
use crate::chess::pgn::{Header, Key};
use crate::chess::rules::Color;
use crate::query::classify::{Player, tags};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Sameness {
    /// Copies have the same start, moves and players, and no other occasion.
    Players,
    Moves,
    /// As `Players`, and also copies that are cut short, or have a slip in a move or a name.
    Similar,
}

impl Sameness {
    pub const ALL: [Self; 3] = [Self::Players, Self::Moves, Self::Similar];

    pub fn name(self) -> &'static str {
        ["players", "moves", "similar"][self as usize]
    }
}

/// [`Player::given`] in 31 bits: the first one's initial and hash, and the second one's. Zero is "not known".
#[derive(Clone, Copy, Default, Hash)]
pub(super) struct Given(pub u32);

/// A [`Player`] in a few bytes.
#[derive(Clone, Copy, Default, Hash)]
pub(super) struct Person {
    pub surname: u64,
    pub given: Given,
    pub fide_id: Option<NonZeroU32>,
}

pub(super) struct Fingerprint {
    pub play: u128,
    pub people: [Person; 2],
    pub occasion: Occasion,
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

    /// The bits of the parts that are known.
    fn known(self) -> u32 {
        Self::PARTS.into_iter().filter(|bits| self.0 & bits != 0).sum()
    }

    /// Whether they agree as far as both are written.
    pub fn fits(self, other: Self) -> bool {
        let known = self.known() & other.known();
        self.0 & known == other.0 & known
    }
}

/// The first spelling met with each FIDE id, which stands for all others.
#[derive(Default)]
pub(super) struct FirstSpellings(HashMap<u32, (u64, Given)>);

impl FirstSpellings {
    pub fn settle(&mut self, person: Person) -> Person {
        let Some(id) = person.fide_id else { return person };
        let &mut (surname, given) = self.0.entry(id.get()).or_insert((person.surname, person.given));
        Person { surname, given, ..person }
    }

    pub fn given(&self, id: u32) -> Option<Given> {
        self.0.get(&id).map(|&(_, given)| given)
    }
}

impl Person {
    /// Whether two mentions can be one person: by their ids, or without one on both by their names as far as both are
    /// written.
    pub fn fits(self, other: Self) -> bool {
        match self.fide_id.zip(other.fide_id) {
            Some((ours, theirs)) => ours == theirs,
            None => self.surname == other.surname && self.given.fits(other.given),
        }
    }

    /// The person, with all that another mention of the same person adds.
    pub fn joined(self, other: Self) -> Self {
        let given = Given(self.given.0 | other.given.0 & !self.given.known());
        Self { given, fide_id: self.fide_id.or(other.fide_id), ..self }
    }

    pub fn new(header: Header, color: Color) -> Self {
        let Player { surname, given } = Player::new(&header.get(tags::player_key(color)).unwrap_or_default());

        Self {
            surname: xxh3_64(surname.as_bytes()),
            given: Given::new(&given),
            fide_id: tags::fide_id(header, color).and_then(NonZeroU32::new),
        }
    }
}

impl Fingerprint {
    /// `None` for a game without moves: forfeits are not duplicates of each other.
    pub fn of(game: &Game, sameness: Sameness) -> Option<Self> {
        let header = game.header();
        let mut bytes = Vec::with_capacity(4 * game.line.len() + 100);
        push_start(game, &mut bytes);
        let before_moves = bytes.len();
        bytes.extend(game.moves().flat_map(|played| played.bits().to_le_bytes()));
        if game.verdict != Verdict::Valid {
            bytes.extend(game.unplayed().flat_map(|word| word.bytes().chain([b' '])));
        }
        let people = Color::BOTH
            .map(|color| if sameness == Sameness::Players { Person::new(header, color) } else { Person::default() });
        let occasion = if sameness == Sameness::Players { Occasion::of(game) } else { Occasion::default() };
        (bytes.len() > before_moves || game.kind == Kind::Row).then(|| Self {
            play: xxh3_128(&bytes),
            people,
            occasion,
        })
    }
}

/// Appends what tells a game's start position from any other.
pub(super) fn push_start(game: &Game, bytes: &mut Vec<u8>) {
    match game.setup {
        Setup::Unknown => bytes
            .extend([Key::Fen, Key::Variant].into_iter().filter_map(|key| game.header().raw(key)).flat_map(str::bytes)),
        _ if game.is_usual_chess() => {}
        _ => bytes.extend(fen::to_string(&game.start.identity()).bytes().chain([game.variant() as u8])),
    }
    bytes.push(0);
}
