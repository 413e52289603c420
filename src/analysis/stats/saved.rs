//! A whole tally, and the file that `--save` writes and `--merge` reads.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::counter::Counter;
use super::recent::Recent;
use super::{Grouping, Groups, Lessons, Merge, Per, Plan, Totals};

const FORMAT: &str = "arbiter-stats";
/// A new version needs a migration from every earlier one, and a fixture in `fixtures/stats`.
///
/// Each version so far only adds members, which an earlier one reads as not having.
const VERSION: u32 = 3;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    format: String,
    version: u32,
    /// The options that change what is counted.
    by: Vec<String>,
    profile: Option<String>,
    include_invalid: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    per: Option<Per>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    columns: Vec<String>,
    pub totals: Totals,
    /// More totals of a tally that counts games. They join those of the tally that absorbs this one.
    #[serde(skip)]
    pub(super) counter: Box<Counter>,
    pub groups: Groups,
    /// The further groups of a profile.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sections: Vec<Groups>,
    #[serde(default, skip_serializing_if = "Lessons::is_empty")]
    pub lessons: Lessons,
    /// While it counts games, one for its groups and one for each section.
    #[serde(skip)]
    pub(super) recent: Vec<Recent>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum LoadError {
    #[error("this is not a file written by `arbiter stats --save` ({0})")]
    Foreign(String),
    #[error("this file has format version {0}, from a newer arbiter; this one reads up to version {VERSION}")]
    Newer(u32),
    #[error("it was saved with other --by, --per, --columns, --profile or --include-invalid options than the rest")]
    Mismatch,
}

impl Merge for Tally {
    fn absorb(&mut self, other: Self) {
        self.totals.absorb(other.totals);
        self.totals.absorb(other.counter.into_totals());
        self.groups.absorb(other.groups);
        self.sections.absorb(other.sections);
        self.lessons.absorb(other.lessons);
    }
}

impl Tally {
    pub(super) fn new(grouping: &Grouping, include_invalid: bool, sections: usize) -> Self {
        let Plan { by, columns, per, profile } = grouping.plan.clone();
        let recent = (0..=sections).map(|_| Recent::default()).collect();
        let sections = vec![Groups::default(); sections];
        Self { format: FORMAT.into(), by, columns, per, profile, include_invalid, sections, recent, ..Self::default() }
    }

    /// Takes the groups of a tally that goes on counting.
    pub fn take_groups(&mut self) -> Groups {
        self.recent.fill_with(Recent::default);
        std::mem::take(&mut self.groups)
    }

    fn plan(&self) -> Plan {
        Plan { by: self.by.clone(), columns: self.columns.clone(), per: self.per, profile: self.profile.clone() }
    }

    pub fn grouping(&self) -> Result<Grouping, LoadError> {
        Grouping::new(&self.plan()).map_err(|error| LoadError::Foreign(error.to_string()))
    }

    /// Adds a tally from a file.
    pub fn merge(&mut self, mut other: Self) -> Result<(), LoadError> {
        if (self.plan(), self.include_invalid) != (other.plan(), other.include_invalid) {
            return Err(LoadError::Mismatch);
        }
        // A profile of version 1 has no sections, and those of the other files would tell of only some games.
        if self.sections.len() != other.sections.len() {
            self.sections.clear();
            other.sections.clear();
        }
        self.absorb(other);
        Ok(())
    }

    /// Writes the tally. The same games give the same bytes, in whatever order they were counted.
    pub fn save(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.version = VERSION;
        self.groups.sort_unstable_keys();
        self.sections.iter_mut().for_each(Groups::sort_unstable_keys);
        serde_json::to_writer(&mut *out, self)?;
        writeln!(out)
    }

    pub fn load(bytes: &[u8]) -> Result<Self, LoadError> {
        #[derive(Deserialize)]
        struct Stamp {
            format: String,
            version: u32,
        }
        let foreign = |error: serde_json::Error| LoadError::Foreign(error.to_string());
        match serde_json::from_slice(bytes).map_err(foreign)? {
            Stamp { format, .. } if format != FORMAT => Err(LoadError::Foreign("its `format` is another".into())),
            Stamp { version, .. } if version > VERSION => Err(LoadError::Newer(version)),
            Stamp { .. } => serde_json::from_slice(bytes).map_err(foreign),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::stats::{Buffers, Census};
    use crate::chess::replay::game;
    use crate::chess::rules::Color;

    #[test]
    fn a_tally_counts_on_after_its_groups_were_taken() {
        let plan = Plan { by: vec!["piece".into()], per: Some(Per::Move), ..Plan::default() };
        let census = Census::new(Grouping::new(&plan).unwrap(), false);
        let mut tally = census.tally();
        for (text, wanted) in
            [("1. e4 Nf6 2. d4 *", [("pawn", 2), ("knight", 1)]), ("1. Nf3 d5 *", [("knight", 1), ("pawn", 1)])]
        {
            census.add(&mut tally, &game(text), &<_>::default(), &Color::BOTH, &mut Buffers::default());
            assert!(tally.take_groups().iter().map(|(key, group)| (key.as_str(), group.games)).eq(wanted));
        }
    }
}
