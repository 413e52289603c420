//! The value of each tie-break for each entrant.

use super::event::{Basis, EntrantRound, Event, Forfeits, System, exact};
use super::fide::{self, Rated, RatingList, rounded_mean};
use super::opponents::{Opponents, Rules, Term, uncut};
use super::scoring::RoundResult;
use super::tiebreak::{Cut, Measure, Tiebreak};
use crate::chess::rules::Color;

pub(crate) struct Scores<'a> {
    pub event: &'a Event,
    rules: Rules,
    opponents: Opponents<'a>,
}

type Values = Vec<Option<f64>>;

fn plain(weight: f64, value: f64) -> Term {
    Term { weight, value, is_voluntary: false }
}

fn total(values: impl Iterator<Item = f64>) -> Option<f64> {
    Some(values.fold(0.0, |sum, value| sum + value))
}

impl<'a> Scores<'a> {
    pub fn new(event: &'a Event, rules: Rules) -> Self {
        Self { event, rules, opponents: Opponents::new(event, rules) }
    }

    fn each(&self, value: impl Fn(usize, &'a [EntrantRound]) -> Option<f64>) -> Values {
        self.event.entries.iter().enumerate().map(|(entrant, entries)| value(entrant, entries).map(exact)).collect()
    }

    fn count(&self, test: impl Fn(&EntrantRound) -> bool) -> Values {
        self.each(|_, entries| Some(entries.iter().filter(|entry| test(entry)).count() as f64))
    }

    /// The points that rank first.
    pub(super) fn primary(&self) -> Values {
        let is_of_games = self.event.primary == Basis::GamePoints;
        self.each(|entrant, _| {
            Some(if is_of_games { self.event.game_points(entrant) } else { self.event.points(entrant) })
        })
    }

    /// A tie-break that gives places has none, since it depends on who is tied.
    pub fn values(&self, tiebreak: Tiebreak) -> Values {
        let measure = match (tiebreak.measure, tiebreak.basis.unwrap_or(self.event.primary)) {
            (Measure::ExtendedSonnebornBerger(Basis::GamePoints, scored), _) => {
                let swapped = if scored == Basis::GamePoints { Basis::MatchPoints } else { Basis::GamePoints };
                Measure::ExtendedSonnebornBerger(Basis::MatchPoints, swapped)
            }
            (measure, Basis::GamePoints) if measure.has_basis() => measure,
            _ => return self.in_match_points(tiebreak),
        };
        Scores::new(&self.event.with_points_swapped(), self.rules).in_match_points(Tiebreak { measure, ..tiebreak })
    }

    /// A tie-break's values in match points. For players, those are their points.
    fn in_match_points(&self, tiebreak: Tiebreak) -> Values {
        let (event, scores, cut) = (self.event, &self.opponents.scores, tiebreak.cut);
        let is_won = |entry: &EntrantRound| entry.result == RoundResult::Win || entry.points >= event.scoring.win();
        let is_black = |entry: &EntrantRound| entry.is_played && entry.color == Some(Color::Black);
        let of_opponents = |measure, mean: fn(Vec<f64>) -> Option<f64>| {
            let values = self.in_match_points(Tiebreak { measure, ..tiebreak });
            self.each(|_, entries| mean(entries.iter().filter_map(|entry| values[entry.played_against()?]).collect()))
        };
        match tiebreak.measure {
            _ if tiebreak.needs_ratings() && !self.are_all_rated() => self.each(|_, _| None),
            Measure::DirectEncounter | Measure::ExtendedDirectEncounter(_) | Measure::Boards(_) => {
                self.each(|_, _| None)
            }
            Measure::Wins => self.count(is_won),
            Measure::GamesWon => self.count(|entry| entry.is_played && is_won(entry)),
            Measure::BlackGames => self.count(is_black),
            Measure::BlackWins => self.count(|entry| is_black(entry) && is_won(entry)),
            Measure::RoundsElected => self.count(|entry| !entry.is_voluntary()),
            Measure::Progressive => self.each(|_, entries| progressive(entries, cut)),
            Measure::Buchholz => self.each(|entrant, _| Some(self.opponents.sum(entrant, tiebreak, |_| 1.0))),
            Measure::ExtendedSonnebornBerger(_, Basis::GamePoints) => {
                self.each(|entrant, _| Some(self.opponents.sum(entrant, tiebreak, |entry| entry.game_points)))
            }
            Measure::SonnebornBerger | Measure::ExtendedSonnebornBerger(_, Basis::MatchPoints) => {
                self.each(|entrant, _| Some(self.opponents.sum(entrant, tiebreak, |entry| entry.points)))
            }
            Measure::ForeBuchholz => Scores::new(&before_the_last_round(event), self.rules)
                .in_match_points(Tiebreak { measure: Measure::Buchholz, ..tiebreak }),
            Measure::OpponentsBuchholz => of_opponents(Measure::Buchholz, |all| {
                (!all.is_empty()).then(|| all.iter().sum::<f64>() / all.len() as f64)
            }),
            Measure::Koya => self.koya(),
            Measure::OpponentsRating => self.each(|entrant, _| {
                let ratings = self
                    .rated_games(entrant, |_| true)
                    .into_iter()
                    .map(|(rating, _)| plain(rating as f64, rating as f64));
                rounded_mean(uncut(ratings.collect(), cut))
            }),
            Measure::Performance => self.each(|entrant, _| self.performance(entrant)),
            Measure::PerfectPerformance => {
                self.each(|entrant, _| fide::perfect_performance(&self.rated_games(entrant, |_| true)))
            }
            Measure::OpponentsPerformance => of_opponents(Measure::Performance, rounded_mean),
            Measure::OpponentsPerfectPerformance => of_opponents(Measure::PerfectPerformance, rounded_mean),
            Measure::Rating => self.each(|entrant, _| event.entrants[entrant].rating.map(f64::from)),
            Measure::GamePoints => self.each(|entrant, _| Some(event.game_points(entrant))),
            Measure::MatchPoints => self.each(|entrant, _| Some(event.points(entrant))),
            Measure::OlympiadSonnebornBerger => self.each(|_, entries| {
                let terms = entries.iter().filter_map(|entry| {
                    Some(plain(scores[entry.opponent?], scores[entry.opponent?] * entry.game_points))
                });
                total(uncut(terms.collect(), Cut { least: 1, greatest: 0 }))
            }),
        }
    }

    pub fn are_all_rated(&self) -> bool {
        self.event.entrants.iter().all(|entrant| entrant.rating.is_some())
    }

    /// The points against those who made at least half of what they could.
    fn koya(&self) -> Values {
        let event = self.event;
        let paired = |entries: &Vec<EntrantRound>| entries.iter().filter(|entry| entry.opponent.is_some()).count();
        let rounds = if event.system == System::Swiss {
            event.rounds()
        } else {
            event.entries.iter().map(paired).max().unwrap_or(0)
        };
        let is_strong = |opponent: usize| 2.0 * self.opponents.scores[opponent] >= rounds as f64 * event.scoring.win();
        self.each(|_, entries| {
            total(
                entries
                    .iter()
                    .filter(|entry| event.met(entry, Forfeits::Unplayed).is_some_and(is_strong))
                    .map(|entry| entry.points),
            )
        })
    }

    /// Some of those that were played against rated opponents.
    fn rated_games(&self, entrant: usize, is_wanted: fn(&EntrantRound) -> bool) -> Vec<Rated> {
        let rated = |entry: &EntrantRound| {
            Some((self.event.entrants[entry.played_against()?].rating?.into(), entry.result.score()))
        };
        self.event.entries[entrant].iter().filter(|entry| is_wanted(entry)).filter_map(rated).collect()
    }

    /// Against the opponents who are rated.
    pub fn performance(&self, entrant: usize) -> Option<f64> {
        fide::performance(&self.rated_games(entrant, |_| true))
    }

    pub fn rating_change(&self, entrant: usize, list: RatingList, k: Option<u32>) -> Option<f64> {
        list.change(
            &self.event.about,
            self.event.entrants[entrant].rating?.into(),
            k,
            &self.rated_games(entrant, |entry| entry.is_rated),
        )
    }
}

fn progressive(entries: &[EntrantRound], cut: Cut) -> Option<f64> {
    let running = entries.iter().scan(0.0, |score, entry| {
        *score += entry.points;
        Some(plain(*score, *score))
    });
    total(uncut(running.collect(), cut))
}

/// The event, with every pairing of the last round as a draw that was played.
fn before_the_last_round(event: &Event) -> Event {
    let mut drawn = event.clone();
    for last in drawn.entries.iter_mut().filter_map(|entries| entries.last_mut()).filter(|last| last.opponent.is_some())
    {
        last.is_played = true;
        last.points = event.scoring.draw();
    }
    drawn
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::tournament::event::tests::event;

    /// The scores are 2.5, 2, 1 and 0.5, and the ratings 2000, 1900, 1800 and 1700.
    const PLAYED: [&str; 4] = ["4w1 3b1 2w=", "3w= 4b1 1b=", "2b= 1w0 4w=", "1b0 2w0 3b="];
    /// The scores are 2.5, 1, 1.5, 2 and 0. The last player left, and counts as 1 for others.
    const UNPLAYED: [&str; 5] = ["5w1 3b+ 4w=", "3w0 4b0 0-U", "2b1 1w- 0-H", "0-H 2w1 1b=", "1b0 0-Z 0-Z"];

    fn values(rows: &[&str], system: System, rules: Rules, name: &str) -> Vec<f64> {
        let event = event(rows, system);
        Scores::new(&event, rules).values(name.parse().unwrap()).into_iter().flatten().collect()
    }

    fn played(name: &str) -> Vec<f64> {
        values(&PLAYED, System::RoundRobin, Rules::Of2024, name)
    }

    fn unplayed(name: &str) -> Vec<f64> {
        values(&UNPLAYED, System::Swiss, Rules::Of2024, name)
    }

    #[test]
    fn rounds_are_counted_by_whether_they_were_played() {
        assert_eq!(unplayed("WIN"), [2.0, 1.0, 1.0, 1.0, 0.0]);
        assert_eq!(unplayed("WON"), [1.0, 0.0, 1.0, 1.0, 0.0]);
        assert_eq!(unplayed("BPG"), [0.0, 1.0, 1.0, 1.0, 1.0]);
        assert_eq!(unplayed("BWG"), [0.0, 0.0, 1.0, 0.0, 0.0]);
        assert_eq!(unplayed("REP"), [3.0, 3.0, 1.0, 2.0, 1.0]);
    }

    #[test]
    fn the_progressive_score_sums_the_score_after_each_round() {
        assert_eq!([played("PS")[0], played("PS-C1")[0]], [1.0 + 2.0 + 2.5, 2.0 + 2.5]);
    }

    #[test]
    fn buchholz_sums_the_opponents_scores() {
        assert_eq!(["BH", "BH-C1", "BH-C2", "BH-M1", "BH-M2"].map(|name| played(name)[0]), [3.5, 3.0, 2.0, 1.0, 0.0]);
        assert_eq!(played("AOB")[0], crate::analysis::tournament::event::exact((4.0 + 5.0 + 5.5) / 3.0));
    }

    #[test]
    fn fore_buchholz_takes_the_last_round_as_drawn() {
        let rows = ["2w1 3b1", "1b0 4w1", "4w1 1w0", "3b0 2b0"];
        assert_eq!(
            ["BH", "FB"].map(|name| values(&rows, System::Swiss, Rules::Of2024, name)[1]),
            [2.0 + 0.0, 1.5 + 0.5]
        );
    }

    #[test]
    fn sonneborn_berger_weighs_each_score_by_the_points_against_it() {
        assert_eq!([played("SB")[0], played("SB-C1")[0]], [0.5 + 1.0 + 1.0, 1.0 + 1.0]);
    }

    #[test]
    fn an_unplayed_round_is_against_a_dummy_that_the_rules_of_2026_cap() {
        assert_eq!(unplayed("BH")[0], 1.0 + 2.5 + 2.0);
        let capped = values(&UNPLAYED, System::Swiss, Rules::Of2026, "BH");
        assert_eq!([capped[0], capped[3]], [1.0 + 1.5 + 2.0, 1.5 + 1.0 + 2.5]);
    }

    #[test]
    fn a_cut_takes_a_voluntary_round_first() {
        assert_eq!([unplayed("BH")[3], unplayed("BH-C1")[3]], [2.0 + 1.0 + 2.5, 1.0 + 2.5]);
    }

    #[test]
    fn koya_counts_the_points_against_the_upper_half() {
        assert_eq!(played("KS"), [0.5, 0.5, 0.5, 0.0]);
    }

    #[test]
    fn ratings_are_averaged_and_turned_into_performances() {
        assert_eq!([played("ARO")[0], played("ARO-C1")[0]], [1800.0, 1850.0]);
        // 83%, 67%, 33% and 17%.
        assert_eq!(played("TPR"), [1800.0 + 273.0, 1833.0 + 125.0, 1867.0 - 125.0, 1900.0 - 273.0]);
        assert_eq!(played("APRO")[0], ((1958.0_f64 + 1742.0 + 1627.0) / 3.0).round());
    }

    #[test]
    fn a_perfect_performance_is_the_lowest_rating_that_expects_the_points() {
        let of = |rows: [&str; 2], name| values(&rows, System::RoundRobin, Rules::Of2024, name);
        assert_eq!(of(["2w=", "1b="], "PTP"), [1900.0 - 3.0, 2000.0 - 3.0]);
        assert_eq!(of(["2w1", "1b0"], "PTP"), [1900.0 + 736.0, 2000.0 - 800.0]);
        assert_eq!(of(["2w1", "1b0"], "APPO"), [1200.0, 2636.0]);
    }

    #[test]
    fn the_olympiad_drops_the_weakest_opponent() {
        assert_eq!([played("GP")[1], played("OSB")[1]], [2.0, 1.0 * 0.5 + 2.5 * 0.5]);
    }

    #[test]
    fn three_points_for_a_win_change_the_sums_and_not_the_performance() {
        let mut event = event(&PLAYED, System::RoundRobin);
        event.score_by("3,1,0".parse().unwrap());
        let first = |name: &str| Scores::new(&event, Rules::Of2024).values(name.parse().unwrap())[0];
        assert_eq!(["BH", "WIN", "TPR"].map(first), [5.0 + 2.0 + 1.0, 2.0, 1800.0 + 273.0].map(Some));
    }

    #[test]
    fn a_team_has_either_kind_of_points_on_either_side_of_a_product() {
        let mut event = event(&["2w1", "1b0"], System::RoundRobin);
        [event.entries[0][0].game_points, event.entries[1][0].game_points] = [2.5, 1.5];
        let both = |name: &str| Scores::new(&event, Rules::Of2024).values(name.parse().unwrap());
        assert_eq!([both("EMGSB")[1], both("EGMSB")[0], both("EGGSB")[0]], [1.5, 1.5, 3.75].map(Some));
        assert_eq!([both("BH:GP")[0], both("BH")[1]], [Some(1.5), Some(1.0)]);
    }
}
