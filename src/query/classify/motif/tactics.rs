//! The motifs in which a piece is won. Each function tests our move at one place of a line.

use super::board::{attackers, attacks_from, is_en_prise, is_line_piece, is_undefended, pin_line, worth, worth_at};
use super::line::Line;
use crate::chess::rules::{Bitboard, Move, Position, Role, Square, attacks};

type Shown = Option<(usize, Bitboard)>;

/// The moves that lead up to ours at some place: our move before it, and the reply.
fn run_up(line: &Line, at: usize) -> Option<(Move, Move)> {
    Some((line.moves[at.checked_sub(2)?], line.moves[at - 1]))
}

/// Our first move takes an undefended piece, and we keep it. Taking back in an exchange is none.
pub(super) fn hanging_piece(line: &Line, at: usize) -> Shown {
    let square = line.moves[at].to();
    let piece = line.captured(at).filter(|&role| at == 0 && role != Role::Pawn)?;
    let has_taken = |(before, played): (Position, Move)| before.captured_by(played).filter(|_| played.to() == square);
    let takes_back = line.lead_in.and_then(has_taken).is_some_and(|lost| lost.value() >= piece.value());
    let is_kept = line.moves.len() < 3 || line.gain(3) >= line.gain(1);
    (is_undefended(&line.positions[0], square) && !takes_back && is_kept).then_some((0, square.bit()))
}

/// A piece that cannot be taken with profit attacks two pieces, each of which is worth more or is undefended.
pub(super) fn fork(line: &Line, at: usize) -> Shown {
    let played = Some(line.moves[at]).filter(|played| played.role() != Role::King && at + 2 < line.moves.len())?;
    let after = &line.positions[at + 1];
    let is_target = |&square: &Square| {
        worth_at(after, square) > worth(played.role())
            || is_undefended(after, square) && !attackers(after, played.to()).has(square)
    };
    let attacked = attacks_from(after, played.to()) & after.side(!line.us()) & !after.role(Role::Pawn);
    let targets: Bitboard = attacked.into_iter().filter(is_target).collect();
    (targets.several() && !is_en_prise(after, played.to())).then_some((at, targets))
}

/// A piece steps off the line of ours, which then takes a lesser one behind it with profit.
pub(super) fn skewer(line: &Line, at: usize) -> Shown {
    let played = line.moves[at];
    let (_, reply) = run_up(line, at)?;
    let behind =
        line.captured(at).filter(|_| is_line_piece(played.role()) && !line.positions[at + 1].is_checkmate())?;
    let has_stepped_off = attacks::between(played.from(), played.to()).has(reply.from()) && reply.to() != played.to();
    (has_stepped_off && worth(reply.role()) > worth(behind) && is_en_prise(&line.positions[at], played.to()))
        .then(|| (at - 2, reply.from().bit() | played.to().bit()))
}

/// Whether the check that a move gives comes only from a piece that stood behind the one that moved.
pub(super) fn is_discovered_check(line: &Line, at: usize) -> bool {
    let checkers = line.positions[at + 1].checkers();
    checkers.any() && !checkers.has(line.moves[at].to()) && line.moves[at].wing().is_none()
}

/// A move opens a line, along which our next move captures or another piece gives check.
pub(super) fn discovered_attack(line: &Line, at: usize) -> Shown {
    if is_discovered_check(line, at) {
        return Some((at, line.positions[at + 1].king(!line.us()).bit()));
    }
    let played = Some(line.moves[at]).filter(|played| played.is_capture())?;
    let (opener, reply) = run_up(line, at)?;
    let has_opened = attacks::between(played.from(), played.to()).has(opener.from()) && opener.wing().is_none();
    let is_elsewhere = ![played.from(), played.to()].contains(&opener.to()) && reply.to() != played.to();
    (has_opened && is_elsewhere).then(|| (at - 2, played.to().bit()))
}

