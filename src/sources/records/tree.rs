//! The tree of moves that `filter --format jsonl` writes.

use serde::Deserialize;

use crate::chess::game::{GameBuilder, MovesBuilder};
use crate::chess::pgn::{Outcome, Syntax};

#[derive(Deserialize)]
pub(super) struct Tree {
    start: String,
    result: String,
    moves: Vec<TreeNode>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct TreeNode {
    /// `None` for annotations that follow no move.
    san: Option<String>,
    nags: Vec<u32>,
    comments: Vec<String>,
    variations: Vec<Vec<TreeNode>>,
}

/// Adds the moves to a game that has its tags.
pub(super) fn build(tree: &Tree, game: GameBuilder) -> Option<Syntax> {
    let mut game = game.moves_from(&tree.start);
    add_line(&tree.moves, &mut game);
    game.finish(Outcome::from_tag(tree.result.as_bytes()).unwrap_or(Outcome::Unknown))
}

/// The JSON reader's limit on depth bounds the recursion.
fn add_line(entries: &[TreeNode], game: &mut MovesBuilder) {
    for entry in entries {
        if let Some(san) = &entry.san {
            game.play(san);
        }
        entry.nags.iter().for_each(|&nag| game.nag(nag));
        entry.comments.iter().for_each(|comment| game.comment(comment));
        for variation in &entry.variations {
            game.open();
            add_line(variation, game);
            game.close();
        }
    }
}
