//! Names for what the last position of a game is.

use super::ending::changed_squares;
use super::{Color, Ply, Position};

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
}

impl End {
    pub const NAMES: [&str; 9] = [
        "checkmate",
        "stalemate",
        "insufficient-material",
        "dead-position",
        "seventy-five-moves",
        "fivefold-repetition",
        "fifty-moves",
        "threefold-repetition",
        "none",
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The end of a game that went from `start` by `plies` to `last`.
    pub fn of(start: &Position, plies: &[Ply], last: &Position) -> Self {
        if !last.has_moves(1) {
            return if last.in_check() { Self::Checkmate } else { Self::Stalemate };
        }
        if last.insufficient_material() {
            return Self::InsufficientMaterial;
        }
        if CannotMate::neither_can(last) {
            return Self::DeadPosition;
        }
        match (last.clock, occurrences(start, plies, last)) {
            (150.., _) => Self::SeventyFiveMoves,
            (_, 5..) => Self::FivefoldRepetition,
            (100.., _) => Self::FiftyMoves,
            (_, 3..) => Self::ThreefoldRepetition,
            _ => Self::None,
        }
    }
}

/// How often the last position has stood, or 1 if that is plainly less than three times, which take eight quiet plies.
fn occurrences(start: &Position, plies: &[Ply], last: &Position) -> usize {
    if last.clock < 8 {
        return 1;
    }
    // Only positions since the last capture or pawn move can be the same, and a piece must have come back.
    let quiet = &plies[plies.len().saturating_sub(last.clock as usize)..];
    if changed_squares(quiet.iter().rev()).filter(|squares| squares.is_empty()).count() < 2 {
        return 1;
    }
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
