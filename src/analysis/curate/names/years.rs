//! The years in which a spelling has games.

use std::fmt;

/// Spellings are two people's if so many years lie between their games, or if together they span more than any career.
const LONGEST_PAUSE: u16 = 20;
const LONGEST_CAREER: u16 = 80;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct Years {
    first: u16,
    last: u16,
}

impl Years {
    pub(super) fn of(year: u16) -> Self {
        Self { first: year, last: year }
    }

    /// The years from the first of either to the last, as far as they are known.
    pub(super) fn joined(ours: Option<Self>, theirs: Option<Self>) -> Option<Self> {
        ours.into_iter().chain(theirs).reduce(Self::with)
    }

    fn with(self, other: Self) -> Self {
        Self { first: self.first.min(other.first), last: self.last.max(other.last) }
    }

    pub(super) fn are_one_career(self, other: Self) -> bool {
        let pause = self.first.max(other.first).saturating_sub(self.last.min(other.last));
        let both = self.with(other);
        pause < LONGEST_PAUSE && both.last - both.first <= LONGEST_CAREER
    }
}

impl fmt::Display for Years {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.first == self.last {
            write!(out, "{}", self.first)
        } else {
            write!(out, "{}-{}", self.first, self.last)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Years;

    #[test]
    fn a_career_has_no_pause_of_decades_and_lasts_no_century() {
        let early = Years { first: 1900, last: 1940 };
        let with = |first, last| early.are_one_career(Years { first, last });
        assert_eq!(
            [with(1910, 1920), with(1959, 1960), with(1960, 1961), with(1945, 2000)],
            [true, true, false, false]
        );
    }
}
