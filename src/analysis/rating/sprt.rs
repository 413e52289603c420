//! The sequential test of a match: the generalised likelihood ratio of two hypotheses, as Michel Van den Bergh derived it
//! for Fishtest.

use super::sample::{NORMALISED, Sample, moments, scores};

/// Stands for a count of zero.
const RARE: f64 = 0.001;

/// The scale of the hypotheses.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Model {
    Normalized,
    Logistic,
}

#[derive(Clone, Copy)]
pub(crate) struct Sprt {
    pub hypotheses: [f64; 2],
    pub model: Model,
    /// The chances of accepting the second wrongly, and the first.
    pub alpha: f64,
    pub beta: f64,
}

impl Sprt {
    /// The ratios at which the first hypothesis is accepted, and the second.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    pub fn verdict(&self, ratio: f64) -> &'static str {
        match self.bounds() {
            [lower, _] if ratio <= lower => "H0",
            [_, upper] if ratio >= upper => "H1",
            _ => "continue",
        }
    }

    pub fn log_likelihood_ratio(&self, sample: &Sample) -> f64 {
        let counts: Vec<f64> = sample.0.iter().map(|count| count.max(RARE)).collect();
        let [first, second] = self.hypotheses.map(|elo| self.likeliest(&counts, elo, sample.games()));
        counts.iter().zip(first).zip(second).map(|((count, first), second)| count * (second / first).ln()).sum()
    }

    /// Of the distributions that a hypothesis allows, the one that makes the counts likeliest.
    fn likeliest(&self, counts: &[f64], elo: f64, games: f64) -> Vec<f64> {
        if self.model == Model::Logistic {
            let expected = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
            return tilted(counts, &scores(counts).map(|(score, _)| score - expected).collect::<Vec<_>>());
        }
        let (lead, mut chances) = (elo * games.sqrt() / NORMALISED, vec![1.0; counts.len()]);
        for _ in 0..50 {
            let (mean, deviation) = moments(&chances);
            let excess = |(score, _): (f64, f64)| {
                score - 0.5 - lead * deviation * (1.0 + ((score - mean) / deviation).powi(2)) / 2.0
            };
            chances = tilted(counts, &scores(counts).map(excess).collect::<Vec<_>>());
        }
        chances
    }
}

/// The distribution nearest to the counts under which the mean of some excesses is zero.
fn tilted(counts: &[f64], excesses: &[f64]) -> Vec<f64> {
    let total: f64 = counts.iter().sum();
    let chances =
        |tilt: f64| counts.iter().zip(excesses).map(move |(count, excess)| count / total / (1.0 + tilt * excess));
    let [mut low, mut high] = [f64::max, f64::min].map(|extreme| -1.0 / excesses.iter().copied().fold(0.0, extreme));
    for _ in 0..100 {
        let tilt = low.midpoint(high);
        if chances(tilt).zip(excesses).map(|(chance, excess)| chance * excess).sum::<f64>() > 0.0 {
            low = tilt
        } else {
            high = tilt
        }
    }
    chances(low.midpoint(high)).collect()
}

#[cfg(test)]
mod tests {
    use super::Model::{Logistic, Normalized};
    use super::*;

    #[test]
    fn the_ratios_are_those_that_fastchess_publishes() {
        for (counts, model, hypotheses, published, verdict) in [
            (&[36027, 68692, 36433][..], Normalized, [0.0, 2.0], 0.92, "continue"),
            (&[0, 0, 4250], Normalized, [0.0, 10.0], 120.56, "H1"),
            (&[21184, 40708, 21404], Logistic, [0.5, 2.5], -1.57, "continue"),
            (&[127, 4883, 10712, 5150, 104], Normalized, [-1.75, 0.25], 3.01, "H1"),
            (&[0, 0, 0, 0, 5550], Normalized, [0.0, 5.0], 111.82, "H1"),
            (&[871, 26175, 55983, 26678, 821], Logistic, [0.0, 2.0], -4.98, "H0"),
        ] {
            let test = Sprt { hypotheses, model, alpha: 0.05, beta: 0.05 };
            let ratio = test.log_likelihood_ratio(&Sample(counts.iter().map(|&count| count.into()).collect()));
            assert!((ratio - published).abs() < 0.03, "{ratio} for {published}");
            assert_eq!(test.verdict(ratio), verdict);
        }
    }
}
