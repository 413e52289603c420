//! Plays the moves that a database stores.
//!
//! A stored move names a piece and a direction, which mean something only on the board. So a decoder follows the game
//! with the rules engine, and a move that is not legal shows that the record is damaged. The game that comes out is then
//! judged like any other.

use crate::chess::notation::write::number;
use crate::chess::rules::{Move, MoveKind, Ply, Position, Role, Square, Step, Wing};

/// The most moves of one record, in all its lines. Their text then stays within the limit for a game.
pub(super) const MOST_MOVES: usize = 1_000_000;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum Stored {
    Step { role: Role, from: Square, to: Square, promotion: Option<Role> },
    Castle(Wing),
    Pass,
}

/// The legal move that a stored one stands for. A pass in check is left for the judge to refuse.
#[inline(always)]
pub(super) fn resolve(position: &Position, stored: Stored) -> Option<Move> {
    match stored {
        Stored::Step { role, from, to, promotion } if !position.role(Role::King).has(to) => {
            position.resolve_step(Step { role: Some(role), from: from.bit(), to, promotion })
        }
        Stored::Step { .. } => None,
        Stored::Castle(wing) => position.castle(wing).ok(),
        Stored::Pass => Some(Move::PASS),
    }
}

#[inline]
pub(super) fn play(position: &mut Position, played: Move) -> Ply {
    let before = *position;
    position.play_inline(played);
    Ply::new(&before, played, position)
}

/// As [`play`], but without what only a move's notation needs. `None` for a pass, on which the judge has a word to say.
#[inline]
pub(super) fn play_bare(position: &mut Position, played: Move) -> Option<Ply> {
    position.play_inline(played);
    (played != Move::PASS).then(|| Ply::from_bits(played.bits()))
}

/// The square of the piece that a move takes.
pub(super) fn victim(position: &Position, played: Move) -> Option<Square> {
    let is_en_passant = played.kind() == MoveKind::EnPassant;
    played.is_capture().then(|| if is_en_passant { played.to().behind(position.turn) } else { played.to() })
}

/// What is wrong with a record whose next bytes are no move in this position.
pub(super) fn no_move(position: &Position) -> String {
    format!("its moves are damaged at move {}", number(position).trim_end_matches([' ', '.']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stored_step_counts_only_if_it_is_legal() {
        let step = |from, to| {
            let [from, to] = [from, to].map(|name| Square::from_name(name).unwrap());
            let role = Position::START.role_at(from).unwrap_or(Role::Pawn);
            resolve(&Position::START, Stored::Step { role, from, to, promotion: None }).is_some()
        };
        assert_eq!(
            [step("g1", "f3"), step("f1", "c4"), step("e7", "e5"), step("e4", "e5")],
            [true, false, false, false]
        );
        assert_eq!(no_move(&Position::START), "its moves are damaged at move 1");
    }
}
