//! Where a sheet differs from the likeliest game, how sure that is, and how to say it.

use std::ops::Range;

use super::alignment::Cell;
use super::certainty;
use super::lattice::{Reading, Turn};
use super::need::optional_plies;

use super::sheet::Sheet;
use crate::chess::notation::{Notation, write};
use crate::chess::rules::Ply;
use crate::support::text::{listed, shortened};

/// A sheet that needs fewer changes is too tidy for any that only make more sense.
const SLOPPY: usize = 3;

/// Some entries of a sheet stand for some plies of the game. Either may be none.
pub(super) struct Change {
    pub entries: Range<usize>,
    pub plies: Range<usize>,
    pub share: f32,
    pub is_certain: bool,
}

/// One copy held against a reading.
#[derive(Clone, Copy)]
pub(super) struct Comparison<'a> {
    pub sheet: &'a Sheet<'a>,
    pub reading: &'a Reading,
    pub copy: usize,
}

impl Comparison<'_> {
    pub fn cell(&self, ply: usize) -> Option<Cell> {
        self.reading.turns.get(ply).map(|turn| turn.records[self.copy].cell)
    }

    pub fn changes(&self) -> Vec<Change> {
        let optional = optional_plies(self.sheet, self.reading);
        let is_optional = |plies: &Range<usize>| plies.len() == 1 && optional.contains(&plies.start);
        let mut differences = self.differences();
        if differences.iter().filter(|(_, plies)| !is_optional(plies)).count() < SLOPPY {
            differences.retain(|(_, plies)| !is_optional(plies));
        }
        let least = certainty::least_share(differences.len());
        let weigh = |(entries, plies): (Range<usize>, Range<usize>)| {
            let share = self.share_of_change(&entries, &plies);
            let is_certain =
                share >= least && !is_optional(&plies) && certainty::is_firm(self.reading, self.copy, &plies);
            Change { entries, plies, share, is_certain }
        };
        differences.into_iter().map(weigh).collect()
    }

    /// The entries that do not simply name one ply each, and the plies that they stand for.
    fn differences(&self) -> Vec<(Range<usize>, Range<usize>)> {
        let (mut differences, mut at, mut ply) = (Vec::new(), 0, 0);
        while let Some(cell) = self.cell(ply) {
            let (entries, plies) = match cell {
                Cell::Entry(read) if usize::from(read) == at => (1, 1),
                Cell::Entry(read) if self.cell(ply + 1) == Some(Cell::Entry(read - 1)) => {
                    let swapped = (usize::from(read) + 1 - at).min(self.reading.turns.len() - ply);
                    (swapped, swapped)
                }
                Cell::Entry(read) => (usize::from(read) - at, 0),
                Cell::Parted(_) => (2, 1),
                Cell::Ended if at < self.sheet.entries.len() => (self.sheet.entries.len() - at, 0),
                Cell::Empty(_) | Cell::Ended => {
                    (0, (ply..).take_while(|&later| self.cell(later) == Some(cell)).count())
                }
            };
            if (entries, plies) != (1, 1) || !self.reading.turns[ply].records[self.copy].is_named {
                differences.push((at..at + entries, ply..ply + plies));
            }
            at += entries;
            ply += plies;
        }
        if self.reading.is_whole && at < self.sheet.entries.len() {
            differences.push((at..self.sheet.entries.len(), ply..ply));
        }
        differences
    }

    fn share_of_change(&self, entries: &Range<usize>, plies: &Range<usize>) -> f32 {
        let by_cells = match &self.reading.turns[plies.clone()] {
            [] => entries.clone().map(|entry| self.reading.share_of_none(self.copy, entry as u16)).fold(1.0, f32::min),
            turns => turns.iter().map(|turn| self.share(turn)).fold(1.0, f32::min),
        };
        // In `Rxa1 Rxa1` with one left out, it does not matter which.
        let by_plies = certainty::nearby(self.reading, plies).iter().map(|turn| turn.share).fold(1.0, f32::min);
        let is_inside = entries.len() != plies.len() && plies.end < self.reading.turns.len();
        if is_inside { by_cells.max(by_plies) } else { by_cells }
    }

    /// How sure a ply is, by the copy that says most.
    pub fn share(&self, turn: &Turn) -> f32 {
        self.reading.share(0, turn).max(self.reading.share(1, turn))
    }

    /// Whether a change only says which of the moves is meant that fit a word of descriptive notation.
    pub fn only_settles(&self, change: &Change) -> bool {
        let ([entry], [turn]) =
            (&self.sheet.entries[change.entries.clone()], &self.reading.turns[change.plies.clone()])
        else {
            return false;
        };
        entry.described.is_some_and(|described| described.misprints(&turn.before, turn.ply.played()) == 0)
    }

    pub fn format(&self, ply: Ply) -> String {
        Notation::San(self.sheet.language).format_ply(ply)
    }

    pub fn new_words(&self, change: &Change) -> Vec<String> {
        self.reading.turns[change.plies.clone()].iter().map(|turn| self.format(turn.ply)).collect()
    }

    pub fn old_words(&self, entries: Range<usize>) -> Vec<String> {
        self.sheet.entries[entries].iter().map(|entry| shortened(entry.span.text(self.sheet.text), 24).into()).collect()
    }

    /// `12... `.
    pub fn number(&self, ply: usize) -> String {
        write::number(self.reading.turns.get(ply).map_or(&self.reading.last, |turn| &turn.before))
    }

    /// `5. d3 was probably c3`.
    pub fn sentence(&self, change: &Change) -> String {
        let written = self.old_words(change.entries.clone());
        let (old, new, number) = (written.join(" "), self.new_words(change).join(" "), self.number(change.plies.start));
        let adverb = if change.is_certain { "probably" } else { "perhaps" };
        match (&self.sheet.entries[change.entries.clone()], change.plies.len()) {
            ([], _) => format!("{number}{new} was {adverb} left out"),
            ([word], 0) if word.written.is_none() && word.described.is_none() => {
                format!("`{old}` is {adverb} no move at all")
            }
            (_, 0) => format!("{number}{old} was {adverb} never played"),
            (_, 1) => format!("{number}{old} was {adverb} {new}"),
            _ => format!("{number}{} were {adverb} swapped", listed([&written[0], &written[written.len() - 1]], "and")),
        }
    }

    /// What the game keeps of the sheet: `the record had d3`.
    pub fn note(&self, change: &Change, subject: &str) -> String {
        let old = self.old_words(change.entries.clone()).join(" ");
        match (change.entries.len(), change.plies.len()) {
            (0, _) if self.cell(change.plies.start) == Some(Cell::Ended) => {
                format!("{subject} stops before move {}", self.reading.turns[change.plies.start].before.fullmove)
            }
            (0, _) => format!("{} was not in {subject}", self.new_words(change).join(" ")),
            (_, 0) => format!("{subject} also had {old}"),
            _ => format!("{subject} had {old}"),
        }
    }

    /// The best few readings of a ply: `Nfd2 (55%) or Nbd2 (44%)`.
    pub fn readings(&self, ply: usize) -> Option<String> {
        const SHOWN: usize = 3;
        let rivals = self.reading.rivals(self.copy, self.cell(ply)?).iter().take(SHOWN);
        let percent = |share: f32| (100.0 * share).round().min(99.0);
        let words = rivals.filter(|rival| percent(rival.share) > 0.0).map(|rival| {
            let name = if rival.is_named { "right".into() } else { self.format(rival.ply) };
            format!("{name} ({}%)", percent(rival.share))
        });
        Some(listed(words, "or")).filter(|list| !list.is_empty())
    }
}
