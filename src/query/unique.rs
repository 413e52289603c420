//! What makes two games the same.

use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use crate::classify::{Player, tags};
use crate::game::{Game, Kind, Setup, Verdict};
use crate::notation::fen;
use crate::pgn::{Header, Key};
use crate::rules::Color;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Sameness {
    /// The same start, moves and players, and no other year.
    Players,
    Moves,
}

/// [`Player::given`] in 31 bits: the first one's initial and hash, and the second one's. Zero is "not known".
#[derive(Clone, Copy, Default)]
pub(super) struct Given(pub u32);

/// A [`Player`] in a few bytes.
#[derive(Clone, Copy, Default)]
pub(super) struct Person {
    pub surname: u64,
    pub given: Given,
    pub fide_id: Option<u32>,
}

pub(super) struct Fingerprint {
    pub play: u128,
    pub people: [Person; 2],
    /// Zero if it is not known, or does not count.
    pub year: u16,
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
    pub fn known(self) -> u32 {
        Self::PARTS.into_iter().filter(|bits| self.0 & bits != 0).sum()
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
        let year = header.date().filter(|_| sameness == Sameness::Players).map_or(0, |date| date.year);
        (bytes.len() > before_moves || game.kind == Kind::Row).then(|| Self { play: xxh3_128(&bytes), people, year })
    }
}

/// Marks a FIDE id where given names could stand.
pub(super) const HAS_ID: u32 = 1 << 31;
