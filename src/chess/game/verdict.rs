//! The verdict on a game.

/// What the judge makes of a game.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Verdict {
    /// Every move, variations included, is legal. There may be warnings.
    Valid,
    /// The game has an error.
    Invalid,
    /// The game is of a variant whose rules are not known, such as bughouse.
    Unsupported,
}

impl Verdict {
    pub(crate) const NAMES: [&str; 3] = ["valid", "invalid", "unsupported"];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}
