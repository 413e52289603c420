//! King of the hill: a player also wins by bringing the king to one of the four squares of the centre.

use super::rules::{Ending, Rules};
use crate::chess::rules::{Bitboard, End, Position, Role};

pub(super) struct KingOfTheHill;

impl Rules for KingOfTheHill {
    fn ending(&self, position: &Position) -> Option<Ending> {
        Ending::won_by(End::KingInCentre, |color| (position.pieces(color, Role::King) & Bitboard::CENTRE).any())
    }
}

#[cfg(test)]
mod tests {
    use crate::chess::replay::variant::tests::outcome;

    #[test]
    fn the_winning_move_may_have_any_mark_and_no_move_may_follow() {
        let climb = |last: &str| outcome("KOTH", "", &format!("e3 a6 Ke2 a5 Kd3 a4 {last}"));
        assert!(["Kd4", "Kd4+", "Kd4#"].into_iter().all(|last| climb(last).ends_with("king-in-centre")));
        assert_eq!(climb("Kd4 a3"), "4... a3 is illegal: the game is over, since White's king has reached the centre");
    }
}
