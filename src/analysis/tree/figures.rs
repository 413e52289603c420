//! What some games say about a move.

use crate::chess::pgn::Outcome;
use crate::chess::rules::Color;
use crate::query::classify::elo::RatedGames;

/// One game's part.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct Visit {
    /// White's win, a draw, Black's win, or anything else.
    pub(super) result: u8,
    /// Whose score counts.
    pub(super) side: Color,
    /// The ratings of White and Black; zero for one that is not known.
    pub(super) ratings: [u16; 2],
    pub(super) year: u16,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Figures {
    /// The number of games by [`Visit::result`].
    pub results: [u32; 4],
    /// The half-points of the side that counts.
    half_points: u32,
    /// The games in which both players are rated, and the sum of that side's ratings in them.
    rated: u32,
    ratings: u64,
    /// The finished games against rated opponents, that side's half-points in them, and the sum of those ratings.
    performed: u32,
    performed_half_points: u32,
    opponents: u64,
}

impl Visit {
    pub fn new(result: Outcome, ratings: [Option<u32>; 2], year: u16) -> Self {
        let result = match result {
            Outcome::Win(color) => color.pick(0, 2),
            Outcome::Draw => 1,
            _ => 3,
        };
        let ratings = ratings.map(|rating| rating.unwrap_or(0) as u16);
        Self { result, side: Color::White, ratings, year }
    }

    pub fn seen_by(self, side: Color) -> Self {
        Self { side, ..self }
    }
}

impl Figures {
    #[inline]
    pub(super) fn add(&mut self, Visit { result, side, ratings, .. }: Visit) {
        self.results[usize::from(result)] += 1;
        let half_points = side.pick([2, 1, 0, 0], [0, 1, 2, 0])[usize::from(result)];
        let (own, opponent) = (ratings[side as usize], ratings[!side as usize]);
        self.half_points += half_points;
        if own > 0 && opponent > 0 {
            self.rated += 1;
            self.ratings += u64::from(own);
        }
        if opponent > 0 && result < 3 {
            self.performed += 1;
            self.performed_half_points += half_points;
            self.opponents += u64::from(opponent);
        }
    }

    pub fn games(&self) -> u64 {
        self.results.iter().map(|&count| u64::from(count)).sum()
    }

    /// The score from 0 to 1, in the games that have a result.
    pub fn score(&self) -> Option<f64> {
        let finished = self.games() - u64::from(self.results[3]);
        (finished > 0).then(|| f64::from(self.half_points) / 2.0 / finished as f64)
    }

    pub fn rating(&self) -> Option<i64> {
        (self.rated > 0).then(|| (self.ratings as f64 / f64::from(self.rated)).round() as i64)
    }

    pub fn performance(&self) -> Option<i64> {
        let (games, half_points) = (self.performed.into(), self.performed_half_points.into());
        RatedGames { games, half_points, opponents: self.opponents }.performance()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_side_has_its_score_its_mean_rating_and_its_performance() {
        let mut figures = Figures::default();
        for (result, ratings) in [
            (Outcome::Win(Color::Black), [Some(2000), Some(1800)]),
            (Outcome::Draw, [Some(2200), Some(1900)]),
            (Outcome::Unknown, [None, Some(900)]),
        ] {
            figures.add(Visit::new(result, ratings, 0).seen_by(Color::Black));
        }
        assert_eq!((figures.games(), figures.score()), (3, Some(0.75)));
        assert_eq!([figures.rating(), figures.performance()], [Some(1850), Some(2100 + 193)]);
        figures.add(Visit::new(Outcome::Win(Color::White), [None; 2], 0).seen_by(Color::Black));
        assert_eq!(figures.performance(), Some(2100 + 193));
    }
}
