//! The result against the board, and play after the end. The tuned path asks the same questions of these functions.

use crate::chess::pgn::{Date, Outcome};
use crate::chess::rules::{Bitboard, Color, Ending, Move, Ply, Position, Repetitions, Role, may_stand_five_times};

/// Fivefold repetition and the 75-move rule entered the Laws on this day.
const AUTOMATIC_DRAWS: Date = Date { year: 2014, month: 7, day: 0 };

/// Quiet plies that a fivefold repetition needs.
pub(crate) const FIVEFOLD_PLIES: u32 = 16;
/// Article 9.6.2.
const SEVENTY_FIVE_MOVES: u32 = 150;

/// How a final position contradicts a result.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Contradiction {
    Checkmate,
    Stalemate,
    Dead,
    CannotMate(Color),
    Variant(Ending),
}

#[inline]
pub(crate) fn contradiction(last: &Position, mate: bool, result: Outcome) -> Option<Contradiction> {
    match result {
        Outcome::Unknown | Outcome::DoubleForfeit | Outcome::Half(_) => None,
        _ if mate => (result != Outcome::Win(!last.turn)).then_some(Contradiction::Checkmate),
        _ if let Some(ending) = last.ending() => {
            (result != ending.winner.map_or(Outcome::Draw, Outcome::Win)).then_some(Contradiction::Variant(ending))
        }
        Outcome::Win(_) if !last.variant.is_chess() => (!last.has_moves(1)).then_some(Contradiction::Stalemate),
        Outcome::Win(winner) if last.cannot_mate(winner) => Some(match last.cannot_mate(!winner) {
            _ if !last.has_moves(1) => Contradiction::Stalemate,
            true => Contradiction::Dead,
            false => Contradiction::CannotMate(winner),
        }),
        _ => None,
    }
}

pub(super) fn has_automatic_draws(date: Option<Date>) -> bool {
    date.is_none_or(|date| date >= AUTOMATIC_DRAWS)
}

/// Why the last position is a draw by itself, with the article, if the game was nonetheless given to one side.
#[inline]
pub(crate) fn win_after_draw(
    start: &Position,
    plies: &[Ply],
    last: &Position,
    result: Outcome,
) -> Option<(&'static str, &'static str)> {
    let is_won = matches!(result, Outcome::Win(_));
    if last.clock < FIVEFOLD_PLIES || !is_won || !last.variant.is_chess() || last.is_checkmate() {
        return None;
    }
    if last.clock >= SEVENTY_FIVE_MOVES {
        return Some(("75 moves have passed without a capture or pawn move", "9.6.2"));
    }
    let quiet = &plies[plies.len().saturating_sub(last.clock as usize)..];
    if !may_stand_five_times(quiet) {
        return None;
    }
    let (mut position, mut repetitions) = (*start, Repetitions::default());
    for ply in plies {
        repetitions.visit(&position);
        position.play(ply.played());
    }
    (repetitions.visit(&position) >= 5).then_some(("the same position has stood five times", "9.6.1"))
}

/// A position that ended the game although more moves follow.
pub(crate) struct EarlyEnd {
    /// The plies played up to it.
    pub plies: usize,
    pub position: Position,
    pub cause: &'static str,
    pub article: &'static str,
}

pub(crate) fn early_end(start: &Position, plies: &[Ply], last: &Position, date: Option<Date>) -> Option<EarlyEnd> {
    // The Laws, which end a game in these ways, are those of chess.
    start.variant.is_chess().then_some(())?;
    let resets = |played: Move| played.is_capture() || played.role() == Role::Pawn;
    let (mut clock, mut longest) = (start.clock, 0);
    for ply in plies {
        longest = clock.max(longest);
        clock = if resets(ply.played()) { 0 } else { clock.saturating_add(1) };
    }
    let repeats = |quiet: &[Ply]| quiet.len() >= FIVEFOLD_PLIES as usize && may_stand_five_times(quiet);
    let automatic = longest >= FIVEFOLD_PLIES
        && has_automatic_draws(date)
        && (longest >= SEVENTY_FIVE_MOVES || plies.split(|ply| resets(ply.played())).any(repeats));
    let dead = last.is_plainly_dead();
    if !automatic && !dead {
        return None;
    }
    let (mut position, mut repetitions) = (*start, Repetitions::default());
    for (index, ply) in plies.iter().enumerate() {
        let fresh = index == 0 || position.clock <= 1;
        let ending = match () {
            () if dead && fresh && position.insufficient_material() => {
                Some(("neither side had the material to mate", "5.2.2"))
            }
            () if dead && fresh && position.is_plainly_dead() => {
                Some(("the locked pawns left no way to mate", "5.2.2"))
            }
            () if !automatic => None,
            () if position.clock >= SEVENTY_FIVE_MOVES => {
                Some(("75 moves had passed without a capture or pawn move", "9.6.2"))
            }
            () => (repetitions.visit(&position) >= 5).then_some(("the same position had stood five times", "9.6.1")),
        };
        if let Some((cause, article)) = ending {
            return (!signals_result(&plies[index..])).then_some(EarlyEnd { plies: index, position, cause, article });
        }
        position.play(ply.played());
    }
    None
}

/// On an electronic board, the kings are put in the centre to signal the result. That is not playing on.
fn signals_result(plies: &[Ply]) -> bool {
    plies.len() <= 2
        && plies.iter().all(|ply| ply.played().role() == Role::King && Bitboard::CENTRE.has(ply.played().to()))
}
