//! How often each name or number occurs.

use std::collections::BTreeMap;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::merge::Merge;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Counts {
    #[serde(serialize_with = "sorted")]
    by_name: HashMap<String, u64>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Histogram(#[serde(serialize_with = "sorted")] HashMap<u32, u64>);

fn sorted<'a, K: Ord + Serialize + 'a, S: serde::Serializer>(
    counts: impl IntoIterator<Item = (&'a K, &'a u64)>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(BTreeMap::from_iter(counts))
}

impl Counts {
    pub fn add(&mut self, name: &str, count: u64) {
        match self.by_name.get_mut(name) {
            Some(known) => *known += count,
            None => drop(self.by_name.insert(name.into(), count)),
        }
    }

    pub fn get(&self, name: &str) -> u64 {
        self.by_name.get(name).copied().unwrap_or(0)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, u64)> {
        self.by_name.iter().map(|(name, &count)| (name.as_str(), count))
    }

    pub fn total(&self) -> u64 {
        self.by_name.values().sum()
    }

    /// The commonest first, and equals by name.
    pub fn ranked(&self) -> Vec<(&str, u64)> {
        let mut ranked: Vec<(&str, u64)> = self.iter().collect();
        ranked.sort_unstable_by_key(|&(name, count)| (std::cmp::Reverse(count), name));
        ranked
    }
}

/// Names with a count of zero are left out.
impl<'a> FromIterator<(&'a str, u64)> for Counts {
    fn from_iter<I: IntoIterator<Item = (&'a str, u64)>>(all: I) -> Self {
        let mut counts = Self::default();
        for (name, count) in all.into_iter().filter(|&(_, count)| count > 0) {
            counts.add(name, count);
        }
        counts
    }
}

impl Merge for Counts {
    fn absorb(&mut self, other: Self) {
        for (name, count) in other.by_name {
            self.by_name.entry(name).or_default().absorb(count);
        }
    }
}

impl Histogram {
    pub(super) fn add(&mut self, number: u32) {
        *self.0.entry(number).or_default() += 1;
    }

    pub fn sorted(&self) -> BTreeMap<u32, u64> {
        self.0.iter().map(|(&number, &count)| (number, count)).collect()
    }
}

impl Merge for Histogram {
    fn absorb(&mut self, other: Self) {
        for (number, count) in other.0 {
            self.0.entry(number).or_default().absorb(count);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn merged_counts_are_saved_in_the_order_of_their_names() {
        let mut counts = Counts::default();
        counts.add("rapid", 1);
        counts.add("blitz", 4);
        let mut others = Counts::default();
        others.add("blitz", 10);
        counts.absorb(others);
        assert_eq!(serde_json::to_string(&counts).unwrap(), r#"{"blitz":14,"rapid":1}"#);
    }
}
