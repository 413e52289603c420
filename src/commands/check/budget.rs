//! How many bad games of a run get a search for what was played.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// More than any club's round has. A search takes from a tenth of a millisecond to ten.
pub(crate) const USUAL_SEARCHES: u64 = 500;

/// The bad games of a run that get a search.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Searches {
    /// No game gets one, nor any other advice.
    None,
    Usual,
    All,
}

pub(crate) enum Budget {
    /// No advice is given.
    Nothing,
    /// The searches that are left. They must be spent in input order, so that every run spends them on the same games.
    Searches(AtomicU64),
    Unlimited,
}

impl Budget {
    pub fn new(searches: Searches) -> Self {
        match searches {
            Searches::None => Self::Nothing,
            Searches::Usual => Self::Searches(USUAL_SEARCHES.into()),
            Searches::All => Self::Unlimited,
        }
    }

    /// Whether it matters which game asks next.
    pub(super) fn is_running_down(&self) -> bool {
        matches!(self, Self::Searches(left) if left.load(Relaxed) > 0)
    }

    /// Takes one search, and says whether there was one.
    pub(super) fn spend(&self) -> bool {
        match self {
            Self::Nothing => false,
            Self::Searches(left) => left.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_ok(),
            Self::Unlimited => true,
        }
    }
}
