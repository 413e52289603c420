//! `stats`: counts games, and presents the tally.

pub(crate) mod groups;
pub(crate) mod overview;
pub(crate) mod report;

use std::sync::{Mutex, PoisonError};

use crate::pipeline::{Job, Needs, Record};
use crate::stats::{Grouping, Groups, Merge, Tally};

pub(crate) struct Stats {
    grouping: Grouping,
    include_invalid: bool,
    /// Totals stay with the threads until the end, since merging them would cost as much as counting a block.
    idle: Mutex<Vec<Tally>>,
}

impl Stats {
    pub fn new(grouping: Grouping, include_invalid: bool) -> Self {
        Self { grouping, include_invalid, idle: Mutex::default() }
    }

    pub fn finish(self, groups: Groups) -> Tally {
        let mut tally = Tally::new(&self.grouping, self.include_invalid);
        self.idle
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
            .into_iter()
            .for_each(|part| tally.totals.absorb(part.totals));
        tally.groups = groups;
        tally
    }
}

impl Job for Stats {
    type Part = Groups;

    fn needs(&self) -> Needs {
        Needs::ALL
    }

    fn work(&self, records: &[Record]) -> Groups {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let mut tally = idle().pop().unwrap_or_else(|| Tally::new(&self.grouping, self.include_invalid));
        records.iter().for_each(|record| tally.add(record, &self.grouping));
        let groups = std::mem::take(&mut tally.groups);
        idle().push(tally);
        groups
    }

    fn prints(_: &Groups) -> bool {
        false
    }
}
