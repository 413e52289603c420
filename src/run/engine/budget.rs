//! How long an engine searches one position.

use std::fmt;
use std::time::Duration;

use crate::analysis::annotate::Effort;

/// The least time that an engine may be silent before it counts as hung. A busy machine can hold it up for seconds.
const LEAST_PATIENCE: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Budget {
    Nodes(u64),
    Depth(u32),
    Time(Duration),
}

impl Default for Budget {
    fn default() -> Self {
        Self::Nodes(300_000)
    }
}

impl fmt::Display for Budget {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Nodes(nodes) => write!(f, "{nodes} nodes"),
            Self::Depth(depth) => write!(f, "depth {depth}"),
            Self::Time(time) => write!(f, "{} s", time.as_secs_f64()),
        }
    }
}

impl Budget {
    /// The budget of one search. Four plies less take about an eighth of the nodes.
    pub(super) fn for_effort(self, effort: Effort) -> Self {
        match (self, effort) {
            (_, Effort::Full) => self,
            (Self::Nodes(nodes), Effort::Quick) => Self::Nodes(nodes.div_ceil(8)),
            (Self::Depth(depth), Effort::Quick) => Self::Depth(depth.saturating_sub(4).max(depth.min(4))),
            (Self::Time(time), Effort::Quick) => Self::Time(time / 8),
        }
    }

    /// The budget with which each of two lines is searched as far as one would be.
    pub(super) fn for_two_lines(self) -> Self {
        match self {
            Self::Nodes(nodes) => Self::Nodes(nodes.saturating_mul(2)),
            Self::Depth(depth) => Self::Depth(depth),
            Self::Time(time) => Self::Time(2 * time),
        }
    }

    pub(super) fn command(self) -> String {
        match self {
            Self::Nodes(nodes) => format!("go nodes {nodes}"),
            Self::Depth(depth) => format!("go depth {depth}"),
            Self::Time(time) => format!("go movetime {}", time.as_millis().max(1)),
        }
    }

    /// After this long, a search is told to stop. It is far more than a slow engine on a slow machine needs.
    pub(super) fn patience(self) -> Duration {
        LEAST_PATIENCE.saturating_add(match self {
            Self::Nodes(nodes) => Duration::from_millis(nodes / 5),
            Self::Depth(depth) => Duration::from_secs(1 << depth.min(40).saturating_sub(6)),
            Self::Time(time) => time.saturating_mul(2),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quick_search_is_never_empty() {
        let budgets = [
            Budget::Nodes(40_000),
            Budget::Nodes(1),
            Budget::Depth(18),
            Budget::Depth(2),
            Budget::Time(Duration::from_millis(2)),
        ];
        assert_eq!(
            budgets.map(|budget| budget.for_effort(Effort::Quick).command()),
            ["go nodes 5000", "go nodes 1", "go depth 14", "go depth 2", "go movetime 1"]
        );
    }
}
