//! How a command ends.

/// The exit status. Of two, the greater counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(super) enum Status {
    Done,
    /// An invalid game or position was met.
    Invalid,
    /// Wrong usage, or an input or output failed.
    Failed,
}

impl Status {
    pub fn invalid_if(invalid: bool) -> Self {
        if invalid { Self::Invalid } else { Self::Done }
    }
}

/// Standard input is a terminal and no file is named.
#[derive(Debug, thiserror::Error)]
#[error("no input")]
pub(super) struct NoInput;
