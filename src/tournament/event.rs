//! An event as its cross-table.

use std::sync::Arc;

use crate::pgn::Date;
use crate::rules::Color;

/// What is said of an event as a whole.
#[derive(Clone, Default, Debug)]
pub(crate) struct About {
    pub name: String,
    pub site: String,
    pub start: Option<Date>,
    pub time_control: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default, clap::ValueEnum)]
pub(crate) enum System {
    RoundRobin,
    #[default]
    Swiss,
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
}

/// One entrant's round. The default is a bye without a point.
#[derive(Clone, Copy, Default, Debug, PartialEq)]
pub(crate) struct Entry {
    /// `None` for a bye.
    pub opponent: Option<usize>,
    pub color: Option<Color>,
    /// With an opponent and without play, it is a forfeit.
    pub is_played: bool,
    pub is_rated: bool,
    pub points: f64,
    /// Of a team, over all boards.
    pub game_points: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Place {
    pub file: Arc<str>,
    pub line: u64,
}

/// A fault at some place, or without one an assumption that the ranking rests on.
#[derive(Clone, Debug)]
pub(crate) struct Remark {
    pub place: Option<Place>,
    pub text: String,
}

#[derive(Clone, Default, Debug)]
pub(crate) struct Event {
    pub about: About,
    pub system: System,
    pub is_of_teams: bool,
    pub entrants: Vec<Entrant>,
    /// For each entrant, one for each round.
    pub entries: Vec<Vec<Entry>>,
    pub remarks: Vec<Remark>,
}

impl About {
    /// Whether it is known to have begun before some month. Otherwise the newest rules apply.
    pub(super) fn began_before(&self, month: Date) -> bool {
        self.start.is_some_and(|start| start < month && (start.year, start.month) != (month.year, 0))
    }
}

impl Entry {
    pub fn played_against(&self) -> Option<usize> {
        self.opponent.filter(|_| self.is_played)
    }
}

impl Event {
    pub fn rounds(&self) -> usize {
        self.entries.first().map_or(0, Vec::len)
    }

    /// What a win is worth.
    pub fn win(&self) -> f64 {
        if self.is_of_teams { 2.0 } else { 1.0 }
    }

    pub fn points(&self, entrant: usize) -> f64 {
        self.entries[entrant].iter().fold(0.0, |sum, entry| sum + entry.points)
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

    /// The opponent of an entry that counts as a game between the two. In a round robin a forfeit does.
    pub(super) fn met(&self, entry: &Entry) -> Option<usize> {
        entry.opponent.filter(|_| entry.is_played || self.system == System::RoundRobin)
    }

    pub fn warn(&mut self, place: &Place, text: String) {
        self.remarks.push(Remark { place: Some(place.clone()), text });
    }

    pub(super) fn assume(&mut self, text: String) {
        self.remarks.push(Remark { place: None, text });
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
        Event { system, ..crate::tournament::trf::read("test", &text).unwrap() }
    }
}
