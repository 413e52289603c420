//! The tree of moves that `filter --format jsonl` writes.

use serde::Deserialize;

use super::score::{Score, Turn};
use crate::pgn::Outcome;

#[derive(Deserialize)]
pub(super) struct Tree {
    start: String,
    result: String,
    moves: Vec<Entry>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entry {
    /// `None` for remarks that follow no move.
    san: Option<String>,
    nags: Vec<u32>,
    comments: Vec<String>,
    variations: Vec<Vec<Entry>>,
}

pub(super) fn write(tree: &Tree, out: &mut String) {
    let mut score = Score::new(Turn::first(&tree.start), out);
    line(&tree.moves, &mut score);
    score.finish(Outcome::from_tag(tree.result.as_bytes()).unwrap_or(Outcome::Unknown));
}

/// The JSON reader's limit on depth bounds the recursion.
fn line(entries: &[Entry], score: &mut Score) {
    let mut before = score.turn;
    for entry in entries {
        if let Some(san) = &entry.san {
            before = score.turn;
            score.play(san);
        }
        entry.nags.iter().for_each(|nag| score.word(&format!("${nag}")));
        entry.comments.iter().for_each(|comment| score.comment(comment));
        for variation in &entry.variations {
            score.variation(before, |score| line(variation, score));
        }
    }
}
