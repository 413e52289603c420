//! The questions in which a variant may differ from chess. Each has the answer of chess, unless a variant gives another.

use crate::chess::rules::{Bitboard, Color, End, Move, MoveKind, Position, Role, Square};

/// Why a move that its piece could make is not allowed.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Breach {
    /// The mover's king would be in check from this square.
    Exposes {
        by: Square,
    },
    /// This capture is open, and so some capture must be made.
    MustCapture(Move),
    KingCaptures,
    OwnKingExplodes,
    /// The other king would be in check from this square.
    GivesCheck {
        by: Square,
    },
    NoDrops,
    NotInHand,
    DropOnPiece,
    PawnDropOnBackRank,
}

/// The end of a game by a variant's own rule.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Ending {
    pub end: End,
    /// `None` for a draw.
    pub winner: Option<Color>,
}

impl Ending {
    /// A win for the side that passes a test, if one does.
    pub(super) fn won_by(end: End, has_won: impl Fn(Color) -> bool) -> Option<Self> {
        Color::BOTH.into_iter().find(|&color| has_won(color)).map(|winner| Self { end, winner: Some(winner) })
    }
}

pub(super) trait Rules {
    fn start(&self) -> Position {
        Position::START
    }

    /// Whether a side has as many kings as it may.
    fn has_its_kings(&self, position: &Position, color: Color) -> bool {
        position.pieces(color, Role::King).len() == 1
    }

    /// The pawns that stand on a rank where none may.
    fn misplaced_pawns(&self, position: &Position) -> Bitboard {
        position.role(Role::Pawn) & Bitboard::BACK_RANKS
    }

    /// The enemy pieces that would check the king of the side to move on a square, when `occupied` blocks the lines.
    fn threats(&self, position: &Position, square: Square, occupied: Bitboard) -> Bitboard {
        position.attackers(square, !position.turn, occupied)
    }

    /// What forbids a move that its piece could make.
    fn breach(&self, position: &Position, candidate: Move) -> Option<Breach> {
        exposure(position, candidate)
    }

    fn play(&self, position: &mut Position, played: Move) {
        position.move_pieces(played);
    }

    fn ending(&self, _: &Position) -> Option<Ending> {
        None
    }
}

/// The rule of chess that no move may leave the mover's king in check. The rules of castling have seen to that already.
#[inline]
pub(super) fn exposure(position: &Position, candidate: Move) -> Option<Breach> {
    if candidate.kind() == MoveKind::Castle || position.is_safe(candidate) {
        return None;
    }
    position.threats_after(candidate).first().map(|by| Breach::Exposes { by })
}
