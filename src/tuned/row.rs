//! A row of a file of positions that has nothing to remark: a FEN, with any EPD operations or moves after it.

use crate::game::Game;
use crate::notation::fen::{self, Fen};
use crate::notation::{Language, Mark, San, epd};
use crate::pgn::Kind;
use crate::pgn::rows::{Essence, is_remark};
use crate::pgn::token::token;
use crate::rules::{Move, MoveKind, Ply, Position};

/// Whether a FEN is the whole of its text, and has nothing to remark.
#[inline(always)]
pub(super) fn is_quiet(fen: &Fen, text: &[u8]) -> bool {
    let is_whole = fen.end == text.len() && fen.stale_castling.is_none() && fen.stale_en_passant.is_none();
    is_whole && text.is_ascii() && fen.position.flaws().is_empty()
}

/// Gives a game the positions and the moves of such a row. Any other leaves it with some moves at most.
#[inline(always)]
pub(super) fn read(row: Essence, chess960: bool, game: &mut Game) -> Option<()> {
    let parsed = fen::parse(row.position, chess960);
    let fen = parsed.as_ref().ok()?;
    let (written, operations) = row.position.split_at(fen.end);
    is_quiet(fen, written).then_some(())?;
    if !operations.is_empty() {
        prove_operations(operations, &fen.position)?;
    }
    let mut last = fen.position;
    play_line(row.moves, &mut last, &mut game.line)?;
    game.mate = game.line.last().map_or_else(|| last.is_checkmate_inline(), |ply| ply.gives_mate());
    game.plies = game.line.len() as u32;
    game.start = fen.position;
    game.last = last;
    Some(())
}

/// The moves of `pv` follow each other, and those of the others are alternatives.
#[inline(always)]
fn prove_operations(operations: &[u8], start: &Position) -> Option<()> {
    operations.is_ascii().then_some(())?;
    for (name, mut operands) in epd::operations(operations) {
        if !epd::has_legal_moves(name) {
            is_remark(name).then_some(())?;
            continue;
        }
        let mut position = *start;
        while !operands.is_empty() {
            let (_, played) = take_move(&mut operands, &position)?;
            if name == b"pv" {
                position.play(played);
            }
        }
    }
    Some(())
}

/// Plays legal moves whose marks are true.
#[inline(always)]
fn play_line(mut moves: &[u8], position: &mut Position, line: &mut Vec<Ply>) -> Option<()> {
    while !moves.is_empty() {
        let before = *position;
        let (written, played) = take_move(&mut moves, &before)?;
        position.play(played);
        let ply = Ply::new(&before, played, position);
        let is_mark_true = match written.mark {
            Mark::None => true,
            Mark::Check => ply.gives_check(),
            Mark::Mate => ply.gives_mate(),
        };
        let is_capture_true = !written.capture || played.is_capture();
        (is_mark_true && is_capture_true && played.kind() != MoveKind::Pass).then_some(())?;
        line.push(ply);
    }
    Some(())
}

/// Takes a legal move in English or in coordinates, and the space after it.
#[inline(always)]
fn take_move(words: &mut &[u8], position: &Position) -> Option<(San, Move)> {
    words.first().filter(|first| first.is_ascii_alphabetic())?;
    let (rest, Kind::Move(written)) = token(words) else { return None };
    *words = if rest.is_empty() { rest } else { rest.strip_prefix(b" ")? };
    Some((written, written.resolve(position, Language::ENGLISH)?))
}
