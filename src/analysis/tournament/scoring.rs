//! What a round can bring an entrant, and what that is worth.

use std::str::FromStr;

use crate::chess::rules::Color;

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) enum RoundResult {
    Win,
    Draw,
    Loss,
    ForfeitWin,
    ForfeitLoss,
    /// A bye for an entrant who was left over in the pairing.
    AllocatedBye,
    FullPointBye,
    HalfPointBye,
    #[default]
    ZeroPointBye,
    Unfinished,
}

/// The points for each result, with White and with Black.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct Scoring([[f64; 2]; RoundResult::Unfinished as usize + 1]);

impl RoundResult {
    /// The result of the side that scored so much more than the other.
    pub(super) fn of_lead(lead: f64) -> Self {
        match lead {
            _ if lead > 0.0 => Self::Win,
            _ if lead < 0.0 => Self::Loss,
            _ => Self::Draw,
        }
    }

    /// What a win, a draw or a loss is where nothing was played.
    pub(super) fn unplayed(self, has_opponent: bool) -> Self {
        match (self, has_opponent) {
            (Self::Win, true) => Self::ForfeitWin,
            (Self::Win, false) => Self::AllocatedBye,
            (Self::Draw, _) => Self::HalfPointBye,
            (Self::Loss, true) => Self::ForfeitLoss,
            (Self::Loss, false) => Self::ZeroPointBye,
            _ => self,
        }
    }

    /// The score from 0 to 1, as ratings count it.
    pub fn score(self) -> f64 {
        Scoring::OF_GAMES.points(self, None)
    }
}

impl Scoring {
    pub const OF_GAMES: Self = Self::new(1.0, 0.5, 0.0);
    pub const OF_MATCHES: Self = Self::new(2.0, 1.0, 0.0);

    /// A scoring system. One who stays away gets nothing, whatever a loss is worth.
    pub const fn new(win: f64, draw: f64, loss: f64) -> Self {
        let [win, draw, loss, nothing] = [[win; 2], [draw; 2], [loss; 2], [0.0; 2]];
        Self([win, draw, loss, win, nothing, win, win, draw, nothing, nothing])
    }

    pub fn points(&self, result: RoundResult, color: Option<Color>) -> f64 {
        self.0[result as usize][color.unwrap_or(Color::White) as usize]
    }

    pub fn win(&self) -> f64 {
        self.points(RoundResult::Win, None)
    }

    pub fn draw(&self) -> f64 {
        self.points(RoundResult::Draw, None)
    }

    /// Sets the points of a result for one colour, or else for both.
    pub(super) fn set(&mut self, result: RoundResult, color: Option<Color>, points: f64) {
        for side in Color::BOTH.into_iter().filter(|&side| color.is_none_or(|color| color == side)) {
            self.0[result as usize][side as usize] = points;
        }
    }

    /// The game points of a team that has each result on so many boards.
    pub(super) fn times(self, boards: usize) -> Self {
        Self(self.0.map(|points| points.map(|points| points * boards as f64)))
    }
}

impl Default for Scoring {
    fn default() -> Self {
        Self::OF_GAMES
    }
}

/// A number of points, which in a report may be negative.
pub(super) fn parse_points(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok().filter(|points: &f64| points.abs() < 1e5)
}

/// `3,1,0`.
impl FromStr for Scoring {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split(',').map(parse_points).collect::<Option<Vec<f64>>>().as_deref() {
            Some(&[win, draw, loss]) if win > loss && win >= draw && draw >= loss && loss >= 0.0 => {
                Ok(Self::new(win, draw, loss))
            }
            _ => Err("write the points for a win, a draw and a loss, as in 3,1,0"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::RoundResult::*;
    use super::Scoring;

    #[test]
    fn byes_and_forfeits_follow_the_win_and_the_draw_but_not_the_loss() {
        let scoring: Scoring = "3, 2, 1".parse().unwrap();
        let results = [Loss, ForfeitWin, ForfeitLoss, AllocatedBye, FullPointBye, HalfPointBye, ZeroPointBye];
        assert_eq!(results.map(|result| scoring.points(result, None)), [1.0, 3.0, 0.0, 3.0, 3.0, 2.0, 0.0]);
        assert!(["3,1", "0,1,3", "3,1,x"].iter().all(|text| text.parse::<Scoring>().is_err()));
    }
}
