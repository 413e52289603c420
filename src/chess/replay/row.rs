//! A row of a file of positions whose tags nobody wants.
//!
//! Making the tags takes longer than the verdict. So the judge first looks only at the parts that bear on that, and a
//! row in which it finds anything is then read whole.

use super::{lines, operations, start};
use crate::chess::game::{Game, Needs};
use crate::chess::notation::{Language, epd, fen, san};
use crate::chess::pgn::token::token;
use crate::chess::pgn::{Kind, Span};
use crate::chess::rules::{Intent, Ply, Position, Role, Step};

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
pub(crate) fn judge_parts(row: &str, parts: RowParts, chess960: bool, needs: Needs, game: &mut Game) -> Option<()> {
    let written = parts.position.of(row.as_bytes());
    let Ok(fen) = &fen::parse(written, chess960) else { return None };
    start::is_flawless(fen).then_some(())?;
    if fen.end < written.len() {
        (parts.is_epd && are_operations_sound(row, &written[fen.end..], &fen.position)).then_some(())?;
    }
    game.start = fen.position;
    game.last = fen.position;
    if parts.moves.start < parts.moves.end {
        for word in parts.moves.of(row.as_bytes()).split(|&byte| byte == b' ') {
            play_word(word, needs, game)?;
        }
    }
    game.mate = game.last.is_checkmate_inline();
    Some(())
}

/// Plays one move of a list in English. `None` if the word is no move, or may raise a finding.
#[inline(always)]
fn play_word(word: &[u8], needs: Needs, game: &mut Game) -> Option<()> {
    game.plies += 1;
    // A move in UCI has no marks to check, so its ply is worked out only for whoever wants the moves.
    if let Some([from, to]) = san::squares(word).filter(|_| !needs.includes(Needs::MOVES)) {
        let step = Step { role: game.last.role_at(from), from: from.bit(), to, promotion: None };
        // Only a king's move may be castling in disguise.
        let is_king = step.role == Some(Role::King);
        let played = if is_king { game.last.resolve(Intent::Step(step)) } else { game.last.resolve_step(step) }?;
        game.last.play_inline(played);
        return Some(());
    }
    word.first().filter(|first| first.is_ascii_alphabetic())?;
    let written = san::by_squares(word).or_else(|| match token(word) {
        ([], Kind::Move(written)) => Some(written),
        _ => None,
    })?;
    let before = game.last;
    let played = written.resolve(&before, Language::ENGLISH)?;
    game.last.play(played);
    let ply = Ply::new(&before, played, &game.last);
    game.line.extend(needs.includes(Needs::MOVES).then_some(ply));
    (!lines::has_doubtful_marks(written, ply)).then_some(())
}

fn are_operations_sound(row: &str, operations: &[u8], position: &Position) -> bool {
    epd::operations(operations).all(|(name, operands)| {
        let [name, operands] = [name, operands].map(|part| Span::locate(part, row.as_bytes()));
        let name = name.text(row);
        operations::is_comment(name.as_bytes())
            && operations::first_illegal(row, name, operands, position, Language::ENGLISH).is_none()
    })
}
