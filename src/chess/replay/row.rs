//! A row of a file of positions whose tags nobody wants.
//!
//! Making the tags takes longer than the verdict. So the judge first looks only at the parts that bear on that, and a
//! row in which it finds anything is then read whole.

use super::{lines, operations, start};
use crate::chess::game::Game;
use crate::chess::notation::{Language, epd, fen};
use crate::chess::pgn::Span;
use crate::chess::rules::Position;

/// The parts of a row that its verdict rests on.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) struct RowParts {
    /// A FEN, and in a row of EPD the operations after it.
    pub position: Span,
    pub is_epd: bool,
    pub moves: Span,
}

/// Gives a game the positions and moves of a row, or else `None` if there may be a finding.
#[inline(always)]
pub(crate) fn judge_parts(row: &str, parts: RowParts, chess960: bool, game: &mut Game) -> Option<()> {
    let written = parts.position.of(row.as_bytes());
    let Ok(fen) = &fen::parse(written, chess960) else { return None };
    start::is_flawless(fen).then_some(())?;
    if fen.end < written.len() {
        (parts.is_epd && are_operations_sound(row, &written[fen.end..], &fen.position)).then_some(())?;
    }
    game.start = fen.position;
    game.last = fen.position;
    if parts.moves.start < parts.moves.end {
        lines::play_list(row, parts.moves, game)?;
    }
    game.plies = game.line.len() as u32;
    game.mate = match game.line.last() {
        Some(ply) => ply.gives_mate(),
        None => game.last.is_checkmate_inline(),
    };
    Some(())
}

fn are_operations_sound(row: &str, operations: &[u8], position: &Position) -> bool {
    epd::operations(operations).all(|(name, operands)| {
        let [name, operands] = [name, operands].map(|part| Span::locate(part, row.as_bytes()));
        let name = name.text(row);
        operations::is_comment(name.as_bytes())
            && operations::first_illegal(row, name, operands, position, Language::ENGLISH).is_none()
    })
}
