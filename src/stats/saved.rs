//! A whole tally, and the file that `--save` writes and `--merge` reads.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::{Grouping, Groups, Merge, Totals};
use crate::fields::{At, Field};
use crate::game::Verdict;
use crate::rules::Color;

const FORMAT: &str = "arbiter-stats";
/// A new version needs a migration from every earlier one, and a fixture in `fixtures/stats`.
const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    format: String,
    version: u32,
    /// The options that change what is counted.
    by: Vec<String>,
    profile: Option<String>,
    include_invalid: bool,
    pub totals: Totals,
    pub groups: Groups,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum LoadError {
    #[error("this is not a file written by `arbiter stats --save` ({0})")]
    Foreign(String),
    #[error("this file has format version {0}, from a newer arbiter; this one reads version {VERSION}")]
    Newer(u32),
    #[error("it was saved with other --by, --profile or --include-invalid options than the rest")]
    Mismatch,
}

impl Merge for Tally {
    fn absorb(&mut self, other: Self) {
        self.totals.absorb(other.totals);
        self.groups.absorb(other.groups);
    }
}

impl Tally {
    pub fn new(grouping: &Grouping, include_invalid: bool) -> Self {
        let (by, profile) = (grouping.keys.iter().map(Field::to_string).collect(), grouping.profile.clone());
        Self { format: FORMAT.into(), version: VERSION, by, profile, include_invalid, ..Self::default() }
    }

    pub fn grouping(&self) -> Result<Grouping, LoadError> {
        Grouping::new(&self.by, self.profile.clone()).map_err(LoadError::Foreign)
    }

    /// Counts a game once in the totals, and in the groups once for each of `sides`.
    pub fn add(&mut self, at: &mut At, sides: &[Color], grouping: &Grouping) {
        let verdict = at.game.verdict;
        if verdict == Verdict::Valid || self.include_invalid && verdict == Verdict::Invalid {
            self.totals.add(at);
            for &side in sides {
                at.side = side;
                grouping.add(&mut self.groups, at);
            }
        } else {
            self.totals.skipped += 1;
        }
    }

    /// Adds a tally from a file.
    pub fn merge(&mut self, other: Self) -> Result<(), LoadError> {
        if (&self.by, &self.profile, self.include_invalid) != (&other.by, &other.profile, other.include_invalid) {
            return Err(LoadError::Mismatch);
        }
        self.absorb(other);
        Ok(())
    }

    /// The same games give the same bytes, in whatever order they were counted.
    pub fn save(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.groups.sort_unstable_keys();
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
