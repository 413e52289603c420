//! The likeliest strengths within one group, by Newton's method, and their variances. The unit is the natural logarithm
//! of the odds.

use rayon::prelude::*;

use super::pool::Pairing;
use super::solve::{Curvature, lead};

/// Less than a thousandth of an Elo point.
const SETTLED: f64 = 2e-6;
const MOST_STEPS: usize = 200;
/// While no pairing's odds change by more, a step surely raises the likelihood.
const LONGEST_STEP: f64 = 1.5;
/// An advantage past 2,000 points is on its way to infinity.
const ENDLESS: f64 = 12.0;
/// For more players or more work, each variance is estimated from the player's opponents alone.
const EXACT_PLAYERS: usize = 1000;
const EXACT_WORK: usize = 30_000_000;

pub(super) struct Fit {
    /// The strength of each player, and last White's advantage.
    pub strengths: Vec<f64>,
    curvature: Curvature,
    /// Draws make a game's result vary less than a coin's.
    steadiness: f64,
    /// The players form long chains, so that their opponents alone say nothing of their errors.
    is_stretched: bool,
}

impl Fit {
    /// `None` if the advantage is sought and has no one finite value.
    pub fn new(players: usize, pairings: &[Pairing], seeks_advantage: bool) -> Option<Self> {
        let mut strengths = vec![0.0; players + 1];
        let mut is_stretched = false;
        for _ in 0..MOST_STEPS {
            let (surplus, curvature) = measure(&strengths, pairings, seeks_advantage);
            let is_settled =
                surplus.iter().zip(&curvature.diagonal).all(|(surplus, weight)| surplus.abs() < 1e-10 * weight);
            let step = if is_settled { vec![0.0; players + 1] } else { curvature.solve(&surplus, 1e-2)? };
            is_stretched |= curvature.is_stretched();
            let longest = pairings.iter().map(|pairing| lead(&step, pairing.players).abs()).fold(0.0, f64::max);
            for (strength, step) in strengths.iter_mut().zip(step) {
                *strength += step * (LONGEST_STEP / longest).min(1.0);
            }
            if longest < SETTLED {
                let draws: f64 = pairings.iter().map(|pairing| pairing.draws).sum();
                let fit = Self {
                    strengths,
                    steadiness: (1.0 - draws / 4.0 / curvature.diagonal[players]).max(0.1),
                    curvature,
                    is_stretched,
                };
                return (!seeks_advantage || fit.advantage_variance().is_some()).then_some(fit);
            }
            (strengths[players].abs() < ENDLESS).then_some(())?;
        }
        None
    }

    fn players(&self) -> usize {
        self.strengths.len() - 1
    }

    pub fn advantage_variance(&self) -> Option<f64> {
        let mut factors = vec![0.0; self.strengths.len()];
        factors[self.players()] = 1.0;
        Some(self.steadiness * self.curvature.variance(&factors)?)
    }

    pub fn is_exact(&self) -> bool {
        self.players() <= EXACT_PLAYERS && self.players() * self.curvature.pairings.len() <= EXACT_WORK
    }

    /// The variance of each player's lead over an anchor, or else over the mean.
    pub fn variances(&self, anchor: Option<usize>) -> Vec<Option<f64>> {
        let players = self.players();
        if !self.is_exact() && self.is_stretched {
            return vec![None; players];
        }
        if !self.is_exact() {
            let own = self.estimated_variances();
            let beside = |player: usize| {
                anchor.map_or(own[player], |anchor| if anchor == player { 0.0 } else { own[player] + own[anchor] })
            };
            return (0..players).map(|player| Some(self.steadiness * beside(player))).collect();
        }
        let mut base = vec![0.0; players + 1];
        match anchor {
            Some(anchor) => base[anchor] = -1.0,
            None => base[..players].fill(-1.0 / players as f64),
        }
        let variance = |player: usize| {
            let mut factors = base.clone();
            factors[player] += 1.0;
            Some(self.steadiness * self.curvature.variance(&factors)?)
        };
        (0..players).into_par_iter().map(variance).collect()
    }

    /// What one's own games leave open, and what the opponents' do.
    fn estimated_variances(&self) -> Vec<f64> {
        let diagonal = &self.curvature.diagonal;
        let mut variances: Vec<f64> = diagonal.iter().map(|weight| 1.0 / weight).collect();
        for &(players, weight) in &self.curvature.pairings {
            let [white, black] = players.map(|player| player as usize);
            variances[white] += (weight / diagonal[white]).powi(2) / diagonal[black];
            variances[black] += (weight / diagonal[black]).powi(2) / diagonal[white];
        }
        variances
    }
}

/// The points that were made beyond those expected, and how fast that changes.
fn measure(strengths: &[f64], pairings: &[Pairing], seeks_advantage: bool) -> (Vec<f64>, Curvature) {
    let players = strengths.len() - 1;
    let (mut surplus, mut weights, mut whites) = (vec![0.0; players + 1], Vec::with_capacity(pairings.len()), 0.0);
    for pairing in pairings {
        let expected = 1.0 / (1.0 + (-lead(strengths, pairing.players)).exp());
        let extra = pairing.points - pairing.games * expected;
        surplus[pairing.players[0] as usize] += extra;
        surplus[pairing.players[1] as usize] -= extra;
        whites += extra;
        weights.push((pairing.players, pairing.games * expected * (1.0 - expected)));
    }
    surplus[players] = if seeks_advantage { whites } else { 0.0 };
    (surplus, Curvature::new(players, weights, seeks_advantage))
}
