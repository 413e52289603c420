//! What some games say about a move.

use crate::classify::elo;
use crate::pgn::Outcome;
use crate::rules::Color;

/// The most that a performance lies from the opponents' rating, as in FIDE's table.
const FARTHEST: f64 = 800.0;

/// One game's part.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct Visit {
    /// White's win, a draw, Black's win, or anything else.
    pub(super) result: u8,
    /// Whose score counts.
    pub(super) side: Color,
    /// Of White and Black; zero unless both are known.
    pub(super) ratings: [u16; 2],
    pub(super) year: u16,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Figures {
    /// By [`Visit::result`].
    pub results: [u32; 4],
    /// Of the side that counts.
    half_points: u32,
    rated: u32,
    /// The sums of that side's ratings and of its opponents'.
    ratings: [u64; 2],
}

impl Visit {
    pub fn new(result: Outcome, ratings: [Option<u32>; 2], year: u16) -> Self {
        let result = match result {
            Outcome::Win(color) => color.pick(0, 2),
            Outcome::Draw => 1,
            _ => 3,
        };
        let ratings = ratings[0].zip(ratings[1]).map_or([0; 2], |(white, black)| [white as u16, black as u16]);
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
        self.half_points += side.pick([2, 1, 0, 0], [0, 1, 2, 0])[usize::from(result)];
        self.rated += u32::from(ratings[0] > 0);
        self.ratings[0] += u64::from(ratings[side as usize]);
        self.ratings[1] += u64::from(ratings[!side as usize]);
    }

    pub fn games(&self) -> u64 {
        self.results.iter().map(|&count| u64::from(count)).sum()
    }

    /// From 0 to 1, in the games that have a result.
    pub fn score(&self) -> Option<f64> {
        let finished = self.games() - u64::from(self.results[3]);
        (finished > 0).then(|| f64::from(self.half_points) / 2.0 / finished as f64)
    }

    fn mean(&self, sum: u64) -> Option<f64> {
        (self.rated > 0).then(|| sum as f64 / f64::from(self.rated))
    }

    pub fn rating(&self) -> Option<i64> {
        Some(self.mean(self.ratings[0])?.round() as i64)
    }

    pub fn performance(&self) -> Option<i64> {
        Some((self.mean(self.ratings[1])? + elo::difference(self.score()?).clamp(-FARTHEST, FARTHEST)).round() as i64)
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
        assert_eq!([figures.rating(), figures.performance()], [Some(1850), Some(2100 + 191)]);
    }
}
