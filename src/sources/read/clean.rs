//! Games without a finding, for a run that only counts them. No `Game` is made for these.

use std::collections::BTreeMap;

use super::split::{Form, Segment};
use crate::chess::notation::Language;
use crate::chess::tuned::{Scanner, Status};
use crate::sources::records::RecordBatch;

/// Totals of valid games without a finding.
#[derive(Clone, Default, PartialEq, Debug)]
pub(crate) struct CleanGames {
    pub games: u64,
    pub plies: u64,
    pub checkmates: u64,
    /// The games that are not in English, by the name of their language.
    pub languages: BTreeMap<&'static str, u64>,
}

impl CleanGames {
    #[inline]
    pub(super) fn add(&mut self, plies: u32, mate: bool, language: &'static Language) {
        self.games += 1;
        self.plies += u64::from(plies);
        self.checkmates += u64::from(mate);
        if !std::ptr::eq(language, Language::ENGLISH) {
            *self.languages.entry(language.name).or_default() += 1;
        }
    }

    /// Counts the clean games of a segment that has been replayed, and leaves only its other entries in it. Gives the
    /// number taken.
    pub(super) fn take_from(&mut self, segment: &mut Segment, scanner: &Scanner) -> u64 {
        let (all, mut kept) = (segment.entries.len(), 0);
        for index in 0..all {
            match &segment.entries[index].form {
                Form::Tuned(scan, _) if scanner.status(scan) == Status::Clean => {
                    self.add(scan.plies, scanner.is_mate(scan), scan.language);
                }
                Form::Proved(proved) => self.add(proved.plies, proved.mate, Language::ENGLISH),
                _ => {
                    segment.entries.swap(kept, index);
                    kept += 1;
                }
            }
        }
        segment.entries.truncate(kept);
        (all - kept) as u64
    }

    /// Counts the records that are clean when they are abridged, marks them, and gives their number.
    pub(super) fn take_abridged(
        &mut self,
        records: &dyn RecordBatch,
        scanner: &mut Scanner,
        is_clean: &mut [bool],
    ) -> u64 {
        let mut scans = Vec::with_capacity(records.len());
        records.each_abridged(&mut |index, text| scans.extend(scanner.scan_alone(text).map(|scan| (index, scan))));
        scanner.replay(scans.iter().map(|(_, scan)| scan));
        scans.retain(|(_, scan)| scanner.status(scan) == Status::Clean);
        for (index, scan) in &scans {
            self.add(scan.plies, scanner.is_mate(scan), scan.language);
            is_clean[*index] = true;
        }
        scans.len() as u64
    }
}
