//! An event as its cross-table.

use std::sync::Arc;

use foldhash::HashMap;

use super::scoring::{RoundResult, Scoring};
use crate::chess::pgn::Date;
use crate::chess::rules::Color;

/// What is said of an event as a whole.
#[derive(Clone, Default, Debug)]
pub(crate) struct About {
    pub name: String,
    pub site: String,
    pub start: Option<Date>,
    pub time_control: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) enum System {
    RoundRobin,
    #[default]
    Swiss,
}

/// How a tie-break takes forfeits.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(super) enum Forfeits {
    #[default]
    Unplayed,
    AsPlayed,
}

/// The two kinds of points that a team has.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) enum Basis {
    #[default]
    MatchPoints,
    GamePoints,
}

/// A player or a team.
#[derive(Clone, Default, Debug, PartialEq)]
pub(crate) struct Entrant {
    pub name: String,
    pub rating: Option<u32>,
    pub title: String,
    pub federation: String,
    pub fide_id: Option<u32>,
    pub team: String,
    /// Points and game points that an arbiter has given or taken outside any round.
    pub bonus: [f64; 2],
}

/// One entrant's round. The default is a bye without a point.
#[derive(Clone, Copy, Default, Debug, PartialEq)]
pub(crate) struct EntrantRound {
    /// `None` for a bye.
    pub opponent: Option<usize>,
    pub color: Option<Color>,
    /// Whether the game was played. If not, and there is an opponent, it is a forfeit.
    pub is_played: bool,
    pub is_rated: bool,
    pub result: RoundResult,
    pub points: f64,
    /// A team's points over all boards.
    pub game_points: f64,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    pub file: Arc<str>,
    pub line: u64,
}

/// A fault at some place, or without one an assumption that the ranking rests on.
#[derive(Clone, Debug)]
pub(crate) struct Notice {
    pub place: Option<Place>,
    pub text: String,
}

#[derive(Clone, Default, Debug)]
pub(crate) struct Event {
    pub about: About,
    pub system: System,
    pub is_of_teams: bool,
    pub entrants: Vec<Entrant>,
    /// For each entrant, an entry for each round.
    pub entries: Vec<Vec<EntrantRound>>,
    pub notices: Vec<Notice>,
    /// What `points` follow, and what `game_points` do.
    pub scoring: Scoring,
    pub game_scoring: Scoring,
    /// The points that rank teams first.
    pub primary: Basis,
    /// By team and round: the points on each board, from the first.
    pub boards: HashMap<[usize; 2], Vec<f64>>,
    /// The tie-breaks that a report names.
    pub stated_tiebreaks: Option<(Place, Vec<String>)>,
}

/// Rounds away what floats add to sums of tenths or thirds, so that equal sums are equal.
pub(super) fn exact(points: f64) -> f64 {
    (points * 1e7).round() / 1e7 + 0.0
}

impl About {
    /// Whether it is known to have begun before some month. Otherwise the newest rules apply.
    pub(super) fn began_before(&self, month: Date) -> bool {
        self.start.is_some_and(|start| start < month && (start.year, start.month) != (month.year, 0))
    }
}

impl EntrantRound {
    pub fn played_against(&self) -> Option<usize> {
        self.opponent.filter(|_| self.is_played)
    }

    /// Whether it is a round that the entrant chose not to play: a loss by forfeit, or a bye that was asked for.
    pub(super) fn is_voluntary(&self) -> bool {
        !self.is_played && self.result.score() < 1.0
    }
}

impl Event {
    pub fn rounds(&self) -> usize {
        self.entries.first().map_or(0, Vec::len)
    }

    /// An entrant's points without a bonus, as the opponents' tie-breaks count them.
    pub(super) fn points_of_rounds(&self, entrant: usize) -> f64 {
        self.entries[entrant].iter().fold(0.0, |sum, entry| sum + entry.points)
    }

    pub fn points(&self, entrant: usize) -> f64 {
        exact(self.points_of_rounds(entrant) + self.entrants[entrant].bonus[0])
    }

    pub(super) fn game_points(&self, entrant: usize) -> f64 {
        exact(self.entries[entrant].iter().fold(self.entrants[entrant].bonus[1], |sum, entry| sum + entry.game_points))
    }

    /// Gives each entry the points of its result. A player's game points are the same.
    pub fn score_by(&mut self, scoring: Scoring) {
        self.scoring = scoring;
        for entry in self.entries.iter_mut().flatten() {
            entry.points = scoring.points(entry.result, entry.color);
            entry.game_points = if self.is_of_teams { entry.game_points } else { entry.points };
        }
        self.game_scoring = if self.is_of_teams { self.game_scoring } else { scoring };
    }

    /// The same event with game points in the place of match points, and the other way round.
    pub(super) fn with_points_swapped(&self) -> Self {
        let mut swapped =
            Self { scoring: self.game_scoring, game_scoring: self.scoring, primary: Basis::default(), ..self.clone() };
        for entry in swapped.entries.iter_mut().flatten() {
            std::mem::swap(&mut entry.points, &mut entry.game_points);
        }
        for entrant in &mut swapped.entrants {
            entrant.bonus.reverse();
        }
        swapped
    }

    /// Each game or forfeit once: its round from 0, and White and Black.
    pub fn pairings(&self) -> impl Iterator<Item = (usize, [usize; 2])> {
        let seats = (0..self.rounds()).flat_map(|round| (0..self.entrants.len()).map(move |entrant| (round, entrant)));
        seats.filter_map(|(round, entrant)| {
            let entry = self.entries[entrant][round];
            let opponent = entry.opponent.filter(|&opponent| opponent > entrant)?;
            Some((round, if entry.color == Some(Color::Black) { [opponent, entrant] } else { [entrant, opponent] }))
        })
    }

    /// The opponent of an entry that counts as a game between the two. In a round robin a forfeit always does.
    pub(super) fn met(&self, entry: &EntrantRound, forfeits: Forfeits) -> Option<usize> {
        entry
            .opponent
            .filter(|_| entry.is_played || forfeits == Forfeits::AsPlayed || self.system == System::RoundRobin)
    }

    pub fn warn(&mut self, place: &Place, text: String) {
        self.notices.push(Notice { place: Some(place.clone()), text });
    }

    pub(super) fn assume(&mut self, text: String) {
        self.notices.push(Notice { place: None, text });
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// Each row has an entrant's rounds as in a report, such as `4w1`. The ratings fall from 2000 by 100.
    pub fn event(rows: &[&str], system: System) -> Event {
        let line = |(row, number): (&&str, usize)| {
            let rounds: String =
                row.split(' ').map(|round| format!("{:>6} {} {}", &round[..1], &round[1..2], &round[2..])).collect();
            format!("001 {number:4}      {number:<33} {}{:37}{rounds}\n", 2100 - 100 * number, "")
        };
        let text: String = rows.iter().zip(1..).map(line).collect();
        Event { system, ..crate::analysis::tournament::trf::read("test", &text).unwrap().event }
    }
}
