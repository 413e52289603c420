//! The cheapest advice: another move in the place of the bad one, with which the rest of the game is legal. The slip may
//! lie earlier, so this is never certain.

use super::decode::PLAIN_SLIP;
use super::sheet::Sheet;
use crate::chess::notation::{Notation, write};
use crate::chess::rules::{Move, Position};
use crate::support::text::shortened;

pub(crate) struct Replacement {
    /// The bad move with its number.
    pub old: String,
    pub new: String,
    pub ply: u32,
}

/// The likeliest move for the entry `failed`, which cannot be played in `position`.
pub(super) fn replacement(sheet: &Sheet, failed: usize, position: &Position) -> Option<Replacement> {
    let (entry, later) = sheet.entries.get(failed..)?.split_first()?;
    let hand = sheet.careful_hand();
    let rest_is_legal = |played: Move| {
        let play = |position: Position, entry| Some(position.after(sheet.as_written(entry, &position)?));
        later.iter().try_fold(position.after(played), play).is_some()
    };
    let mut candidates = Vec::new();
    position.each_move(|legal| {
        if entry.may_resemble(legal) && rest_is_legal(legal) {
            candidates.push((entry.slip(position, legal, &hand), legal));
        }
    });
    let (cost, played) = candidates.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
    (cost <= PLAIN_SLIP && !entry.is_illegible()).then(|| Replacement {
        old: write::number(position) + &shortened(entry.span.text(sheet.text), 24),
        new: Notation::STANDARD.format(position, played),
        ply: failed as u32 + 1,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::replay::game;

    fn replaced(moves: &str) -> Option<String> {
        let game = game(moves);
        Some(replacement(&Sheet::new(&game, &game.written), game.line.len(), &game.last)?.new)
    }

    #[test]
    fn only_a_move_like_the_written_one_that_fits_the_rest_is_offered() {
        assert_eq!(replaced("1. e4 e5 2. Bf3 Nc6 3. Nxe5 *").as_deref(), Some("Nf3"));
        assert_eq!(replaced("1. e4 e5 2. Bf3 Nc6 3. Ra8 *"), None);
    }
}
