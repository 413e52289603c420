//! Which findings of a run are new beside its baseline.

use std::ops::Range;

use serde_json::{Value, json};

use super::baseline::Baseline;
use crate::support::text::{counted, thousands};

/// A finding of a report, with its place in the text.
pub(crate) struct Reported {
    pub(super) id: u64,
    pub(super) is_error: bool,
    pub(super) text: Range<usize>,
}

pub(crate) struct News {
    baseline: Baseline,
    known: u64,
    pub errors: u64,
    pub warnings: u64,
}

impl News {
    pub fn new(baseline: Baseline) -> Self {
        Self { baseline, known: 0, errors: 0, warnings: 0 }
    }

    /// Counts the next finding, and says whether it is new.
    pub fn admit(&mut self, finding: &Reported) -> bool {
        let is_new = !self.baseline.excuses(finding.id);
        self.known += u64::from(!is_new);
        self.errors += u64::from(is_new && finding.is_error);
        self.warnings += u64::from(is_new && !finding.is_error);
        is_new
    }

    pub fn json(&self) -> Value {
        json!({ "new": self.errors + self.warnings, "known": self.known, "gone": self.baseline.left() })
    }

    pub fn text(&self) -> String {
        let new = counted(self.errors + self.warnings, "new finding");
        format!(
            "Against the baseline: {new}, {} known, {} gone\n",
            thousands(self.known),
            thousands(self.baseline.left())
        )
    }
}
