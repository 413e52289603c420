//! A rating list: a number for those whose results give one, and for each of the others the reason why not.

use std::cmp::Reverse;
use std::f64::consts::LN_10;

use super::fit::Fit;
use super::groups::groups;
use super::pool::{Pairing, Pool};
use crate::query::classify::elo::Z_95;

/// Elo points for each unit of the fit.
const ELO: f64 = 400.0 / LN_10;

/// The player who has this rating, or else the mean.
#[derive(Clone, Copy, Default)]
pub(crate) struct Anchor {
    pub player: Option<usize>,
    pub rating: f64,
}

#[derive(Clone, Default)]
pub(crate) struct Rated {
    pub games: f64,
    pub points: f64,
    pub rating: Option<f64>,
    /// Half of the interval of 95%.
    pub error: Option<f64>,
    /// Why there is no rating.
    pub note: Option<&'static str>,
}

#[derive(Default)]
pub(crate) struct RatingList {
    pub players: Vec<Rated>,
    /// White's, and its error.
    pub advantage: Option<[f64; 2]>,
    pub has_exact_errors: bool,
}

/// Rates the anchor's group, or else the largest if one is.
pub(crate) fn rate(players: usize, pool: Pool, anchor: Anchor, seeks_advantage: bool) -> RatingList {
    let mut pairings = pool.into_pairings();
    let groups = groups(players, &pairings);
    let main = main_group(&groups, anchor.player);
    let mut list =
        RatingList { players: unrated(&groups, main, &pairings), has_exact_errors: true, ..RatingList::default() };
    let members: Vec<usize> = (0..players).filter(|&player| Some(groups[player]) == main).collect();
    let mut places = vec![None; players];
    for (&member, place) in members.iter().zip(0..) {
        places[member] = Some(place);
    }
    pairings.retain_mut(|pairing| {
        let [Some(white), Some(black)] = pairing.players.map(|player| places[player as usize]) else { return false };
        pairing.players = [white, black];
        true
    });
    let fit = |seeks_advantage| main.and_then(|_| Fit::new(members.len(), &pairings, seeks_advantage));
    let with_advantage = seeks_advantage.then(|| fit(true)).flatten();
    list.advantage = with_advantage
        .as_ref()
        .and_then(|fit| Some([ELO * fit.strengths[members.len()], error(fit.advantage_variance()?)]));
    let Some(fit) = with_advantage.or_else(|| fit(false)) else { return list };
    let fixed = anchor.player.and_then(|player| places[player]).map(|place| place as usize);
    let mean = fit.strengths[..members.len()].iter().sum::<f64>() / members.len() as f64;
    let zero = fixed.map_or(mean, |place| fit.strengths[place]);
    for ((&member, strength), variance) in members.iter().zip(&fit.strengths).zip(fit.variances(fixed)) {
        let player = &mut list.players[member];
        player.rating = Some(anchor.rating + ELO * (strength - zero));
        player.error = variance.map(error);
        player.note = None;
    }
    RatingList { has_exact_errors: fit.is_exact(), ..list }
}

fn error(variance: f64) -> f64 {
    Z_95 * ELO * variance.max(0.0).sqrt()
}

fn main_group(groups: &[u32], anchor: Option<usize>) -> Option<u32> {
    let mut sizes = vec![0; groups.len()];
    for &group in groups {
        sizes[group as usize] += 1;
    }
    let mut largest: Vec<u32> = (0..groups.len() as u32).collect();
    largest.sort_by_key(|&group| Reverse(sizes[group as usize]));
    let is_alone = |first: &u32| largest.get(1).is_none_or(|&second| sizes[second as usize] < sizes[*first as usize]);
    anchor
        .map(|player| groups[player])
        .or(largest.first().copied().filter(is_alone))
        .filter(|&group| sizes[group as usize] > 1)
}

