//! How good moves were, by the evaluations in a game's comments. The method and its figures are Lichess's:
//! <https://lichess.org/page/accuracy>.

use super::comment::{Eval, Notes, Swing};
use crate::chess::rules::Color;

/// What the usual start position is taken to be worth.
pub(crate) const AT_START: Eval = Eval::Centipawns(15);

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Judgement {
    Sound,
    Inaccuracy,
    Mistake,
    Blunder,
}

/// The chances to win, in per cent, of the side that an evaluation is seen from.
pub(crate) fn win_chance(eval: Eval) -> f64 {
    chance_of(eval.capped())
}

fn chance_of(centipawns: i64) -> f64 {
    100.0 / (1.0 + (-0.003_682_08 * centipawns as f64).exp())
}

impl Swing {
    pub fn chances_lost(self) -> f64 {
        (win_chance(self.before) - win_chance(self.after)).max(0.0)
    }

    /// The move's accuracy, from 0 to 100. One point is added for the uncertainty of any analysis.
    pub fn accuracy(self) -> f64 {
        (103.1668 * (-0.043_544 * self.chances_lost()).exp() - 3.1669 + 1.0).clamp(0.0, 100.0)
    }

    /// Unlike the accuracy, this goes by evaluations that are not capped.
    pub fn judgement(self) -> Judgement {
        // Missing a mate, or walking into one, weighs less in a game that is decided anyway.
        let by_margin = |centipawns: i64| match centipawns {
            1000.. => Judgement::Inaccuracy,
            701.. => Judgement::Mistake,
            _ => Judgement::Blunder,
        };
        match (self.before, self.after) {
            (Eval::Centipawns(before), Eval::Centipawns(after)) => match chance_of(before) - chance_of(after) {
                15.0.. => Judgement::Blunder,
                10.0.. => Judgement::Mistake,
                5.0.. => Judgement::Inaccuracy,
                _ => Judgement::Sound,
            },
            (Eval::Centipawns(before), Eval::Mate(..0)) => by_margin(-before),
            (Eval::Mate(1..), Eval::Centipawns(after)) => by_margin(after),
            (Eval::Mate(1..), Eval::Mate(..0)) => Judgement::Blunder,
            _ => Judgement::Sound,
        }
    }
}

fn deviation(values: &[f64]) -> f64 {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / values.len() as f64).sqrt()
}

/// Halfway between the harmonic mean of a side's moves, and their mean weighted by how much the game swayed there.
pub(crate) fn of_side(notes: &[Notes], first: Color, side: Color) -> Option<f64> {
    let movers = [first, !first].into_iter().cycle();
    let moves: Vec<(Color, Swing)> =
        movers.zip(notes).filter_map(|(mover, notes)| Some((mover, notes.swing?))).collect();
    let for_white = |mover: Color, eval: Eval| win_chance(eval.times(mover.pick(1, -1)));
    let start = moves.first().map(|&(mover, swing)| for_white(mover, swing.before));
    let chances: Vec<f64> =
        start.into_iter().chain(moves.iter().map(|&(mover, swing)| for_white(mover, swing.after))).collect();
    let window = (moves.len() / 10).clamp(2, 8);
    let (mut count, mut weighted, mut weights, mut reciprocals) = (0.0, 0.0, 0.0, 0.0);
    for (index, (_, swing)) in moves.iter().enumerate().filter(|(_, (mover, _))| *mover == side) {
        let from = (index + 2).saturating_sub(window);
        let weight = deviation(&chances[from..from + window]).clamp(0.5, 12.0);
        count += 1.0;
        weighted += weight * swing.accuracy();
        weights += weight;
        reciprocals += 1.0 / swing.accuracy().max(1.0);
    }
    (count > 0.0).then(|| f64::midpoint(weighted / weights, count / reciprocals))
}

#[cfg(test)]
mod tests {
    use super::Eval::{Centipawns, Mate};
    use super::*;
    use crate::chess::replay::game;
    use crate::query::classify::annotation::main_line;

    #[test]
    fn a_move_is_judged_by_the_chances_that_it_gives_away() {
        use Judgement::*;
        let judged = |before, after| Swing { before, after }.judgement();
        assert_eq!(
            [-50, -60, -120, -170].map(|after| judged(Centipawns(0), Centipawns(after))),
            [Sound, Inaccuracy, Mistake, Blunder]
        );
        assert_eq!(judged(Centipawns(900), Centipawns(700)), Sound);
        assert_eq!(judged(Centipawns(2000), Centipawns(750)), Inaccuracy);
        assert_eq!([1200, 800, 700].map(|after| judged(Mate(3), Centipawns(after))), [Inaccuracy, Mistake, Blunder]);
        assert_eq!([judged(Centipawns(-800), Mate(-2)), judged(Mate(2), Mate(9))], [Mistake, Sound]);
    }

    #[test]
    fn one_blunder_costs_only_its_side() {
        let notes =
            main_line(&game("1. e4 {[%eval 0.15]} e5 {[%eval 0.15]} 2. Ba6 {[%eval -9.0]} bxa6 {[%eval -9.0]} *"));
        let [white, black] = Color::BOTH.map(|side| of_side(&notes, Color::White, side).unwrap().round());
        assert_eq!((white, black), (17.0, 100.0));
    }
}
