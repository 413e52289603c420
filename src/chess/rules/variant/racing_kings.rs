//! Racing kings: the first king on the eighth rank wins, and no move may give check.

use super::rules::{Breach, Ending, Rules, exposure};
use crate::chess::rules::{Bitboard, Color, End, File, Move, Position, Rank, Role, Square, attacks};

pub(super) struct RacingKings;

const GOAL: Bitboard = Bitboard::rank(Rank::Eighth);

/// Whether Black's king has a square of the goal to step to.
fn can_follow(position: &Position) -> bool {
    let steps = attacks::king(position.king(Color::Black)) & GOAL & !position.side(Color::Black);
    steps.into_iter().any(|square| !position.is_attacked(square, Color::White, position.occupied()))
}

impl Rules for RacingKings {
    /// Black stands on the queenside of the first two ranks, and White on the kingside, without pawns.
    fn start(&self) -> Position {
        let mut start = Position::EMPTY;
        for (rank, leader) in [(Rank::First, Role::Queen), (Rank::Second, Role::King)] {
            for (role, file) in [leader, Role::Rook, Role::Bishop, Role::Knight].into_iter().zip(0..) {
                start.toggle(role.of(Color::Black), Square::at(File::new(file), rank));
                start.toggle(role.of(Color::White), Square::at(File::new(file).mirrored(), rank));
            }
        }
        start
    }

    fn breach(&self, position: &Position, candidate: Move) -> Option<Breach> {
        let check = || position.after(candidate).checkers().first().map(|by| Breach::GivesCheck { by });
        exposure(position, candidate).or_else(check)
    }

    /// White has moved first, so Black may answer an arrival with its own, and that is a draw.
    fn ending(&self, position: &Position) -> Option<Ending> {
        let winner = match Color::BOTH.map(|color| (position.pieces(color, Role::King) & GOAL).any()) {
            [false, false] => return None,
            [true, false] if position.turn == Color::Black && can_follow(position) => return None,
            [true, false] => Some(Color::White),
            [false, true] => Some(Color::Black),
            [true, true] => None,
        };
        Some(Ending { end: End::EighthRank, winner })
    }
}

#[cfg(test)]
mod tests {
    use crate::chess::replay::variant::tests::outcome;

    #[test]
    fn black_may_answer_an_arrival_with_its_own() {
        let race = |moves| outcome("Racing Kings", "8/k6K/8/8/8/8/8/8 w - - 0 1", moves);
        assert!(race("Kh8").ends_with("none"));
        assert!(race("Kh8 Ka8 1/2-1/2").ends_with("eighth-rank") && race("Kh8 Ka6 1-0").ends_with("eighth-rank"));
        assert_eq!(race("Kh8 Ka8 1-0"), "the result is 1-0, but both kings have reached the eighth rank");
    }
}
