//! The one selector of every command.

use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::by_tags::any_of;
use super::unique::{Fingerprint, Seen};
use super::{ByPlay, ByTags, Sameness};
use crate::classify::opening;
use crate::pgn::{Header, Key};
use crate::pipeline::{Needs, Record, Select};

#[derive(Clone, Debug, Default)]
pub(crate) struct ByPlace {
    /// Numbers within each file.
    pub games: Vec<RangeInclusive<u64>>,
    /// A share of the games, and a seed.
    pub sample: Option<(f64, u64)>,
    pub unique: Option<Sameness>,
    /// These two count the games that pass every other test.
    pub skip: u64,
    pub limit: Option<u64>,
}

#[derive(Default)]
pub(crate) struct Selector {
    pub tags: ByTags,
    pub play: ByPlay,
    pub place: ByPlace,
    /// Selects exactly the games that would otherwise be left out.
    pub invert: bool,
    /// Duplicates are marked and passed on, not dropped.
    pub keep_duplicates: bool,
    /// The games met so far, and how many were selected or skipped.
    met: Mutex<(Seen, u64)>,
}

impl Selector {
    pub fn new(tags: ByTags, play: ByPlay, place: ByPlace, invert: bool) -> Self {
        Self { tags, play, place, invert, ..Self::default() }
    }

    fn before_replay(&self, header: Header, game: u64) -> bool {
        let drawn = |(share, seed): (f64, u64)| {
            (xxh3_64_with_seed(header.text, seed.rotate_left(32) ^ game) >> 11) as f64 / ((1u64 << 53) as f64) < share
        };
        any_of(&self.place.games, |range| range.contains(&game))
            && self.tags.hold(header)
            && self.place.sample.is_none_or(drawn)
    }

    fn after_replay(&self, record: &Record) -> bool {
        let by_position =
            |range: &super::EcoRange| opening::of(&record.judged).is_some_and(|opening| range.contains(opening.eco));
        (!self.invert || self.before_replay(record.header(), record.place.game))
            && any_of(&self.tags.results, |&result| result == record.judged.result)
            && any_of(&self.tags.eco, |range| record.header().known(Key::Eco).is_some() || by_position(range))
            && self.play.hold(record)
    }
}

impl Select for Selector {
    /// For each game, whether it has passed so far, and what `--unique` knows it by.
    type Note = Vec<(bool, Option<Fingerprint>)>;

    fn needs(&self) -> Needs {
        let line = self.play.look_closely() || self.place.unique.is_some() || !self.tags.eco.is_empty();
        Needs { text: line || !self.tags.is_empty() || self.place.sample.is_some(), line }
    }

    fn is_empty(&self) -> bool {
        let by_length = self.play.min_plies.or(self.play.max_plies).is_some() || !self.play.verdicts.is_empty();
        !(self.needs().text || self.is_ordered() || self.invert || by_length) && self.place.games.is_empty()
    }

    fn screen(&self, header: Header, game: u64) -> bool {
        self.invert || self.before_replay(header, game)
    }

    fn choose(&self, records: &mut Vec<Record>) -> Self::Note {
        if self.is_empty() {
            return Vec::new();
        }
        records.retain(|record| !record.is_stray);
        if !self.is_ordered() {
            records.retain(|record| self.after_replay(record) != self.invert);
            return Vec::new();
        }
        let note = |record| {
            let passes = self.after_replay(record);
            (passes, self.place.unique.filter(|_| passes).and_then(|sameness| Fingerprint::of(record, sameness)))
        };
        records.iter().map(note).collect()
    }

    fn is_ordered(&self) -> bool {
        self.place.unique.is_some() || self.place.skip > 0 || self.place.limit.is_some()
    }

    fn admit(&self, records: &mut Vec<Record>, note: Self::Note) -> bool {
        let (seen, count) = &mut *self.met.lock().unwrap_or_else(PoisonError::into_inner);
        let (end, mut notes) =
            (self.place.limit.map_or(u64::MAX, |limit| limit.saturating_add(self.place.skip)), note.into_iter());
        records.retain_mut(|record| {
            let (passes, fingerprint) = notes.next().filter(|_| *count < end).unwrap_or((false, None));
            let repeated = fingerprint.is_some_and(|fingerprint| !seen.insert(&fingerprint));
            *count += u64::from(passes && !repeated);
            record.is_duplicate = repeated && self.keep_duplicates;
            record.is_duplicate || (passes && !repeated && *count > self.place.skip) != self.invert
        });
        self.invert || *count < end
    }
}
