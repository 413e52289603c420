//! A FEN and nothing more, as a row of a file of positions or in a tag.

use crate::game::Game;
use crate::notation::fen::{self, Fen};

/// Whether a FEN is the whole of its text, and has nothing to remark.
#[inline(always)]
pub(super) fn is_quiet(fen: &Fen, text: &[u8]) -> bool {
    let is_whole = fen.end == text.len() && fen.stale_castling.is_none() && fen.stale_en_passant.is_none();
    is_whole && text.is_ascii() && fen.position.flaws().is_empty()
}

/// Gives a game the position of such a row, and says whether it was one and has nothing to remark.
#[inline(always)]
pub(super) fn read(row: &[u8], chess960: bool, game: &mut Game) -> bool {
    let Ok(fen) = &fen::parse(row, chess960) else { return false };
    if !is_quiet(fen, row) {
        return false;
    }
    game.mate = fen.position.is_checkmate_inline();
    game.start = fen.position;
    game.last = fen.position;
    true
}
