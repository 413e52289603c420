//! The direct encounter: a tied group ordered by the games among its members.

use foldhash::HashMap;

use super::event::Event;

/// The group in parts that are still tied, the best first.
pub(super) fn order(event: &Event, group: Vec<usize>) -> Vec<Vec<usize>> {
    let (mut settled, mut open) = (Vec::new(), vec![group]);
    while let Some(group) = open.pop() {
        match split(event, &group) {
            parts if parts.len() > 1 => open.extend(parts.into_iter().rev()),
            _ => settled.push(group),
        }
    }
    settled
}

/// A member's points within the group, and the most that the missing games could make of them.
struct Standing {
    member: usize,
    points: i64,
    reach: i64,
}

fn split(event: &Event, group: &[usize]) -> Vec<Vec<usize>> {
    let mut sorted = group.to_vec();
    sorted.sort_unstable();
    let mut standings: Vec<Standing> = group.iter().map(|&member| standing(event, member, &sorted)).collect();
    standings.sort_by_key(|standing| -standing.points);
    let members = |part: &[Standing]| part.iter().map(|standing| standing.member).collect();
    if standings.iter().all(|standing| standing.reach == standing.points) {
        return standings.chunk_by(|a, b| a.points == b.points).map(members).collect();
    }
    let is_clear = |&place: &usize| standings[place + 1..].iter().all(|other| other.reach < standings[place].points);
    let (leaders, rest) = standings.split_at((0..standings.len() - 1).take_while(is_clear).count());
    leaders.chunks(1).chain([rest]).map(members).collect()
}

/// Of several games between two, the mean counts. `group` is sorted.
fn standing(event: &Event, member: usize, group: &[usize]) -> Standing {
    let mut games: HashMap<usize, Vec<f64>> = HashMap::default();
    for entry in &event.entries[member] {
        if let Some(opponent) = event.met(entry).filter(|opponent| group.binary_search(opponent).is_ok()) {
            games.entry(opponent).or_default().push(entry.points);
        }
    }
    let points: f64 = games.values().map(|points| points.iter().sum::<f64>() / points.len() as f64).sum();
    let missing = (group.len() - 1 - games.len()) as f64;
    // Sums of thirds that are equal must stay so.
    let exact = |points: f64| (points * 720_720_000.0).round() as i64;
    Standing { member, points: exact(points), reach: exact(points + missing * event.win()) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tournament::event::System;
    use crate::tournament::event::tests::event;

    #[test]
    fn it_is_applied_again_to_those_who_stay_tied() {
        let event = event(&["2w0 3b1 4w1", "1b1 4b0 3w1", "4w1 1w0 2b0", "3b0 2w1 1b0"], System::RoundRobin);
        assert_eq!(order(&event, vec![0, 1, 2, 3]), [[1], [0], [2], [3]]);
    }

    #[test]
    fn where_some_have_not_met_only_a_leader_out_of_reach_is_placed() {
        let swiss = |rows: [&str; 3]| order(&event(&rows, System::Swiss), vec![0, 1, 2]);
        assert_eq!(swiss(["2w1 3b1", "1b0 0-Z", "0-Z 1w0"]), [vec![0], vec![1, 2]]);
        assert_eq!(swiss(["2w1 3b=", "1b0 0-Z", "0-Z 1w="]).len(), 1);
        assert_eq!(swiss(["2w1 3b+", "1b0 0-Z", "0-Z 1w-"]).len(), 1);
    }
}
