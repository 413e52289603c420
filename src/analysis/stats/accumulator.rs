//! What a group keeps for one aggregate.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::merge::Merge;
use crate::query::expression::{Function, number_in};
use crate::query::value::Value;
use crate::query::value_list::Stored;

/// A number in billionths. Sums of these are the same in whatever order they are taken.
type Fixed = i128;
const ONE: f64 = 1e9;

/// The billionths of smaller numbers are exact in a float.
const SMALL: f64 = 9e6;

#[inline(always)]
fn small_fixed(number: f64) -> Fixed {
    ((number * ONE + 0.5f64.copysign(number)) as i64).into()
}

/// `None` for a number that is too large.
#[inline]
fn fixed(number: f64) -> Option<Fixed> {
    if number.abs() < SMALL {
        return Some(small_fixed(number));
    }
    (number.trunc() as Fixed).checked_mul(ONE as Fixed)?.checked_add((number.fract() * ONE).round() as Fixed)
}

fn float(number: Fixed) -> f64 {
    match number % ONE as Fixed {
        0 => (number / ONE as Fixed) as f64,
        _ => number as f64 / ONE,
    }
}

/// What is kept to compute one aggregate. The names of the variants are part of the saved format.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Accumulator {
    Sum {
        total: Fixed,
        count: u64,
    },
    Least(Option<Fixed>),
    Most(Option<Fixed>),
    /// How often each value has come.
    Values(BTreeMap<Fixed, u64>),
    Distinct(BTreeSet<String>),
    /// A value or a sum did not fit. A tally with one of these is neither shown nor saved.
    #[serde(skip)]
    Overflowed,
}

impl Accumulator {
    pub fn new(function: Function) -> Self {
        match function {
            Function::Sum | Function::Mean => Self::Sum { total: 0, count: 0 },
            Function::Min => Self::Least(None),
            Function::Max => Self::Most(None),
            Function::Percentile(_) => Self::Values(BTreeMap::new()),
            Function::Distinct => Self::Distinct(BTreeSet::new()),
        }
    }

    /// An unknown value is left out.
    #[inline(always)]
    pub fn add(&mut self, cell: &Stored, texts: &str, buffer: &mut String) {
        match *cell {
            Stored::Float(number) if matches!(self, Self::Sum { .. }) && number.abs() < SMALL => {
                self.add_to_sum(small_fixed(number), 1)
            }
            Stored::Null => {}
            _ => self.add_any(&cell.value(texts), buffer),
        }
    }

    #[inline(never)]
    fn add_any(&mut self, value: &Value, buffer: &mut String) {
        let Self::Distinct(seen) = self else { return self.add_number(number_in(value)) };
        buffer.clear();
        value.write_plain(buffer);
        if !matches!(buffer.as_str(), "" | "?") && !seen.contains(buffer) {
            seen.insert(buffer.clone());
        }
    }

    #[inline]
    fn add_number(&mut self, number: f64) {
        if number.is_nan() {
            return;
        }
        match (&mut *self, fixed(number)) {
            (_, None) => *self = Self::Overflowed,
            (Self::Sum { .. }, Some(value)) => self.add_to_sum(value, 1),
            (Self::Least(least), Some(value)) => *least = Some(least.map_or(value, |least| least.min(value))),
            (Self::Most(most), Some(value)) => *most = Some(value).max(*most),
            (Self::Values(counts), Some(value)) => *counts.entry(value).or_default() += 1,
            (Self::Distinct(_) | Self::Overflowed, _) => {}
        }
    }

    /// Adds the sum of so many values.
    #[inline]
    fn add_to_sum(&mut self, more: Fixed, values: u64) {
        let Self::Sum { total, count } = self else { return };
        match total.checked_add(more).zip(count.checked_add(values)) {
            Some(sums) => (*total, *count) = sums,
            None => *self = Self::Overflowed,
        }
    }

    /// `None` where no value was known.
    pub fn result(&self, function: Function) -> Option<f64> {
        match (self, function) {
            (Self::Sum { count: 0, .. } | Self::Overflowed, _) => None,
            (Self::Sum { total, .. }, Function::Sum) => Some(float(*total)),
            (Self::Sum { total, count }, _) => Some(float(*total) / *count as f64),
            (Self::Least(value) | Self::Most(value), _) => value.map(float),
            (Self::Values(counts), Function::Percentile(percent)) => percentile(counts, percent).map(float),
            (Self::Values(_), _) => None,
            (Self::Distinct(seen), _) => Some(seen.len() as f64),
        }
    }
}

/// The least value that so many per cent of all do not exceed.
fn percentile(counts: &BTreeMap<Fixed, u64>, percent: f64) -> Option<Fixed> {
    let (all, mut passed) = (counts.values().map(|&count| count as f64).sum::<f64>(), 0.0);
    let reaches = |(_, count): &(&Fixed, &u64)| {
        passed += **count as f64;
        100.0 * passed >= percent * all
    };
    counts.iter().find(reaches).map(|(&value, _)| value)
}

impl Merge for Accumulator {
    fn absorb(&mut self, other: Self) {
        match (&mut *self, other) {
            (_, Self::Overflowed) => *self = Self::Overflowed,
            (Self::Sum { .. }, Self::Sum { total, count }) => self.add_to_sum(total, count),
            (Self::Least(ours), Self::Least(theirs)) => *ours = ours.iter().copied().chain(theirs).min(),
            (Self::Most(ours), Self::Most(theirs)) => *ours = theirs.max(*ours),
            (Self::Values(ours), Self::Values(theirs)) => ours.absorb(theirs),
            (Self::Distinct(ours), Self::Distinct(theirs)) => ours.extend(theirs),
            // Tallies are merged only if they have the same columns.
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tenths_add_up_exactly_and_large_numbers_stay_whole() {
        assert_eq!(float(fixed(0.1).unwrap() + fixed(0.2).unwrap()), 0.3);
        assert_eq!(float(fixed(-1_709_942_400_123.0).unwrap()), -1_709_942_400_123.0);
    }

    #[test]
    fn the_median_is_the_lower_middle_value() {
        let counts = BTreeMap::from([(1, 1), (2, 1), (3, 1), (9, 1)]);
        assert_eq!([0.0, 50.0, 51.0, 100.0].map(|percent| percentile(&counts, percent).unwrap()), [1, 2, 3, 9]);
    }

    #[test]
    fn a_sum_of_nothing_is_unknown_and_one_that_does_not_fit_is_marked() {
        let sum_of = |numbers: &[f64]| {
            let mut sum = Accumulator::new(Function::Sum);
            numbers.iter().for_each(|&number| sum.add_number(number));
            sum
        };
        assert_eq!([&[f64::NAN][..], &[0.0]].map(|numbers| sum_of(numbers).result(Function::Sum)), [None, Some(0.0)]);
        assert!(matches!(sum_of(&[1e29, 1e29]), Accumulator::Overflowed));
        assert!(matches!(sum_of(&[1e300]), Accumulator::Overflowed));
    }
}
