//! Names for what the last position of a game is.

use super::ending::changed_squares;
use super::{Color, Ply, Position, Variant};

/// What the last position of a game is. Where several fit, the first counts.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum End {
    Checkmate,
    Stalemate,
    InsufficientMaterial,
    DeadPosition,
    SeventyFiveMoves,
    FivefoldRepetition,
    FiftyMoves,
    ThreefoldRepetition,
    None,
    // The ends by a variant's own rule, which outrank all others.
    KingExploded,
    NoPieces,
    EighthRank,
    ThirdCheck,
    KingInCentre,
}

impl End {
    pub const NAMES: [&str; 14] = [
        "checkmate",
        "stalemate",
        "insufficient-material",
        "dead-position",
        "seventy-five-moves",
        "fivefold-repetition",
        "fifty-moves",
        "threefold-repetition",
        "none",
        "king-exploded",
        "no-pieces",
        "eighth-rank",
        "third-check",
        "king-in-centre",
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The end of a game that went from `start` by `plies` to `last`.
    pub fn of(start: &Position, plies: &[Ply], last: &Position) -> Self {
        if let Some(ending) = last.ending() {
            return ending.end;
        }
        if !last.has_moves(1) {
            return if last.in_check() { Self::Checkmate } else { Self::Stalemate };
        }
        if last.insufficient_material() {
            return Self::InsufficientMaterial;
        }
        if last.variant.is_chess() && CannotMate::neither_can(last) {
            return Self::DeadPosition;
        }
        // In crazyhouse no move is final, so none are counted and any position may return.
        let is_final = last.variant != Variant::Crazyhouse;
        let times = if is_final && !may_repeat(plies, last) { 1 } else { occurrences(start, plies, last) };
        match (if is_final { last.clock } else { 0 }, times) {
            (150.., _) => Self::SeventyFiveMoves,
            (_, 5..) => Self::FivefoldRepetition,
            (100.., _) => Self::FiftyMoves,
            (_, 3..) => Self::ThreefoldRepetition,
            _ => Self::None,
        }
    }
}

/// Whether the last position can have stood three times, which takes eight quiet plies.
fn may_repeat(plies: &[Ply], last: &Position) -> bool {
    // Only positions since the last capture or pawn move can be the same, and a piece must have come back.
    let quiet = &plies[plies.len().saturating_sub(last.clock as usize)..];
    last.clock >= 8 && changed_squares(quiet.iter().rev()).filter(|squares| squares.is_empty()).count() >= 2
}

/// How often the last position has stood.
fn occurrences(start: &Position, plies: &[Ply], last: &Position) -> usize {
    let (mut position, wanted) = (*start, last.identity());
    let is_last = |position: &Position| position.colors == last.colors && position.identity() == wanted;
    let mut count = usize::from(is_last(start));
    for ply in plies {
        position.play(ply.played());
        count += usize::from(is_last(&position));
    }
    count
}

/// The sides that are proved unable to mate.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct CannotMate([bool; 2]);

impl CannotMate {
    pub fn of(position: &Position) -> Self {
        Self(Color::BOTH.map(|color| position.cannot_mate(color)))
    }

    /// What [`CannotMate::of`] finds after a side has been mated.
    pub fn mated(loser: Color) -> Self {
        Self(Color::BOTH.map(|color| color == loser))
    }

    pub fn neither_can(position: &Position) -> bool {
        Color::BOTH.into_iter().all(|color| position.cannot_mate(color))
    }

    pub fn name(self) -> &'static str {
        match self.0 {
            [true, true] => "both",
            [true, false] => "white",
            [false, true] => "black",
            [false, false] => "none",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{CannotMate, End};
    use crate::chess::notation::fen::position;
    use crate::chess::replay::game;

    #[test]
    fn each_end_has_its_position() {
        let ends = [
            ("7k/5Q2/6K1/8/8/8/8/8 b", End::Stalemate),
            ("7k/8/8/8/8/8/8/KN6 w", End::InsufficientMaterial),
            ("7k/8/8/8/8/8/8/KNN5 w", End::None),
            ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w", End::DeadPosition),
            ("7k/8/8/8/8/8/8/KR6 w - - 100 90", End::FiftyMoves),
            ("7k/8/8/8/8/8/8/KR6 w - - 150 90", End::SeventyFiveMoves),
        ];
        for (fen, end) in ends {
            assert_eq!(End::of(&position(fen), &[], &position(fen)), end, "{fen}");
        }
    }

    #[test]
    fn a_position_with_other_castling_rights_is_no_repetition() {
        assert_eq!(game("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 *").end(), End::ThreefoldRepetition);
        assert_eq!(game("Nf3 Nf6 Rg1 Rg8 Rh1 Rh8 Rg1 Rg8 Rh1 Rh8 *").end(), End::None);
    }

    #[test]
    fn a_knight_can_mate_only_with_help() {
        let sides = |fen| CannotMate::of(&position(fen)).name();
        assert_eq!([sides("7k/p7/8/8/8/8/8/KN6 w"), sides("7k/q7/8/8/8/8/1N6/1K6 w")], ["none", "white"]);
    }

    #[test]
    fn pawns_that_are_pinned_hide_no_stalemate() {
        let fen = "4k3/8/8/b7/7b/4n3/3P1P2/4K1n1 w - - 0 1";
        assert_eq!(CannotMate::of(&position(fen)).name(), "both");
        let text = format!("[FEN \"{fen}\"]\n0-1");
        assert_eq!(game(&text).findings[0].message, "the result is 0-1, but White is stalemated");
    }
}
