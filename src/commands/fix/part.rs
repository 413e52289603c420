//! What `fix` makes of some games.

use crate::commands::copy::Table;
use crate::commands::diff::Change;
use crate::run::pipeline::Problem;
use crate::support::text::counted;

#[derive(Clone, Copy, Default)]
pub(crate) struct Counts {
    pub games: u64,
    pub repaired: u64,
    /// Invalid games that stay so, and those of them for which there is a guess.
    pub left: u64,
    pub guessable: u64,
    /// Pairs of copies that are made one legal game, but differ where nothing tells which is right.
    pub doubtful: u64,
    /// Variants and rows of positions.
    pub copied: u64,
    pub positions: u64,
    /// Games from the rows of tables.
    pub converted: u64,
}

#[derive(Default)]
pub(crate) struct Part {
    pub text: String,
    pub changes: Vec<Change>,
    pub rejects: String,
    pub log: String,
    /// The table whose rows these are.
    pub table: Option<Table>,
    /// Lines for standard error.
    pub notes: String,
    pub counts: Counts,
    pub losses: Vec<Problem>,
}

impl Counts {
    pub fn add(&mut self, other: Self) {
        self.games += other.games;
        self.repaired += other.repaired;
        self.left += other.left;
        self.guessable += other.guessable;
        self.doubtful += other.doubtful;
        self.copied += other.copied;
        self.positions += other.positions;
        self.converted += other.converted;
    }

    pub fn text(self) -> String {
        let mut text =
            format!("{}: {} repaired, {} left invalid", counted(self.games, "game"), self.repaired, self.left);
        text.extend((self.guessable > 0).then(|| format!(" (--guess would repair {})", self.guessable)));
        text.extend((self.doubtful > 0).then(|| format!(", {} in doubt", self.doubtful)));
        text.extend((self.copied > 0).then(|| format!(", {} copied as variants or positions", self.copied)));
        text
    }
}
