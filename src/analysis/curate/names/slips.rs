//! Typing slips. Two words with one slip between them are equal once each has lost at most one letter.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use super::forms::{is_slip, may_slip};
use super::groups::Groups;
use super::keys::{CROWD, hash, sharing};

/// A spelling with so many games is no slip, unless the other has many times as many.
const ESTABLISHED: u64 = 5;
const MANY_TIMES: u64 = 10;
/// A word in the names of so many people is no slip.
const COMMON: usize = 3;

struct Names<'a> {
    /// The words of each spelling.
    words: &'a [Vec<String>],
    groups: &'a Groups<'a>,
    /// How many people have a word in their names.
    bearers: HashMap<&'a str, usize>,
}

/// Each group that is a slip of exactly one other, and that one. What is a slip itself is no model for another.
pub(super) fn find(words: &[Vec<String>], groups: &Groups) -> Vec<[u32; 2]> {
    let (names, mut pairs) = (Names { words, groups, bearers: bearers(words, groups) }, Vec::new());
    for run in sharing(keys(words)).iter().filter(|run| run.len() <= CROWD) {
        let all = run.iter().flat_map(|&slip| run.iter().map(move |&right| [slip, right]));
        pairs.extend(all.filter(|&pair| names.is_slip_of(pair)).map(|pair| pair.map(|spelling| groups.head(spelling))));
    }
    pairs.sort_unstable();
    pairs.dedup();
    let suspects: HashSet<u32> = pairs.iter().map(|&[slip, _]| slip).collect();
    pairs.retain(|[_, right]| !suspects.contains(right));
    pairs.chunk_by(|a, b| a[0] == b[0]).filter(|run| run.len() == 1).map(|run| run[0]).collect()
}

fn keys(names: &[Vec<String>]) -> Vec<(u64, u32)> {
    let mut keys = Vec::new();
    for (spelling, words) in (0..).zip(names) {
        for (index, word) in words.iter().enumerate().filter(|(_, word)| may_slip(word)) {
            let others = hash((&words[..index], &words[index + 1..]));
            let shortened = (0..=word.len()).map(|lost| [&word[..lost], word.get(lost + 1..).unwrap_or("")].concat());
            keys.extend(shortened.map(|word| (hash((others, word)), spelling)));
        }
    }
    keys
}

fn bearers<'a>(names: &'a [Vec<String>], groups: &Groups) -> HashMap<&'a str, usize> {
    let borne =
        (0..).zip(names).flat_map(|(spelling, words)| words.iter().map(move |word| (word, groups.head(spelling))));
    let mut bearers = HashMap::default();
    for (word, _) in borne.collect::<HashSet<_>>() {
        *bearers.entry(word.as_str()).or_default() += 1;
    }
    bearers
}

impl Names<'_> {
    fn is_slip_of(&self, pair: [u32; 2]) -> bool {
        let [ours, theirs] = pair.map(|spelling| &self.words[spelling as usize]);
        let Some((wrong, right)) = ours.iter().zip(theirs).find(|(ours, theirs)| ours != theirs) else { return false };
        let [slip, model] = pair.map(|spelling| self.groups.head(spelling));
        let [games, more] = [slip, model].map(|head| self.groups.of(head).games);
        let [bearers, others] = [wrong, right].map(|word| self.bearers[word.as_str()]);
        // A lone word has no other to vouch for it.
        let is_rarer = if ours.len() == 1 {
            games < more
        } else {
            (games, bearers, Reverse(slip)) < (more, others, Reverse(model))
        };
        let is_rare = bearers < COMMON && (games < ESTABLISHED || games * MANY_TIMES <= more);
        slip != model && is_rarer && is_rare && is_slip(wrong, right)
    }
}
