//! The curvature of the likelihood, and equations with it. It has an entry for each pairing, so they are solved by
//! conjugate gradients.

use std::sync::OnceLock;

use super::spanning::SpanningTree;

/// Where players mix, a solution takes a few dozen steps. Along a chain it would take one for each player.
const PATIENCE: usize = 300;

/// The unknowns are the players' strengths and, last, White's advantage.
pub(super) struct Curvature {
    /// White, Black, and the variance of White's points.
    pub pairings: Vec<([u32; 2], f64)>,
    pub diagonal: Vec<f64>,
    /// 1 if the advantage is sought, and else 0.
    advantage: f64,
    /// Made once the diagonal has proved a poor guide.
    tree: OnceLock<SpanningTree>,
}

fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}

/// White's lead in a pairing.
#[inline]
pub(super) fn lead(values: &[f64], [white, black]: [u32; 2]) -> f64 {
    values[white as usize] - values[black as usize] + values[values.len() - 1]
}

impl Curvature {
    pub fn new(players: usize, pairings: Vec<([u32; 2], f64)>, seeks_advantage: bool) -> Self {
        let (mut diagonal, advantage) = (vec![0.0; players + 1], f64::from(u8::from(seeks_advantage)));
        for &([white, black], weight) in &pairings {
            diagonal[white as usize] += weight;
            diagonal[black as usize] += weight;
        }
        diagonal[players] = diagonal.iter().sum::<f64>() / 2.0;
        Self { pairings, diagonal, advantage, tree: OnceLock::new() }
    }

    fn times(&self, values: &[f64]) -> Vec<f64> {
        let (mut product, mut sum) = (vec![0.0; values.len()], 0.0);
        for &(players, weight) in &self.pairings {
            let pull = weight * lead(values, players);
            product[players[0] as usize] += pull;
            product[players[1] as usize] -= pull;
            sum += pull;
        }
        product[values.len() - 1] = sum * self.advantage;
        product
    }

    /// The players' parts of `wanted` must sum to zero. `None` if no solution comes within that share of it.
    pub fn solve(&self, wanted: &[f64], tolerance: f64) -> Option<Vec<f64>> {
        let by_diagonal = |rest: &[f64]| -> Vec<f64> {
            rest.iter().zip(&self.diagonal).map(|(rest, weight)| rest / weight).collect()
        };
        let by_tree = |rest: &[f64]| {
            let (players, mut scaled) = (rest.len() - 1, rest.to_vec());
            self.tree.get_or_init(|| SpanningTree::new(players, &self.pairings)).solve(&mut scaled[..players]);
            scaled[players] /= self.diagonal[players];
            scaled
        };
        self.descend(wanted, tolerance, PATIENCE, by_diagonal)
            .or_else(|| self.descend(wanted, tolerance, 4 * wanted.len() + 50, by_tree))
    }

    /// Whether the players mix so little that each one's error depends on games far away.
    pub fn is_stretched(&self) -> bool {
        self.tree.get().is_some()
    }

    /// `scaled` gives a rough solution, which guides the steps.
    fn descend(
        &self,
        wanted: &[f64],
        tolerance: f64,
        steps: usize,
        scaled: impl Fn(&[f64]) -> Vec<f64>,
    ) -> Option<Vec<f64>> {
        let (mut solution, mut rest, mut direction) = (vec![0.0; wanted.len()], wanted.to_vec(), scaled(wanted));
        let mut size = dot(&rest, &direction);
        let enough = size * tolerance * tolerance;
        for _ in 0..steps {
            if size <= enough {
                return Some(solution);
            }
            let bent = self.times(&direction);
            let step = Some(size / dot(&direction, &bent)).filter(|step| (0.0..1e12).contains(step))?;
            for index in 0..wanted.len() {
                solution[index] += step * direction[index];
                rest[index] -= step * bent[index];
            }
            let (downhill, before) = (scaled(&rest), size);
            size = dot(&rest, &downhill);
            for (direction, downhill) in direction.iter_mut().zip(downhill) {
                *direction = downhill + size / before * *direction;
            }
        }
        None
    }

    /// The variance of a sum of the unknowns with some factors.
    pub fn variance(&self, factors: &[f64]) -> Option<f64> {
        self.solve(factors, 1e-5).map(|solution| dot(&solution, factors))
    }
}
