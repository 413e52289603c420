//! `--skip` and `--limit`.

/// Counts the games that pass every other test.
#[derive(Clone, Copy, PartialEq, Debug, Default)]
pub(crate) struct Window {
    pub skip: u64,
    pub limit: Option<u64>,
}

impl Window {
    /// Whether no game after so many is wanted.
    pub fn is_full(self, games: u64) -> bool {
        self.limit.is_some_and(|limit| games >= limit.saturating_add(self.skip))
    }

    /// Whether the game after so many is wanted.
    pub fn shows(self, games: u64) -> bool {
        games >= self.skip && !self.is_full(games)
    }

    /// How many it leaves of some games.
    pub fn count(self, games: u64) -> u64 {
        games.saturating_sub(self.skip).min(self.limit.unwrap_or(u64::MAX))
    }
}
