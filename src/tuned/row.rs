//! A row of a file of positions that is a FEN and nothing more.

use crate::game::Game;
use crate::notation::fen;

/// Gives a game the position of such a row, and says whether it was one and has nothing to remark.
#[inline(always)]
pub(super) fn read(row: &[u8], chess960: bool, game: &mut Game) -> bool {
    let Ok(fen) = fen::parse(row, chess960) else { return false };
    let is_whole = fen.end == row.len() && fen.stale_castling.is_none() && fen.stale_en_passant.is_none();
    if !is_whole || !row.is_ascii() || !fen.position.flaws().is_empty() {
        return false;
    }
    game.start = fen.position;
    game.last = fen.position;
    game.mate = fen.position.is_checkmate_inline();
    true
}
