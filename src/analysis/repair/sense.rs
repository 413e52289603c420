//! How likely a player is to choose each legal move. A wrong reading leaves pieces where they would have been taken.
//!
//! A move's score is the sum of the weights of its traits, and its probability grows with the exponential of that.
//!
//! The weights are those of a conditional logit. To fit them again, describe each legal move in each position of some
//! real games by its traits, and maximise the sum of the logarithms of the probabilities of the moves that were played.
//! That sum is concave in the weights, so any gradient method finds its maximum. The weights here are rounded to tenths,
//! and come from the games that `docs/performance.md` names.

use super::traits::{MOVERS, PositionFacts, Trait};
use crate::chess::rules::{Move, Position, Square};

/// What a move that was really played costs on average.
pub(super) const USUAL: f32 = 2.3;
/// A glance that misjudges a position does so again at the next ply, so its verdicts do not count in full.
const TRUST: f32 = 0.62;
/// The highest cost of a bad move. Those who write by hand overlook more than the weights expect.
const BLUNDER: f32 = 7.0;

const TO_RANK: [[i8; 8]; MOVERS] = [
    [0, 0, 0, -2, -1, 1, 3, 1],
    [-10, -1, 2, 4, 4, 2, 1, -1],
    [-5, 3, 2, 2, -2, 0, -3, -1],
    [-4, -6, -2, -2, 0, 1, 5, 3],
    [-9, -1, -1, -1, 1, 2, 1, 3],
    [-3, 1, -1, -5, 1, 1, -4, 1],
    [0, 0, -3, -4, 1, 4, 6, 1],
    [-19, -8, -4, 2, 7, 10, 8, 2],
];
const FROM_RANK: [[i8; 8]; MOVERS] = [
    [0, 0, -3, -1, 1, 3, 1, 0],
    [6, 3, -5, -4, -6, -5, 5, 7],
    [8, -3, -5, -4, -3, -1, 2, 2],
    [1, -1, 1, 0, -1, -2, -5, 0],
    [1, -2, -2, -2, 0, -1, -1, 1],
    [-4, -4, 0, -3, 3, 0, 0, 0],
    [0, -6, -1, 1, 4, 6, 1, 0],
    [14, 7, 1, -4, -5, -7, -7, 1],
];
const TO_FILE: [[i8; 4]; MOVERS] = [
    [-10, -1, 3, 9],
    [-9, -1, 4, 5],
    [-3, 2, 0, -2],
    [-3, -3, -1, 1],
    [-3, -1, 0, -1],
    [1, 3, -4, -8],
    [-3, 1, 3, 5],
    [-7, 1, 2, 3],
];
const FROM_FILE: [[i8; 4]; MOVERS] = [
    [6, -3, -1, -1],
    [6, 1, -3, -3],
    [2, -3, -1, -1],
    [0, -1, -1, -4],
    [2, -1, -3, -3],
    [-2, -6, 2, -3],
    [8, 2, -1, -4],
    [4, -1, -3, -2],
];

fn weight(noticed: Trait) -> i8 {
    match noticed {
        Trait::ToRank(mover, rank) => TO_RANK[mover][rank],
        Trait::FromRank(mover, rank) => FROM_RANK[mover][rank],
        Trait::ToFile(mover, file) => TO_FILE[mover][file],
        Trait::FromFile(mover, file) => FROM_FILE[mover][file],
        Trait::Takes(victim) => [8, 12, 17, 11, 13, 0][victim as usize],
        Trait::Wins(size) => [14, 18, 22, 29, 28][size],
        Trait::Loses(size) => [-17, -29, -35, -36, -46][size],
        Trait::Flees(size) => [12, 31, 24, 25, 33][size],
        Trait::NearLastMove(distance) => [0, 1, -1, -2, -5, -6, -7, -7][distance],
        Trait::Theory(order) => [21, 30, 37, 47, 61][order],
        Trait::Recaptures => 8,
        Trait::TakesAttacker => 15,
        Trait::Guards => 11,
        Trait::Checks => 14,
        Trait::AttacksGreater => 12,
        Trait::AttacksLoose => 7,
        Trait::Castles => 18,
        Trait::Promotes => 17,
        Trait::Underpromotes => -15,
    }
}

/// Replaces `costs` with each legal move and its cost. `last` is where the move before went.
pub(super) fn weigh(position: &Position, last: Option<Square>, costs: &mut Vec<(Move, f32)>) {
    costs.clear();
    // The weights know nothing of variants, so there all moves are alike.
    if !position.variant.is_chess() {
        return position.each_move(|legal| costs.push((legal, USUAL)));
    }
    let facts = PositionFacts::new(position, last);
    position.each_move(|legal| {
        let mut score = 0;
        facts.describe(legal, |noticed| score += i16::from(weight(noticed)));
        costs.push((legal, f32::from(score) / 10.0));
    });
    let all = costs.iter().map(|(_, score)| score.exp()).sum::<f32>().ln();
    for (_, score) in costs {
        *score = TRUST * (all - *score).min(BLUNDER) + (1.0 - TRUST) * USUAL;
    }
}

/// A pass is among no legal moves.
pub(super) fn cost_among(costs: &[(Move, f32)], played: Move) -> f32 {
    costs.iter().find(|(legal, _)| *legal == played).map_or(USUAL, |&(_, cost)| cost)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::notation::Notation;
    use crate::chess::replay::game;

    #[test]
    fn the_likeliest_move_is_the_one_that_any_player_would_make() {
        for (moves, expected) in
            [("1. e4 e5 2. Nf3 Qh4 *", "Nxh4"), ("1. a3 e5 2. b4 Bxb4 *", "axb4"), ("1. e4 e5 *", "Nf3")]
        {
            let (game, mut costs) = (game(moves), Vec::new());
            weigh(&game.last, game.moves().last().map(Move::to), &mut costs);
            let (likeliest, _) = costs.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
            assert_eq!(Notation::STANDARD.format(&game.last, likeliest), expected);
        }
    }
}
