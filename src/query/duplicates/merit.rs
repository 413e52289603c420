//! What makes one copy of a game better than another.

use crate::game::{Game, Node, Verdict};
use crate::pgn::Outcome;

/// Compared in the order of its fields.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
pub(super) struct Merit {
    is_valid: bool,
    has_result: bool,
    plies: u16,
    notes: u16,
    /// The tags that say something, and their letters and digits.
    tags: u16,
    letters: u16,
}

impl Merit {
    pub fn of(game: &Game) -> Self {
        let capped = |count: usize| u16::try_from(count).unwrap_or(u16::MAX);
        let is_note = |node: &&Node| matches!(node, Node::Comment(_) | Node::Nag(_) | Node::Open);
        let letters = || game.header().pairs().map(|(_, value)| value.chars().filter(|c| c.is_alphanumeric()).count());
        Self {
            is_valid: game.verdict == Verdict::Valid,
            has_result: game.result != Outcome::Unknown,
            plies: capped(game.line.len() + game.unplayed().count()),
            notes: capped(game.nodes.iter().filter(is_note).count()),
            tags: capped(letters().filter(|&letters| letters > 0).count()),
            letters: capped(letters().sum()),
        }
    }

    /// Why a copy was kept in place of one that is no better.
    pub fn advantage(self, dropped: Self) -> &'static str {
        match () {
            () if self.is_valid != dropped.is_valid => "valid",
            () if self.has_result != dropped.has_result => "result",
            () if self.plies != dropped.plies => "more moves",
            () if self.notes != dropped.notes => "more notes",
            () if self != dropped => "fuller tags",
            () => "first",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replay::game;

    #[test]
    fn each_virtue_outweighs_all_that_follow_it() {
        let rising = [
            "[Event \"Cup\"] e4 {a} e5 Ke3 1-0",
            "[Event \"Cup\"] e4 {a} e5 Nf3 *",
            "[Event \"Cup\"] e4 {a} 1-0",
            "[Event \"Cup\"] e4 e5 1-0",
            "[Event \"?\"] e4 {a} e5 1-0",
            "[Event \"Cup\"] e4 {a} e5 1-0",
        ]
        .map(|text| Merit::of(&game(text)));
        assert!(rising.is_sorted());
        let reasons: Vec<&str> = rising.windows(2).map(|pair| pair[1].advantage(pair[0])).collect();
        assert_eq!(reasons, ["valid", "result", "more moves", "more notes", "fuller tags"]);
    }
}
