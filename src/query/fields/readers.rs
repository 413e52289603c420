//! What the entries of the registry are read with, where that takes more than a line.

use super::At;
use crate::chess::game::{Game, Node, Setup};
use crate::chess::notation::{Notation, write};
use crate::chess::pgn::{Date, Outcome};
use crate::chess::rules::{Color, Follower, Mailbox, Move, Ply, Position, Repetitions, Role};
use crate::chess::tablebase::Tablebase;
use crate::query::classify::accuracy::{self, Judgement};
use crate::query::classify::tags;
use crate::query::value::Value;

pub(super) fn count<'a>(items: impl Iterator) -> Value<'a> {
    Value::integer(Some(items.count()))
}

pub(super) fn role<'a>(role: Option<Role>) -> Value<'a> {
    Value::word(role.map(Role::name))
}

pub(super) fn seconds<'a>(milliseconds: Option<i64>) -> Value<'a> {
    Value::float(milliseconds.map(|milliseconds| milliseconds as f64 / 1000.0))
}

pub(super) fn stem(path: &str) -> Option<&str> {
    path.rsplit(['/', '\\']).next()?.split('.').next()
}

pub(super) fn mean_rating(at: &At) -> Option<u32> {
    Some(tags::rating(at.header(), Color::White)?.midpoint(tags::rating(at.header(), Color::Black)?))
}

pub(super) fn band<'a>(rating: Option<u32>) -> Value<'a> {
    const WIDTH: u32 = 200;
    Value::text(rating.map(|rating| rating / WIDTH * WIDTH).map(|low| format!("{low}-{}", low + WIDTH - 1)))
}

pub(super) fn month(at: &At) -> Option<String> {
    at.header().date().filter(|date| date.month > 0).map(|date| Date { day: 0, ..date }.iso())
}

pub(super) fn main_line<'a>(at: &At, notation: Notation) -> Value<'a> {
    let mut text = String::new();
    for &ply in &at.game.line {
        notation.write_ply(ply, &mut text);
        text.push(' ');
    }
    text.pop();
    Value::Text(text.into())
}

pub(super) fn last_move(at: &At) -> Option<String> {
    let (before, played) = at.game.positions().zip(at.game.moves()).last()?;
    Some(write::numbered(&before, played))
}

pub(super) fn write_expected(at: &At, out: &mut String) -> Option<()> {
    let before = &at.deviation()?.before;
    write::choices(before, &at.game.repertoire()?.moves(before, None), out);
    Some(())
}

pub(super) fn has_repetition(game: &Game) -> bool {
    let mut repetitions = Repetitions::default();
    game.positions().any(|position| repetitions.visit(&position) >= 3)
}

pub(super) fn mate_patterns(at: &At) -> Option<String> {
    Some(at.mate()?.patterns.join(" ")).filter(|names| !names.is_empty())
}

pub(super) fn known_fen(at: &At, position: &Position, out: &mut String) -> Option<()> {
    (at.game.setup != Setup::Unknown).then(|| at.write_fen(position, out))
}

#[inline(always)]
pub(super) fn write_move(at: &At, notation: Notation, out: &mut String) -> Option<()> {
    let ply = at.now.played?;
    let notation = if ply.played().wing().is_some() { at.game.notation(notation) } else { notation };
    notation.write_ply(ply, out);
    Some(())
}

/// Rounds a number to two decimals, past which no evaluation is sure.
pub(super) fn rounded<'a>(number: Option<f64>) -> Value<'a> {
    Value::float(number.map(|number| (number * 100.0).round() / 100.0))
}

pub(super) fn score(at: &At) -> Option<f64> {
    match at.game.result {
        Outcome::Win(winner) => Some(if winner == at.side { 1.0 } else { 0.0 }),
        Outcome::Half(side) => Some(if side == at.side { 0.5 } else { 0.0 }),
        Outcome::Draw => Some(0.5),
        Outcome::DoubleForfeit => Some(0.0),
        Outcome::Unknown => None,
    }
}

pub(super) fn mean_loss(at: &At) -> Option<f64> {
    let losses = at.own_notes().filter_map(|notes| notes.loss);
    let (count, sum) = losses.fold((0, 0), |(count, sum), loss| (count + 1, sum + loss));
    (count > 0).then(|| sum as f64 / f64::from(count))
}

