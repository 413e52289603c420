//! The repair of one game: what can be changed, what stays in doubt, and where the search gave up.

use super::alignment::Cell;
use super::changes::{Change, Comparison};
use super::decode::LONGEST_GAP;
use super::lattice::{Reading, Turn};
use super::played::really_played;
use super::rewrite::{Rewritten, Splices};
use super::search::STRETCH;
use super::sheet::Sheet;
use crate::chess::pgn::Span;
use crate::support::text::counted;

/// A move that stands as it was written is shown as a doubt below this share of the probability.
const SUSPECT: f32 = 0.8;
/// The rest of the game settles a word of descriptive notation, and the judge would find the same.
const SETTLED: f32 = 0.9999;

/// Which changes are made.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum RepairMode {
    Certain,
    Guess,
}

pub(crate) struct Repair<'a> {
    pub(super) sheet: Sheet<'a>,
    pub(super) reading: Reading,
    pub(super) changes: Vec<Change>,
    /// Why the game is not read to its end.
    pub stop: Option<String>,
}

/// A place where a person should look at the paper.
pub(crate) struct Doubt {
    pub span: Span,
    pub text: String,
}

/// A change that is made, as words. Either may be none.
pub(crate) struct Amendment {
    pub ply: usize,
    pub old: String,
    pub new: String,
    pub is_certain: bool,
}

impl RepairMode {
    pub(super) fn allows(self, change: &Change) -> bool {
        change.is_certain || self == Self::Guess
    }
}

impl<'a> Repair<'a> {
    pub(super) fn new(sheet: Sheet<'a>, reading: Reading) -> Self {
        let comparison = Comparison { sheet: &sheet, reading: &reading, copy: 0 };
        let mut changes = comparison.changes();
        // A guess is made for the sake of a whole game.
        changes.retain(|change| change.is_certain || reading.is_whole);
        let mut stop = (!reading.is_whole).then(|| gave_up(&comparison));
        for (index, change) in changes.iter().enumerate() {
            let after = reading.turns.get(change.plies.end).map_or(reading.last, |turn| turn.before);
            if let Some(reason) = really_played(&sheet, change.entries.end, after).filter(|_| reading.is_alone) {
                stop = Some(reason);
                changes.truncate(index + 1);
                break;
            }
        }
        Self { sheet, reading, changes, stop }
    }

    pub(super) fn comparison(&self) -> Comparison<'_> {
        Comparison { sheet: &self.sheet, reading: &self.reading, copy: 0 }
    }

    pub(super) fn is_silent(&self, change: &Change) -> bool {
        change.share >= SETTLED && self.comparison().only_settles(change)
    }

    /// The changes that are worth a word.
    pub(super) fn spoken(&self) -> impl Iterator<Item = &Change> {
        self.changes.iter().filter(|change| !self.is_silent(change))
    }

    /// Each change that is made, in words.
    pub fn sentences(&self, mode: RepairMode) -> Vec<String> {
        self.spoken().filter(|change| mode.allows(change)).map(|change| self.comparison().sentence(change)).collect()
    }

    pub fn amendments(&self, mode: RepairMode) -> impl Iterator<Item = Amendment> {
        self.changes.iter().filter(move |change| mode.allows(change)).map(|change| Amendment {
            ply: change.plies.start + 1,
            old: self.comparison().old_words(change.entries.clone()).join(" "),
            new: self.comparison().new_words(change).join(" "),
            is_certain: change.is_certain,
        })
    }

    /// Where the first change is made.
    pub fn first_place(&self, mode: RepairMode) -> Span {
        self.spoken()
            .find(|change| mode.allows(change))
            .map_or(Span::default(), |change| self.sheet.span(change.entries.start))
    }

    pub fn is_certain(&self) -> bool {
        self.changes.iter().all(|change| change.is_certain)
    }

    pub fn rewrite(&self, mode: RepairMode) -> Rewritten {
        self.splices(mode, "the record").apply(self.sheet.text)
    }

    pub(super) fn splices(&self, mode: RepairMode, subject: &str) -> Splices {
        let (comparison, mut splices) = (self.comparison(), Splices::default());
        for change in self.changes.iter().filter(|change| mode.allows(change)) {
            splices.make(&comparison, change);
            if !self.is_silent(change) {
                splices.comment(
                    &self.sheet,
                    change.entries.clone(),
                    &format!("arbiter: {}", comparison.note(change, subject)),
                );
            }
        }
        splices
    }

    /// The changes that are not certain, and the moves that stay as written although they may be wrong.
    pub fn doubts(&self) -> Vec<Doubt> {
        let comparison = self.comparison();
        let span = |at: usize| self.sheet.span(at);
        let may_be = |at: usize, ply: usize| {
            Some(format!(
                "{}{} may be {}",
                comparison.number(ply),
                comparison.old_words(at..at + 1)[0],
                comparison.readings(ply)?
            ))
        };
        let mut doubts = Vec::new();
        for change in self.changes.iter().filter(|change| !change.is_certain) {
            let (at, ply) = (change.entries.start, change.plies.start);
            let text = match (change.entries.len(), change.plies.len()) {
                (1, 1) => may_be(at, ply),
                (0, 1) => comparison
                    .readings(ply)
                    .map(|moves| format!("a move is missing, and {}may be {moves}", comparison.number(ply))),
                _ => None,
            };
            doubts.push(Doubt { span: span(at), text: text.unwrap_or_else(|| comparison.sentence(change)) });
        }
        let rests_on_first_copy = |turn: &Turn| turn.records[0].is_named && !turn.records[1].is_named;
        for (ply, turn) in self.reading.turns.iter().enumerate().filter(|(_, turn)| rests_on_first_copy(turn)) {
            if let (Cell::Entry(at), true) = (turn.records[0].cell, comparison.share(turn) < SUSPECT) {
                let has_rival = self
                    .reading
                    .rivals(0, turn.records[0].cell)
                    .iter()
                    .any(|rival| !rival.is_named && rival.share > 0.1);
                doubts.extend(
                    may_be(at.into(), ply).filter(|_| has_rival).map(|text| Doubt { span: span(at.into()), text }),
                );
            }
        }
        doubts.sort_by_key(|doubt| doubt.span.start);
        doubts
    }
}

fn gave_up(comparison: &Comparison) -> String {
    let Comparison { sheet, reading, .. } = comparison;
    let later = sheet.entries.iter().skip(reading.turns.len()).take(2 * STRETCH);
    let cause = match later.map(|entry| entry.skipped).find(|&skipped| skipped > LONGEST_GAP.into()) {
        Some(skipped) => format!("the numbers then skip {}", counted(skipped as u64 / 2, "move")),
        None => "too little of what follows fits any game".into(),
    };
    format!("the search for a repair gave up at move {}: {cause}", reading.last.fullmove)
}
