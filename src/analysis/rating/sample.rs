//! What the games or pairs of a match say about the difference between its players.

use std::f64::consts::{LN_10, SQRT_2};

use crate::query::classify::elo::{Z_95, difference};

/// Normalised Elo for each standard deviation of one game.
pub(super) const NORMALISED: f64 = 800.0 / LN_10;

/// How often each score was made, from none to all: three counts of games, or five of pairs.
pub(crate) struct Sample(pub Vec<f64>);

/// Estimates with their errors, which are half of an interval of 95%. Any may be infinite or no number.
pub(crate) struct Estimates {
    pub elo: [f64; 2],
    pub normalised: [f64; 2],
    /// The likelihood of superiority, in per cent.
    pub superiority: f64,
}

/// The mean and the deviation of scores from 0 to 1 with these weights.
pub(super) fn moments(weights: &[f64]) -> (f64, f64) {
    let total: f64 = weights.iter().sum();
    let mean = scores(weights).map(|(score, weight)| score * weight).sum::<f64>() / total;
    (mean, (scores(weights).map(|(score, weight)| (score - mean).powi(2) * weight).sum::<f64>() / total).sqrt())
}

pub(super) fn scores(weights: &[f64]) -> impl Iterator<Item = (f64, f64)> {
    weights.iter().enumerate().map(|(index, &weight)| (index as f64 / (weights.len() - 1) as f64, weight))
}

impl Sample {
    /// The number of games in each of its units.
    pub(super) fn games(&self) -> f64 {
        (self.0.len() / 2) as f64
    }

    pub fn estimates(&self) -> Estimates {
        let ((mean, deviation), size) = (moments(&self.0), self.0.iter().sum::<f64>());
        let error = deviation / size.sqrt();
        Estimates {
            elo: [difference(mean), (difference(mean + Z_95 * error) - difference(mean - Z_95 * error)) / 2.0],
            normalised: [
                NORMALISED * (mean - 0.5) / (deviation * self.games().sqrt()),
                NORMALISED * Z_95 / (self.games() * size).sqrt(),
            ],
            superiority: 50.0 * (1.0 + libm::erf((mean - 0.5) / error / SQRT_2)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_figures_are_those_that_fastchess_publishes() {
        for (counts, published) in [
            (vec![96.0, 111.0, 136.0], [40.70, 30.43, 49.77, 36.77, 99.60]),
            (vec![332.0, 433.0, 498.0, 333.0, 334.0], [-8.64, 10.33, -9.17, 10.96, 5.05]),
        ] {
            let Estimates { elo, normalised, superiority } = Sample(counts).estimates();
            let ours = [elo[0], elo[1], normalised[0], normalised[1], superiority];
            assert!(ours.iter().zip(published).all(|(ours, theirs)| (ours - theirs).abs() < 0.01), "{ours:?}");
        }
    }
}