fn unrated(groups: &[u32], main: Option<u32>, pairings: &[Pairing]) -> Vec<Rated> {
    let (mut players, mut against_main) = (vec![Rated::default(); groups.len()], vec![None; groups.len()]);
    for &Pairing { players: [white, black], games, points, .. } in pairings {
        for (player, other, points) in
            [(white as usize, black as usize, points), (black as usize, white as usize, games - points)]
        {
            players[player].games += games;
            players[player].points += points;
            if Some(groups[other]) == main {
                against_main[groups[player] as usize] = Some(points > 0.0);
            }
        }
    }
    for (player, &group) in players.iter_mut().zip(groups) {
        player.note = Some(match against_main[group as usize] {
            _ if player.games == 0.0 => "played no game",
            _ if player.points == player.games => "won every game",
            _ if player.points == 0.0 => "lost every game",
            _ if main.is_none() => "in a group that cannot be compared with the others",
            Some(true) => "in a group that won all its games against the rated",
            Some(false) => "in a group that lost all its games against the rated",
            None => "in a group that never met the rated",
        });
    }
    players
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::rating::Contest;

    /// Each pairing has White's half-points in each game.
    fn rated(pairings: &[(u32, u32, &[u8])], anchor: Anchor, seeks_advantage: bool) -> RatingList {
        let mut pool = Pool::default();
        for &(white, black, games) in pairings {
            games.iter().for_each(|&half_points| pool.add(Contest { white, black, half_points }));
        }
        rate(pairings.iter().map(|it| it.0.max(it.1) as usize + 1).max().unwrap(), pool, anchor, seeks_advantage)
    }

    fn ratings(list: &RatingList) -> Vec<Option<f64>> {
        list.players.iter().map(|player| player.rating.map(f64::round)).collect()
    }

    #[test]
    fn three_points_of_four_are_191_elo_and_differences_add_along_a_chain() {
        let chain: Vec<(u32, u32, &[u8])> = (0..300).map(|player| (player, player + 1, &[2, 2, 2, 0][..])).collect();
        let list = rated(&chain, Anchor { player: Some(300), rating: 1000.0 }, false);
        assert_eq!([299, 0].map(|player| ratings(&list)[player]), [Some(1191.0), Some(58_255.0)]);
        // Each link has a variance of 1 / (4 × ¾ × ¼).
        assert_eq!([300, 299, 296].map(|player| list.players[player].error.unwrap().round()), [0.0, 393.0, 786.0]);
    }

    #[test]
    fn a_long_ladder_is_rated_and_gets_no_errors_from_neighbours_alone() {
        let ladder: Vec<(u32, u32, &[u8])> =
            (0..30_000).map(|player| (player, player + 1, &[2, 2, 2, 0][..])).collect();
        let list = rated(&ladder, Anchor { player: Some(30_000), rating: 0.0 }, false);
        assert_eq!((ratings(&list)[0], list.players[0].error), (Some((30_000.0 * 400.0 * 3f64.log10()).round()), None));
    }

    #[test]
    fn perfect_scores_and_strangers_get_a_reason_and_no_number() {
        let list = rated(&[(0, 1, &[1]), (1, 2, &[1]), (3, 0, &[2]), (4, 5, &[1])], Anchor::default(), false);
        assert_eq!(ratings(&list), [Some(0.0), Some(0.0), Some(0.0), None, None, None]);
        assert_eq!(
            [3, 4].map(|player| list.players[player].note.unwrap()),
            ["won every game", "in a group that never met the rated"]
        );
        assert_eq!(ratings(&rated(&[(0, 1, &[1]), (2, 3, &[1])], Anchor::default(), false)), [None; 4]);
    }

    #[test]
    fn the_advantage_is_given_only_where_the_games_tell_it() {
        let advantage = |pairings: &[(u32, u32, &[u8])]| {
            rated(pairings, Anchor::default(), true).advantage.map(|[elo, _]| elo.round())
        };
        assert_eq!(advantage(&[(0, 1, &[2, 1]), (1, 0, &[2, 1])]), Some(191.0));
        assert_eq!(advantage(&[(0, 1, &[2, 2]), (1, 0, &[2, 2])]), None);
        assert_eq!(advantage(&[(0, 1, &[2, 1, 0, 2])]), None);
    }
}
