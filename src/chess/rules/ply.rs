//! A move that was played, with all that its notation needs of the boards before and after it.

use super::{Bitboard, Move, Position, Role, Step, attacks};

/// The bits of a [`Move`], and these flags above them.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Ply(u32);

impl Ply {
    pub const CHECK: u32 = 1 << 21;
    const MATE: u32 = 1 << 22;
    pub const NAMES_FILE: u32 = 1 << 23;
    pub const NAMES_RANK: u32 = 1 << 24;

    /// A move that leads from `before` to `after`.
    #[inline(always)]
    pub fn new(before: &Position, played: Move, after: &Position) -> Self {
        let (file, rank) = before.hints(played);
        let hints = (u32::from(file) * Self::NAMES_FILE) | (u32::from(rank) * Self::NAMES_RANK);
        let ply = Self(played.bits() | hints);
        if !after.variant.is_chess() {
            return Self(ply.0 | (u32::from(after.in_check()) * Self::CHECK)).mating(after.winner().is_some());
        }
        if after.in_check() { Self(ply.0 | Self::CHECK).mating(!after.has_moves(1)) } else { ply }
    }

    /// A ply from its bits, for the tuned path, which puts many together at once.
    #[inline(always)]
    pub fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The ply's bits. A move that has been played uses the lowest 25.
    #[inline]
    pub fn bits(self) -> u32 {
        self.0
    }

    pub fn mating(self, is_mate: bool) -> Self {
        Self(self.0 | (u32::from(is_mate) * Self::MATE))
    }

    #[inline(always)]
    pub fn played(self) -> Move {
        Move::from_bits(self.0 % Self::CHECK)
    }

    pub fn gives_check(self) -> bool {
        self.0 & Self::CHECK != 0
    }

    /// Whether it mates, or brings a win by a variant's own rule. SAN marks both with `#`.
    pub fn gives_mate(self) -> bool {
        self.0 & Self::MATE != 0
    }

    /// Whether SAN needs the file and the rank, as [`Position::hints`] gave them.
    pub fn hints(self) -> (bool, bool) {
        (self.0 & Self::NAMES_FILE != 0, self.0 & Self::NAMES_RANK != 0)
    }
}

impl Position {
    /// Appendix C.10: whether the record of a move names the file and the rank that it starts from.
    #[inline(always)]
    pub fn hints(&self, played: Move) -> (bool, bool) {
        let role = played.role();
        if (self.pieces(self.turn, role) & attacks::unblocked(role, played.to())).several() {
            return self.hints_among_rivals(played);
        }
        ((role == Role::Pawn) & played.is_capture(), false)
    }

    fn hints_among_rivals(&self, played: Move) -> (bool, bool) {
        if played.is_drop() {
            return (false, false);
        }
        let from = played.from();
        let others = Step { role: Some(played.role()), from: !from.bit(), to: played.to(), promotion: None };
        let rivals: Bitboard = self.fitting(others).map(Move::from).collect();
        let same_file = (rivals & Bitboard::file(from.file())).any();
        let same_rank = (rivals & Bitboard::rank(from.rank())).any();
        (rivals.any() && (!same_file || same_rank), same_file)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::notation::fen;
    use crate::chess::rules::Square;

    fn ply(fen: &str, from: &str, to: &str) -> Ply {
        let before = fen::position(fen);
        let squares = [from, to].map(|name| Square::from_name(name).unwrap());
        let played = before.legal_moves().into_iter().find(|legal| [legal.from(), legal.to()] == squares).unwrap();
        let ply = Ply::new(&before, played, &before.after(played));
        assert_eq!(ply.played(), played);
        ply
    }

    #[test]
    fn only_a_rival_that_may_move_calls_for_a_hint() {
        assert_eq!(ply("4k3/8/8/8/8/5N2/8/1N2K3 w", "b1", "d2").hints(), (true, false));
        assert_eq!(ply("4k3/8/8/8/8/1N6/8/1N2K3 w", "b1", "d2").hints(), (false, true));
        assert_eq!(ply("4k3/8/8/8/8/8/8/1N2KN1r w", "b1", "d2").hints(), (false, false));
        assert_eq!(ply("4k3/8/8/8/8/1N6/8/1N2KN2 w", "b1", "d2").hints(), (true, true));
    }

    #[test]
    fn mate_is_told_from_check() {
        let marks = |ply: Ply| (ply.gives_check(), ply.gives_mate());
        assert_eq!(marks(ply("4k3/8/4K3/8/8/8/8/R7 w", "a1", "a8")), (true, true));
        assert_eq!(marks(ply("4k3/8/8/4K3/8/8/8/R7 w", "a1", "a8")), (true, false));
        assert_eq!(marks(ply("4k3/8/8/4K3/8/8/8/R7 w", "a1", "a7")), (false, false));
    }
}
