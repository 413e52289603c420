//! What stands in the way of a written move. A slip long before it must have touched that.

use crate::chess::rules::{Bitboard, Intent, Move, Position, Role, Step, attacks};

pub(super) struct Obstacle {
    /// The kind of piece that is not where the sheet wants it. `None` if any move may be to blame.
    role: Option<Role>,
    /// The move's target, and the ways to that.
    squares: Bitboard,
}

impl Obstacle {
    pub fn new(position: &Position, intent: Option<Intent>) -> Self {
        let breaks_only_check = intent.is_some_and(|intent| position.forced(intent).is_some());
        let Some(Intent::Step(Step { role: Some(role), to, .. })) = intent.filter(|_| !breaks_only_check) else {
            return Self { role: None, squares: Bitboard::EMPTY };
        };
        let pieces = position.pieces(position.turn, role);
        let squares = match role {
            Role::Pawn => attacks::king(to) | to.bit(),
            _ => pieces.into_iter().fold(to.bit(), |ways, from| ways | attacks::between(from, to)),
        };
        Self { role: Some(role), squares }
    }

    /// Whether it may matter that an earlier move is made or not.
    #[inline]
    pub fn is_touched_by(&self, position: &Position, played: Move) -> bool {
        let Some(role) = self.role else { return true };
        let moves_such_a_piece = played.role() == role || played.wing().is_some() || played.promotion().is_some();
        let is_in_the_way = self.squares.has(played.from()) || self.squares.has(played.to());
        moves_such_a_piece || is_in_the_way || position.captured_by(played) == Some(role)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::notation::{Language, San};
    use crate::chess::replay::game;

    #[test]
    fn a_blocked_bishop_is_freed_by_the_pawn_in_its_way_and_not_by_another() {
        let position = game("1. a3 a6 *").last;
        let written = |word: &str| San::from_word(word.as_bytes()).unwrap();
        let obstacle = Obstacle::new(&position, written("Bc4").intent(Language::ENGLISH));
        let touches =
            |word| obstacle.is_touched_by(&position, written(word).resolve(&position, Language::ENGLISH).unwrap());
        assert_eq!(["e3", "h3", "Nf3"].map(touches), [true, false, false]);
    }
}
