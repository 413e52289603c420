//! FIDE's tables of ratings and scores, and the change of a rating.

use super::event::{About, Event};
use crate::chess::pgn::Date;
use crate::query::classify::control;
use crate::query::classify::elo::RatedGames;

/// The greatest difference in rating at which the stronger player expects 50%, 51% and so on.
const EXPECTED: [u32; 50] = [
    3, 10, 17, 25, 32, 39, 46, 53, 61, 68, 76, 83, 91, 98, 106, 113, 121, 129, 137, 145, 153, 162, 170, 179, 188, 197,
    206, 215, 225, 235, 245, 256, 267, 278, 290, 302, 315, 328, 344, 357, 374, 391, 411, 432, 456, 484, 517, 559, 619,
    735,
];
const CAP: i64 = 400;
/// From this rating on, a standard game's difference is not capped, in events since that month.
const UNCAPPED: i64 = 2650;
const UNCAPPED_SINCE: Date = Date { year: 2025, month: 10, day: 0 };
/// The most that K times the number of games may be.
const MOST_WEIGHT: u32 = 700;
/// A fast game is not rated at this difference, if either player is above that rating.
const MISMATCH: i64 = 600;
const ELITE: i64 = 2600;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum RatingList {
    Standard,
    /// The rules are those of blitz too
    Rapid,
}

/// A game's opponent's rating, and the points in it.
pub(super) type Rated = (i64, f64);

/// The expected score in per cent, for a player who is rated so much higher.
fn expected(lead: i64) -> i64 {
    50 + lead.signum() * EXPECTED.partition_point(|&most| i64::from(most) < lead.abs()) as i64
}

/// Halves go up.
pub(super) fn rounded_mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| f64::floor(sum / count + 0.5))
}

pub(super) fn performance(games: &[Rated]) -> Option<f64> {
    let sums = RatedGames {
        games: games.len() as u64,
        half_points: games.iter().map(|&(_, points)| (2.0 * points) as u64).sum(),
        opponents: games.iter().map(|&(rating, _)| rating as u64).sum(),
    };
    sums.performance().map(|rating| rating as f64)
}

/// The lowest rating from which the points were to be expected.
pub(super) fn perfect_performance(games: &[Rated]) -> Option<f64> {
    let (ratings, points) =
        (|| games.iter().map(|&(rating, _)| rating), games.iter().map(|(_, points)| 100.0 * points).sum::<f64>());
    let (mut low, mut high) = (ratings().min()? - 800, ratings().max()? + 800);
    while low < high {
        let middle = (low + high).div_euclid(2);
        if ratings().map(|rating| expected(middle - rating)).sum::<i64>() as f64 >= points {
            high = middle
        } else {
            low = middle + 1
        }
    }
    Some(low as f64)
}

impl RatingList {
    /// The list that rates an event, by the time control, or else by the name.
    pub fn of(event: &Event) -> Self {
        let name = event.about.name.to_lowercase();
        let is_fast = control::is_rapid_or_blitz(&event.about.time_control)
            .unwrap_or(["rapid", "blitz"].iter().any(|word| name.contains(word)));
        if is_fast { Self::Rapid } else { Self::Standard }
    }

    /// `None` if no game is rated. The usual K is that of an adult who is no newcomer.
    pub(super) fn change(self, event: &About, rating: i64, k: Option<u32>, games: &[Rated]) -> Option<f64> {
        let counts = |&&(other, _): &&Rated| {
            self == Self::Standard || (rating - other).abs() < MISMATCH || rating.max(other) <= ELITE
        };
        let is_uncapped = self == Self::Standard && rating >= UNCAPPED && !event.began_before(UNCAPPED_SINCE);
        let cap = if is_uncapped { i64::MAX } else { CAP };
        let gain = |&(other, points): &Rated| 100.0 * points - expected((rating - other).clamp(-cap, cap)) as f64;
        let gains: Vec<f64> = games.iter().filter(counts).map(gain).collect();
        let k = k.unwrap_or(if rating >= 2400 { 10 } else { 20 }).min(MOST_WEIGHT.checked_div(gains.len() as u32)?);
        Some((f64::from(k) * gains.iter().sum::<f64>() / 100.0).round() + 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::RatingList::{Rapid, Standard};
    use super::{About, Date};

    #[test]
    fn a_change_is_k_times_the_surplus_with_the_difference_capped() {
        let undated = About::default();
        assert_eq!(Standard.change(&undated, 1500, Some(40), &[(1600, 1.0)]), Some(26.0));
        assert_eq!(Standard.change(&undated, 1500, Some(40), &[(2900, 0.0)]), Some(-3.0));
        assert_eq!(
            [2649, 2650].map(|rating| Standard.change(&undated, rating, None, &[(1800, 1.0)])),
            [Some(1.0), Some(0.0)]
        );
        assert_eq!([2600, 2601].map(|rating| Rapid.change(&undated, rating, None, &[(1900, 1.0)])), [Some(1.0), None]);
        // Twice −0.25, rounded once and away from zero.
        assert_eq!(Standard.change(&undated, 2000, Some(25), &[(1995, 0.5); 2]), Some(-1.0));
    }

    #[test]
    fn the_cap_held_for_all_until_october_2025_and_many_games_lower_k() {
        let in_month = |month| About { start: Some(Date { year: 2025, month, day: 1 }), ..About::default() };
        let change = |month| Standard.change(&in_month(month), 2700, None, &[(1900, 1.0)]);
        assert_eq!([change(9), change(10)], [Some(1.0), Some(0.0)]);
        assert_eq!(Standard.change(&in_month(1), 2000, None, &[(2000, 1.0); 40]), Some(17.0 * 20.0));
    }
}
