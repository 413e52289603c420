//! A report that has been read, and the standings of its players.

use foldhash::HashMap;

use super::line::Line;
use super::points::Assignment;
use super::squads::TeamLines;
use crate::analysis::tournament::event::{Basis, Event, Place, System, exact};
use crate::analysis::tournament::scoring::Scoring;

pub(crate) struct Report {
    /// The event of the players, with the points that their results are worth in this report.
    pub event: Event,
    /// The system that it names.
    pub(super) system: Option<System>,
    pub(super) primary: Basis,
    pub(super) tiebreaks: Option<(Place, Vec<String>)>,
    pub(super) teams: TeamLines,
    pub(super) assignments: Vec<Assignment>,
    /// The players, in the order of the event's entrants.
    pub(super) players: Vec<Listed>,
    pub(super) by_number: HashMap<usize, usize>,
    /// All its text, from which it is written again.
    pub(super) text: String,
}

/// A player's line.
pub(super) struct Listed {
    pub place: Place,
    pub line: Line,
    /// The total that it has, and how much of that may be from byes in rounds to come.
    pub points: Option<f64>,
    pub points_to_come: f64,
}

pub(super) fn located(Place { file, line }: &Place, cause: &str) -> String {
    format!("{file}:{line}: {cause}")
}

impl Report {
    pub(super) fn has_teams(&self) -> bool {
        !self.teams.squads().is_empty()
    }

    pub(super) fn player(&self, number: usize) -> Result<usize, String> {
        self.by_number.get(&number).copied().ok_or_else(|| format!("no player has the number {number}"))
    }

    /// The players' event. A `scoring` takes the place of the report's own.
    pub fn of_players(&self, system: Option<System>, scoring: Option<Scoring>) -> Result<Event, String> {
        let mut event = Event { system: system.unwrap_or(self.event.system), ..self.event.clone() };
        if let Some(scoring) = scoring {
            event.score_by(scoring);
        }
        // In a team event, these lines are about the teams.
        if !self.has_teams() {
            event.stated_tiebreaks.clone_from(&self.tiebreaks);
            for assignment in &self.assignments {
                let applied = assignment.apply(&mut event, |number| self.player(number));
                applied.map_err(|cause| located(&assignment.place, &cause))?;
            }
        }
        if scoring.is_none() {
            self.compare_totals(&mut event);
        }
        Ok(event)
    }

    fn compare_totals(&self, event: &mut Event) {
        for (player, Listed { place, points, points_to_come, .. }) in self.players.iter().enumerate() {
            let ours = event.points(player);
            if let Some(theirs) = points.filter(|&theirs| theirs != ours && theirs != exact(ours + points_to_come)) {
                let name = &event.entrants[player].name;
                let text =
                    format!("{name} has {theirs} points here, but the results make {ours}, which count; see --points");
                event.warn(place, text);
            }
        }
    }
}
