//! The order of an event's entrants.

use super::direct;
use super::score::Scores;
use super::tiebreak::{Measure, Tiebreak};
use crate::query::classify::fold;

#[derive(Clone)]
pub(crate) struct Ranked {
    pub entrant: usize,
    /// The rank. Those who stay level share the best.
    pub rank: usize,
    /// The places within tied groups that tie-breaks such as the direct encounter have parted.
    pub places: Vec<(Tiebreak, usize)>,
}

/// Ranks the entrants by points, and then by each tie-break. An empty value ranks last.
pub(crate) fn rank(scores: &Scores, tiebreaks: &[Tiebreak]) -> Vec<Ranked> {
    let event = scores.event;
    let points = scores.primary();
    let mut groups = part((0..points.len()).collect(), &points);
    let mut own_places = vec![Vec::new(); points.len()];
    for &tiebreak in tiebreaks {
        let (values, mut parted) = (scores.values(tiebreak), Vec::new());
        for group in groups {
            if !tiebreak.is_place() {
                parted.extend(part(group, &values));
                continue;
            }
            let parts = match tiebreak.measure {
                Measure::Boards(rule) => rule.order(event, &group, |_| true),
                _ => direct::order(event, group, tiebreak),
            };
            for (entrant, place) in places(&parts).filter(|_| parts.len() > 1) {
                own_places[entrant].push((tiebreak, place));
            }
            parted.extend(parts);
        }
        groups = parted;
    }
    for group in &mut groups {
        group.sort_by_cached_key(|&entrant| fold(&event.entrants[entrant].name).to_ascii_lowercase());
    }
    places(&groups).map(|(entrant, rank)| Ranked { entrant, rank, places: own_places[entrant].clone() }).collect()
}

/// Each entrant with the place that its group shares.
fn places(groups: &[Vec<usize>]) -> impl Iterator<Item = (usize, usize)> {
    let mut next = 1;
    groups.iter().flat_map(move |group| {
        let place = next;
        next += group.len();
        group.iter().map(move |&entrant| (entrant, place))
    })
}

fn part(mut group: Vec<usize>, values: &[Option<f64>]) -> Vec<Vec<usize>> {
    let value = |entrant: &usize| values[*entrant].unwrap_or(f64::NEG_INFINITY);
    group.sort_by(|a, b| value(b).total_cmp(&value(a)));
    group.chunk_by(|a, b| value(a) == value(b)).map(<[usize]>::to_vec).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::tournament::event::tests::event;
    use crate::analysis::tournament::{Rules, System};

    #[test]
    fn those_who_stay_level_share_the_best_rank() {
        let event = event(&["2w1 3b1", "1b0 4w1", "4b1 1w0", "3w0 2b0"], System::Swiss);
        let ranks = |name: &str| -> Vec<(usize, usize)> {
            rank(&Scores::new(&event, Rules::Of2026), &[name.parse().unwrap()])
                .iter()
                .map(|it| (it.entrant, it.rank))
                .collect()
        };
        assert_eq!(ranks("BH"), [(0, 1), (1, 2), (2, 2), (3, 4)]);
        assert_eq!(ranks("PS"), [(0, 1), (2, 2), (1, 3), (3, 4)]);
    }
}
