//! The direct encounter: a tied group ordered by the games among its members.

use foldhash::HashMap;

use super::event::{Basis, EntrantRound, Event, exact};
use super::tiebreak::{Measure, Tiebreak};

/// The group in parts that are still tied, the best first.
pub(super) fn order(event: &Event, group: Vec<usize>, tiebreak: Tiebreak) -> Vec<Vec<usize>> {
    let (mut settled, mut open) = (Vec::new(), vec![group]);
    while let Some(group) = open.pop() {
        match first_split(event, &group, tiebreak) {
            Some(parts) => open.extend(parts.into_iter().rev()),
            None => settled.push(group),
        }
    }
    settled
}

/// The extended form for teams goes on to the other kind of points, and for two teams to the boards of their matches.
fn first_split(event: &Event, group: &[usize], tiebreak: Tiebreak) -> Option<Vec<Vec<usize>>> {
    let is_split = |parts: &Vec<Vec<usize>>| parts.len() > 1;
    let by = |basis| Some(split(event, group, Tiebreak { basis: Some(basis), ..tiebreak })).filter(is_split);
    let first = tiebreak.basis.unwrap_or(event.primary);
    let Measure::ExtendedDirectEncounter(rules) = tiebreak.measure else { return by(first) };
    let second = if first == Basis::MatchPoints { Basis::GamePoints } else { Basis::MatchPoints };
    let is_mutual =
        |entry: &EntrantRound| event.met(entry, tiebreak.forfeits).is_some_and(|other| group.contains(&other));
    let mut by_boards = rules.iter().filter(|_| group.len() == 2).map(|rule| rule.order(event, group, is_mutual));
    by(first).or_else(|| by(second)).or_else(|| by_boards.find(is_split))
}

/// A member's points within the group, and the most that the missing games could make of them.
struct Standing {
    member: usize,
    points: f64,
    reach: f64,
}

fn split(event: &Event, group: &[usize], tiebreak: Tiebreak) -> Vec<Vec<usize>> {
    let mut sorted = group.to_vec();
    sorted.sort_unstable();
    let mut standings: Vec<Standing> = group.iter().map(|&member| standing(event, member, &sorted, tiebreak)).collect();
    standings.sort_by(|a, b| b.points.total_cmp(&a.points));
    let members = |part: &[Standing]| part.iter().map(|standing| standing.member).collect();
    if standings.iter().all(|standing| standing.reach == standing.points) {
        return standings.chunk_by(|a, b| a.points == b.points).map(members).collect();
    }
    let is_clear = |&place: &usize| standings[place + 1..].iter().all(|other| other.reach < standings[place].points);
    let (leaders, rest) = standings.split_at((0..standings.len() - 1).take_while(is_clear).count());
    leaders.chunks(1).chain([rest]).map(members).collect()
}

/// A member's standing within a group. Of several games between two, the mean counts. `group` is sorted.
fn standing(event: &Event, member: usize, group: &[usize], tiebreak: Tiebreak) -> Standing {
    let is_of_games = tiebreak.basis == Some(Basis::GamePoints);
    let mut games: HashMap<usize, Vec<f64>> = HashMap::default();
    for entry in &event.entries[member] {
        if let Some(opponent) =
            event.met(entry, tiebreak.forfeits).filter(|opponent| group.binary_search(opponent).is_ok())
        {
            games.entry(opponent).or_default().push(if is_of_games { entry.game_points } else { entry.points });
        }
    }
    let points: f64 = games.values().map(|points| points.iter().sum::<f64>() / points.len() as f64).sum();
    let missing = (group.len() - 1 - games.len()) as f64;
    let win = if is_of_games { event.game_scoring.win() } else { event.scoring.win() };
    Standing { member, points: exact(points), reach: exact(points + missing * win) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::tournament::event::System;
    use crate::analysis::tournament::event::tests::event;

    #[test]
    fn it_is_applied_again_to_those_who_stay_tied() {
        let event = event(&["2w0 3b1 4w1", "1b1 4b0 3w1", "4w1 1w0 2b0", "3b0 2w1 1b0"], System::RoundRobin);
        assert_eq!(order(&event, vec![0, 1, 2, 3], "DE".parse().unwrap()), [[1], [0], [2], [3]]);
    }

    #[test]
    fn where_some_have_not_met_only_a_leader_out_of_reach_is_placed() {
        let swiss = |rows: [&str; 3]| order(&event(&rows, System::Swiss), vec![0, 1, 2], "DE".parse().unwrap());
        assert_eq!(swiss(["2w1 3b1", "1b0 0-Z", "0-Z 1w0"]), [vec![0], vec![1, 2]]);
        assert_eq!(swiss(["2w1 3b=", "1b0 0-Z", "0-Z 1w="]).len(), 1);
        assert_eq!(swiss(["2w1 3b+", "1b0 0-Z", "0-Z 1w-"]).len(), 1);
    }

    #[test]
    fn teams_that_drew_are_parted_by_their_boards_and_a_forfeit_counts_on_request() {
        let parts = |event: &Event, name: &str| order(event, vec![0, 1], name.parse().unwrap());
        let mut drawn = event(&["2w=", "1b="], System::Swiss);
        drawn.boards.extend([([0, 0], vec![0.0, 1.0]), ([1, 0], vec![1.0, 0.0])]);
        assert_eq!([parts(&drawn, "EDE"), parts(&drawn, "EDET")], [vec![vec![0, 1]], vec![vec![1], vec![0]]]);
        let forfeited = event(&["2w-", "1b+"], System::Swiss);
        assert_eq!([parts(&forfeited, "DE").len(), parts(&forfeited, "DE/P").len()], [1, 2]);
    }
}