/// We take a piece that was attacked, and had no safe square to go to.
pub(super) fn trapped_piece(line: &Line, at: usize) -> Shown {
    let (_, reply) = run_up(line, at)?;
    let role = line.captured(at).filter(|&role| role != Role::Pawn)?;
    let square = if reply.to() == line.moves[at].to() { reply.from() } else { line.moves[at].to() };
    let position = &line.positions[at - 1];
    let is_free = !position.in_check() && pin_line(position, square).is_none();
    let escapes = |escape: Move| {
        let is_paid = position.captured_by(escape).is_some_and(|taken| taken.value() >= role.value());
        escape.from() == square && (is_paid || !is_en_prise(&position.after(escape), escape.to()))
    };
    (is_free && is_en_prise(position, square) && !position.any_move(escapes)).then(|| (at - 2, square.bit()))
}

/// A check or an offer draws a piece away from a square that it guarded, and we capture or promote there.
pub(super) fn deflection(line: &Line, at: usize) -> Shown {
    let played = line.moves[at];
    let (offer, reply) = run_up(line, at)?;
    let (square, before_reply) = (played.to(), &line.positions[at - 1]);
    let profits = line.captured(at).map_or(played.promotion().is_some(), |role| worth(role) <= worth(played.role()));
    let is_offer = line.captured(at - 2).is_none_or(|taken| taken.value() < worth(offer.role()));
    let is_drawn = reply.to() == offer.to() || before_reply.in_check();
    let guarded = attacks_from(before_reply, reply.from());
    let stopped_pawn =
        played.promotion().is_some() && reply.from().file() == square.file() && guarded.has(played.from());
    let has_left = (guarded.has(square) || stopped_pawn) && !attacks_from(&line.positions[at], reply.to()).has(square);
    (profits && is_offer && is_drawn && has_left && ![reply.to(), offer.to()].contains(&square))
        .then(|| (at - 2, reply.from().bit()))
}

/// The king, the queen or a rook takes an offered piece, and is attacked there. A queen or a rook is then taken.
pub(super) fn attraction(line: &Line, at: usize) -> Shown {
    let (offer, reply) = run_up(line, at)?;
    let square = Some(reply.to()).filter(|&square| square == offer.to())?;
    let is_attacked =
        attackers(&line.positions[at + 1], square).has(line.moves[at].to()) && line.moves[at].to() != square;
    let is_used = match reply.role() {
        Role::King => true,
        Role::Queen | Role::Rook => line.moves.get(at + 2).is_some_and(|later| later.to() == square),
        _ => false,
    };
    (is_attacked && is_used).then(|| (at - 2, reply.from().bit()))
}

/// A piece that is pinned to its king cannot take what it attacks, or cannot flee from the piece that pins it.
pub(super) fn pin(line: &Line, at: usize) -> Shown {
    let after = &line.positions[at + 1];
    let is_helpless = |&square: &Square| {
        let Some(pin_line) = pin_line(after, square) else { return false };
        let reach = attacks_from(after, square);
        let is_prey = |ours: Square| worth_at(after, ours) > worth_at(after, square) || is_undefended(after, ours);
        let cannot_take = (reach & after.side(line.us()) & !pin_line).into_iter().any(is_prey);
        let could_flee = match after.role_at(square) {
            Some(Role::Pawn) => (square.bit().ahead(!line.us()) & !after.occupied() & !pin_line).any(),
            _ => (reach & !after.side(!line.us()) & !pin_line).any(),
        };
        let wins_it = |pinner: Square| {
            worth_at(after, square) > worth_at(after, pinner)
                || is_undefended(after, square) && !reach.has(pinner) && could_flee
        };
        cannot_take || (attackers(after, square) & pin_line).into_iter().any(wins_it)
    };
    let pinned: Bitboard = after.side(!line.us()).into_iter().filter(is_helpless).collect();
    pinned.any().then_some((at, pinned))
}
