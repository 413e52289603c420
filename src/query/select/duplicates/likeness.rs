//! What makes two games similar, and the keys under which one finds the other without a look at all pairs.

use smallvec::SmallVec;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::decisions::Why;
use super::fingerprint::{Person, push_start};
use super::merit::MOST_SLIPS;
use super::occasion::Occasion;
use crate::chess::game::{Game, Kind, Verdict};
use crate::chess::notation::San;
use crate::chess::rules::{Color, Intent, Move, Role, Square, Wing};
use crate::query::classify::tags;

/// The plies that it takes where both players are the same, and where only one is.
const WITH_BOTH: usize = 20;
const WITH_ONE: usize = 40;
/// Lines of nearly one length are compared by key as far as a multiple of this.
const STRIDE: usize = 8;

/// A move by its piece and target. Where it came from may follow from an earlier slip.
pub(super) type Code = [u8; 2];

pub(super) struct Likeness {
    pub people: [Person; 2],
    pub is_named: [bool; 2],
    pub occasion: Occasion,
    pub line: Vec<Code>,
    /// A hash of the start and the line.
    pub whole: u64,
    /// Hashes of parts of the line: those to file the game under, and those to look for others under.
    pub filed: SmallVec<[u64; 8]>,
    pub sought: SmallVec<[u64; 12]>,
}

/// The kinds of part.
#[derive(Clone, Copy)]
enum Part {
    /// A start of the line, which ends before twice that length or goes on.
    Ending,
    Passing,
    /// Every third ply. Two slips leave one of the three alone.
    Third,
}

impl Likeness {
    pub fn of(game: &Game) -> Option<Self> {
        let mut line: Vec<Code> = game.moves().map(of_move).collect();
        if game.verdict != Verdict::Valid {
            line.extend(game.unplayed().map(|word| of_word(word, game)));
        }
        (!line.is_empty() || game.kind == Kind::Row).then_some(())?;
        let (header, mut start) = (game.header(), Vec::new());
        push_start(game, &mut start);
        let start = xxh3_64(&start);
        let mut likeness = Self {
            people: Color::BOTH.map(|color| Person::new(header, color)),
            is_named: Color::BOTH.map(|color| tags::name(header, color).is_some()),
            occasion: Occasion::of(game),
            whole: xxh3_64_with_seed(line.as_flattened(), start),
            line,
            filed: SmallVec::new(),
            sought: SmallVec::new(),
        };
        if likeness.may_differ() {
            likeness.add_starts(start);
            likeness.add_thirds(start);
        }
        Some(likeness)
    }

    fn may_differ(&self) -> bool {
        self.is_named == [true; 2] && self.line.len() >= WITH_BOTH
    }

    /// Whether one player is enough, by side.
    pub fn suffices(&self) -> [bool; 2] {
        self.is_named.map(|is_named| is_named && self.line.len() >= WITH_ONE)
    }

    /// A shorter copy ends after one of these starts, and a longer one passes the last or ends after it.
    fn add_starts(&mut self, start: u64) {
        let mut plies = WITH_BOTH;
        while plies <= self.line.len() {
            let [ending, passing] = [Part::Ending, Part::Passing].map(|part| part.hash(&self.line[..plies], start));
            plies *= 2;
            let is_last = plies > self.line.len();
            self.filed.push(if is_last { ending } else { passing });
            self.sought.push(ending);
            self.sought.extend(is_last.then_some(passing));
        }
    }

    fn add_thirds(&mut self, start: u64) {
        let compared = |plies: usize| (plies - MOST_SLIPS) / STRIDE * STRIDE;
        let plies = self.line.len();
        let lengths = (compared(plies - MOST_SLIPS)..=compared(plies + MOST_SLIPS)).step_by(STRIDE);
        let mut third = Vec::with_capacity(plies / (MOST_SLIPS + 1) + 1);
        for first in 0..=MOST_SLIPS {
            third.clear();
            third.extend(self.line[first..].chunks(MOST_SLIPS + 1).map(|codes| codes[0]));
            for length in lengths.clone() {
                let within = &third[..(length - first).div_ceil(MOST_SLIPS + 1)];
                let hash = Part::Third.hash(within, start.wrapping_add((8 * length + 4 * first) as u64));
                self.sought.push(hash);
                self.filed.extend((length == compared(plies)).then_some(hash));
            }
        }
    }

    /// How this game is like another of the same start. `same` says which of its players are those of the other.
    pub fn compare(&self, theirs: &[Code], same: [bool; 2]) -> Option<Why> {
        let ours = &self.line[..];
        let slips = ours.iter().zip(theirs).filter(|(ours, theirs)| ours != theirs).count();
        let may_differ = same == [true; 2] && self.may_differ() && theirs.len() >= WITH_BOTH;
        match () {
            () if ours == theirs && same == [true; 2] => Some(Why::SameGame),
            () if ours == theirs => (0..2).any(|side| same[side] && self.suffices()[side]).then_some(Why::OnePlayer),
            () if !may_differ => None,
            () if slips == 0 => Some(if ours.len() < theirs.len() { Why::Shorter } else { Why::Longer }),
            () => (slips + ours.len().abs_diff(theirs.len()) <= MOST_SLIPS).then_some(Why::FewPlies),
        }
    }
}

impl Part {
    fn hash(self, codes: &[Code], seed: u64) -> u64 {
        xxh3_64_with_seed(codes.as_flattened(), seed.wrapping_add(1 + self as u64))
    }
}

fn of_step(role: Role, to: Square, promotion: Option<Role>) -> Code {
    [to.index() as u8, role as u8 | promotion.map_or(0, |role| role as u8) << 3]
}

fn of_castling(wing: Wing) -> Code {
    [wing as u8, 0x40]
}

fn of_move(played: Move) -> Code {
    played.wing().map_or(of_step(played.role(), played.to(), played.promotion()), of_castling)
}

/// A move that could not be played counts as it would have in a sound copy.
fn of_word(word: &str, game: &Game) -> Code {
    match San::from_word(word.as_bytes()).and_then(|written| written.intent(game.language)) {
        Some(Intent::Step(step)) => of_step(step.role.unwrap_or(Role::Pawn), step.to, step.promotion),
        Some(Intent::Castle(wing)) => of_castling(wing),
        _ => (xxh3_64(word.as_bytes()) as u16 | 0x8000).to_le_bytes(),
    }
}
