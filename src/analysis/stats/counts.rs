//! How often each name or number occurs.

use std::collections::BTreeMap;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::merge::Merge;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Counts {
    #[serde(serialize_with = "sorted")]
    by_name: IndexMap<String, u64, RandomState>,
    /// The places of names by some key that is hashed and compared sooner than they are.
    #[serde(skip)]
    places: HashMap<(usize, usize), usize>,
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
        let place = self.place_of(name);
        self.by_name[place] += count;
    }

    /// Adds one of a name that its address tells.
    pub(super) fn add_word(&mut self, word: &'static str) {
        self.add_by((word.as_ptr().addr(), word.len()), || word.into());
    }

    /// Adds one of a name that is the same whenever the key is.
    #[inline(always)]
    pub(super) fn add_by(&mut self, key: (usize, usize), name: impl FnOnce() -> String) {
        let place = self.places.get(&key).copied().unwrap_or_else(|| {
            let place = self.place_of(&name());
            self.places.insert(key, place);
            place
        });
        self.by_name[place] += 1;
    }

    fn place_of(&mut self, name: &str) -> usize {
        self.by_name.get_index_of(name).unwrap_or_else(|| self.by_name.insert_full(name.into(), 0).0)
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
    fn a_name_has_one_count_however_it_is_added() {
        let (mut counts, mut others, words) = (Counts::default(), Counts::default(), "blitz blitz");
        for word in [&words[..5], &words[6..], words, &words[..5]] {
            counts.add_word(word);
        }
        others.add("bullet", 2);
        others.add("blitz", 10);
        counts.absorb(others);
        counts.add_word(&words[6..]);
        assert_eq!(serde_json::to_string(&counts).unwrap(), r#"{"blitz":14,"blitz blitz":1,"bullet":2}"#);
    }
}
