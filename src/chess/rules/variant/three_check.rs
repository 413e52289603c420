//! Three-check: a player also wins by giving the third check.

use super::rules::{Ending, Rules};
use crate::chess::rules::{End, Move, Position};

pub(crate) const CHECKS_TO_WIN: u8 = 3;

pub(super) struct ThreeCheck;

impl Rules for ThreeCheck {
    /// A double check counts once.
    fn play(&self, position: &mut Position, played: Move) {
        let mover = position.turn;
        position.move_pieces(played);
        if position.in_check() {
            position.checks[mover as usize] = CHECKS_TO_WIN.min(position.checks[mover as usize] + 1);
        }
    }

    fn ending(&self, position: &Position) -> Option<Ending> {
        Ending::won_by(End::ThirdCheck, |color| position.checks[color as usize] >= CHECKS_TO_WIN)
    }
}

#[cfg(test)]
mod tests {
    use crate::chess::replay::variant::tests::outcome;

    #[test]
    fn checks_are_counted_from_either_form_of_fen() {
        for start in ["4k3/8/8/8/8/8/8/R3K3 w - - 1+3 0 1", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1 +2+0"] {
            assert_eq!(outcome("3check", start, "Ra8#"), "R3k3/8/8/8/8/8/8/4K3 b - - 0+3 1 1: third-check");
        }
    }
}