/// Unknown for a side without evaluations.
pub(super) fn count_judged<'a>(at: &At, judgement: Judgement) -> Value<'a> {
    let mut swings = at.own_notes().filter_map(|notes| notes.swing).peekable();
    if swings.peek().is_none() { Value::Null } else { count(swings.filter(|swing| swing.judgement() == judgement)) }
}

pub(super) fn is_judged<'a>(at: &At, judgement: Judgement) -> Value<'a> {
    at.notes().and_then(|notes| notes.swing).map_or(Value::Null, |swing| Value::Boolean(swing.judgement() == judgement))
}

pub(super) fn better_move(at: &At) -> Option<String> {
    let line = &at.review()?.better;
    Some(Notation::STANDARD.format(&line.positions[0], *line.moves.first()?))
}

pub(super) fn win_chance(at: &At, side: Color) -> Option<f64> {
    let eval = at.notes()?.eval.filter(|eval| eval.mate() != Some(0))?;
    Some(accuracy::win_chance(eval.times(side.pick(1, -1))))
}

/// The clock after the side's latest move.
pub(super) fn own_clock(at: &At) -> Option<i64> {
    let plies_ago = 1 + usize::from(at.side == at.now.position.turn);
    at.notes().and(at.all_notes().get((at.now.ply as usize).checked_sub(plies_ago)?))?.clock
}

/// What the tablebase says of a position, turned to White's side.
fn probed<'a>(at: &At, position: &Position, probe: impl Fn(&Tablebase) -> Option<i32>) -> Value<'a> {
    let tablebase = at.game.origin.tablebase.as_deref().filter(|_| at.game.setup == Setup::Playable);
    Value::integer(tablebase.and_then(probe).map(|value| value * position.turn.pick(1, -1)))
}

pub(super) fn wdl<'a>(at: &At, position: &Position) -> Value<'a> {
    probed(at, position, |tablebase| tablebase.wdl(position).map(i32::from))
}

pub(super) fn dtz<'a>(at: &At, position: &Position) -> Value<'a> {
    probed(at, position, |tablebase| tablebase.dtz(position))
}

pub(super) fn write_nags(at: &At, out: &mut String) -> Option<()> {
    let start = out.len();
    for node in at.annotations() {
        if let Node::Nag(nag) = node {
            out.extend([if out.len() == start { "$" } else { " $" }, itoa::Buffer::new().format(*nag)]);
        }
    }
    (out.len() > start).then_some(())
}

pub(super) fn comment<'a>(at: &'a At) -> Value<'a> {
    let comments = at.annotations().iter().filter_map(|node| match node {
        Node::Comment(span) => Some(span.text(&at.game.text).trim().into()),
        _ => None,
    });
    Value::text(comments.reduce(|all: std::borrow::Cow<str>, next| format!("{all} {next}").into()))
}

/// The FEN without its counters, and with an en passant square only where the capture is legal.
pub(super) fn write_position(at: &At, out: &mut String) -> Option<()> {
    known_fen(at, &Position { en_passant: at.now.position.legal_en_passant(), ..at.now.position }, out)?;
    out.truncate(out.rmatch_indices(' ').nth(1)?.0);
    Some(())
}

pub(super) fn move_code(played: Move) -> usize {
    let piece = if played.is_drop() { Some(played.role()) } else { played.promotion() };
    played.landing().index() + 64 * played.from().index() + 4096 * piece.map_or(0, |role| role as usize)
}

/// A hexadecimal digit for each square of the position before a move.
pub(super) fn write_board(at: &At, out: &mut String) -> Option<()> {
    at.now.played?;
    let digits = Mailbox::of(&at.before).0.map(|number| number + if number < 10 { b'0' } else { b'a' - 10 });
    out.push_str(simdutf8::basic::from_utf8(&digits).ok()?);
    Some(())
}

pub(super) fn write_legal_moves(at: &At, out: &mut String) -> Option<()> {
    at.now.played?;
    let (notation, start) = (at.game.notation(Notation::Uci), out.len());
    at.before.each_move(|legal| {
        out.extend((out.len() > start).then_some(' '));
        notation.write_ply(Ply::from_bits(legal.bits()), out);
    });
    Some(())
}
