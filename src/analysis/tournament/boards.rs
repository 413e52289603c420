//! The tie-breaks of teams that go by their boards.

use super::event::{EntrantRound, Event, exact};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum BoardRule {
    /// The least sum of each board's number times its points.
    Count,
    /// The most points on the first board, then on the second, and so on.
    TopResults,
    /// The most points without the last board, then without the last two, and so on.
    BottomElimination,
}

/// The points on each board in some of a team's rounds. Those of a bye or a forfeited match are spread evenly.
fn by_board(event: &Event, team: usize, counts: impl Fn(&EntrantRound) -> bool, boards: usize) -> Vec<f64> {
    let mut sums = vec![0.0; boards];
    for (round, entry) in event.entries[team].iter().enumerate().filter(|(_, entry)| counts(entry)) {
        let known = event.boards.get(&[team, round]);
        for (board, sum) in sums.iter_mut().enumerate() {
            *sum += known.map_or(entry.game_points / boards as f64, |known| known.get(board).copied().unwrap_or(0.0));
        }
    }
    sums
}

impl BoardRule {
    /// The group in parts that are still tied, the best first. Only the rounds that `counts` passes are looked at.
    pub fn order(self, event: &Event, group: &[usize], counts: impl Fn(&EntrantRound) -> bool) -> Vec<Vec<usize>> {
        let boards = event.boards.values().map(Vec::len).max().unwrap_or(1);
        let points: Vec<Vec<f64>> = group.iter().map(|&team| by_board(event, team, &counts, boards)).collect();
        let total = |points: &[f64]| exact(points.iter().sum());
        // Fewer points would give the lower count.
        if self == Self::Count && points.iter().any(|own| total(own) != total(&points[0])) {
            return vec![group.into()];
        }
        let key = |points: &Vec<f64>| -> Vec<f64> {
            match self {
                Self::Count => {
                    vec![exact(points.iter().zip(1..).map(|(points, board)| -points * f64::from(board)).sum())]
                }
                Self::TopResults => points.iter().copied().map(exact).collect(),
                Self::BottomElimination => (1..boards).rev().map(|kept| total(&points[..kept])).collect(),
            }
        };
        let mut keyed: Vec<(Vec<f64>, usize)> = points.iter().map(key).zip(group.iter().copied()).collect();
        keyed.sort_by(|a, b| b.0.partial_cmp(&a.0).unwrap_or(std::cmp::Ordering::Equal));
        keyed.chunk_by(|a, b| a.0 == b.0).map(|part| part.iter().map(|&(_, team)| team).collect()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::BoardRule::*;
    use crate::analysis::tournament::System;
    use crate::analysis::tournament::event::tests::event;

    #[test]
    fn each_rule_weighs_the_boards_in_its_own_way() {
        let mut event = event(&["2w=", "1b="], System::RoundRobin);
        event.boards.extend([([0, 0], vec![1.0, 0.0, 0.0, 1.0]), ([1, 0], vec![0.0, 1.0, 1.0, 0.0])]);
        let orders = [Count, TopResults, BottomElimination].map(|rule| rule.order(&event, &[0, 1], |_| true));
        assert_eq!(orders, [vec![vec![0, 1]], vec![vec![0], vec![1]], vec![vec![1], vec![0]]]);
    }
}
