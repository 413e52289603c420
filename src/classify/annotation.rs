//! Clocks and evaluations in comments.

use std::ops::Range;

use super::tags::{Period, periods};
use crate::game::{Game, Node};
use crate::rules::Color;

/// A mate, and anything beyond this many centipawns, counts as this when a move's loss is measured.
const DECISIVE: i64 = 1000;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Eval {
    Centipawns(i64),
    /// Moves to mate; negative if the side that it is seen from gets mated.
    Mate(i64),
}

impl Eval {
    pub fn centipawns(self) -> Option<i64> {
        if let Self::Centipawns(value) = self { Some(value) } else { None }
    }

    pub fn mate(self) -> Option<i64> {
        if let Self::Mate(moves) = self { Some(moves) } else { None }
    }

    fn times(self, sign: i64) -> Self {
        match self {
            Self::Centipawns(value) => Self::Centipawns(value * sign),
            Self::Mate(moves) => Self::Mate(moves * sign),
        }
    }

    fn capped(self) -> i64 {
        match self {
            Self::Centipawns(value) => value.clamp(-DECISIVE, DECISIVE),
            Self::Mate(moves) => moves.signum() * DECISIVE,
        }
    }
}

/// Whose side an evaluation is written from.
#[derive(Clone, Copy, PartialEq, Debug, Default)]
enum View {
    #[default]
    White,
    Mover,
    /// `[%eval 87,20]` is written both ways, so each game has to show which.
    Either,
}

/// What the comments after a move say. Times are in milliseconds, and evaluations end up from White's side.
#[derive(Clone, Copy, PartialEq, Debug, Default)]
pub(crate) struct Notes {
    pub clock: Option<i64>,
    pub spent: Option<i64>,
    pub eval: Option<Eval>,
    pub loss: Option<i64>,
    view: View,
}

/// Each `[%name value]` of a comment, with its place.
pub(crate) fn commands(comment: &str) -> impl Iterator<Item = (&str, &str, Range<usize>)> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let bytes = comment.as_bytes();
        let start = from + bytes[from..].windows(2).position(|pair| pair == b"[%")?;
        from = start + bytes[start..].iter().position(|&byte| byte == b']')? + 1;
        let inner = &comment[start + 2..from - 1];
        let (name, value) = inner
            .split_at(inner.bytes().position(|byte| !byte.is_ascii_lowercase() && byte != b'_').unwrap_or(inner.len()));
        Some((name, value.trim_ascii(), start..from))
    })
}

/// A decimal number times a thousand.
fn thousandths(text: &[u8]) -> Option<i64> {
    let (sign, digits) = match text {
        [b'-', digits @ ..] => (-1, digits),
        [b'+', digits @ ..] | digits => (1, digits),
    };
    let (mut value, mut scale, mut fraction) = (0, 1000, false);
    for &byte in digits {
        match byte {
            b'0'..=b'9' if scale == 1 => {}
            b'0'..=b'9' if value < 1 << 32 => {
                value = value * 10 + i64::from(byte - b'0');
                scale /= if fraction { 10 } else { 1 };
            }
            b'.' if !fraction => fraction = true,
            _ => return None,
        }
    }
    digits.iter().any(u8::is_ascii_digit).then_some(sign * value * scale)
}

/// `1:02:03.5`, `2:03` or `3`.
fn duration(text: &str) -> Option<i64> {
    if let &[hours @ b'0'..=b'9', b':', m1 @ b'0'..=b'9', m2 @ b'0'..=b'9', b':', s1 @ b'0'..=b'9', s2 @ b'0'..=b'9'] =
        text.as_bytes()
    {
        let of = |digit: u8| i64::from(digit - b'0');
        return Some(1000 * (3600 * of(hours) + 600 * of(m1) + 60 * of(m2) + 10 * of(s1) + of(s2)));
    }
    let mut parts = text.as_bytes().splitn(3, |&byte| byte == b':');
    parts.try_fold(0, |total, part| Some(total * 60 + thousandths(part)?)).map(|total| total.max(0))
}

fn pawns(text: &str) -> Option<Eval> {
    thousandths(text.as_bytes()).map(|value| Eval::Centipawns((value + 5 * value.signum()) / 10))
}

fn eval_command(value: &str) -> Option<(Eval, View)> {
    let (score, depth) = value.split_once(',').map_or((value, None), |(score, depth)| (score, Some(depth.trim())));
    match (score.strip_prefix('#'), depth, score.parse::<i32>().map(i64::from)) {
        (Some(moves), ..) => Some((Eval::Mate(moves.parse::<i32>().ok()?.into()), View::White)),
        // Book moves carry a score of nothing at no depth.
        (_, Some("0" | "1"), Ok(0)) => None,
        // A mate is the largest 16-bit number less the plies to it.
        (_, Some(_), Ok(score)) if score.abs() > 32_000 => {
            Some((Eval::Mate(score.signum() * ((32_768 - score.abs()) / 2).max(1)), View::Either))
        }
        (_, Some(_), Ok(score)) => Some((Eval::Centipawns(score), View::Either)),
        _ => Some((pawns(score)?, View::White)),
    }
}

/// The `+0.13/12 0.29s` or `-M5/20 1.2s` that cutechess writes: score, time, and the length of those words.
pub(crate) fn engine_comment(comment: &str) -> Option<(Eval, Option<i64>, usize)> {
    let text = Some(comment.trim_ascii_start()).filter(|text| text.starts_with(['+', '-', '0', 'M']))?;
    let (score, rest) = text.split_once('/')?;
    let after_depth =
        Some(rest.trim_start_matches(|c: char| c.is_ascii_digit())).filter(|after| after.len() < rest.len())?;
    let eval = match score.split_once('M') {
        Some((sign, plies)) => {
            Eval::Mate((i64::from(plies.parse::<u16>().ok()?) + 1) / 2 * if sign == "-" { -1 } else { 1 })
        }
        // Only a level score has no sign. Otherwise it is somebody's points, as in `0.5/9`.
        None => pawns(score).filter(|_| score.contains('.') && score.starts_with(['+', '-']) || score == "0.00")?,
    };
    let timed = after_depth
        .trim_ascii_start()
        .split_once('s')
        .and_then(|(seconds, rest)| Some((thousandths(seconds.as_bytes())?, rest)));
    Some((
        eval,
        timed.map(|(spent, _)| spent.max(0)),
        comment.len() - timed.map_or(after_depth, |(_, rest)| rest).len(),
    ))
}

impl Notes {
    pub fn read(&mut self, comment: &str) {
        // Most comments of most archives are a clock and nothing else.
        if let Some(clock) =
            comment.trim_ascii().strip_prefix("[%clk ").and_then(|rest| duration(rest.strip_suffix(']')?))
        {
            self.clock = Some(clock);
            return;
        }
        for (name, value, _) in commands(comment) {
            match name {
                "clk" => self.clock = duration(value),
                "emt" => self.spent = duration(value),
                "eval" => {
                    (self.eval, self.view) =
                        eval_command(value).map_or((None, View::White), |(eval, view)| (Some(eval), view))
                }
                _ => {}
            }
        }
        if let Some((eval, spent, _)) = engine_comment(comment) {
            self.eval = Some(eval);
            self.view = View::Mover;
            self.spent = spent.or(self.spent);
        }
    }
}

/// The notes for each move of the main line.
pub(crate) fn main_line(game: &Game) -> Vec<Notes> {
    let mut notes: Vec<Notes> = Vec::with_capacity(game.line.len());
    for node in game.main_nodes() {
        match (node, notes.last_mut()) {
            (Node::Move(_), _) => notes.push(Notes::default()),
            (Node::Comment(span), Some(last)) => last.read(span.text(&game.text)),
            (Node::Unplayed(_), _) => break,
            _ => {}
        }
    }
    turn_to_white(&mut notes, game.start.turn);
    derive_time_spent(&mut notes, &periods(game.header()).collect::<Vec<_>>());
    notes
}

fn turn_to_white(notes: &mut [Notes], first: Color) {
    // Scores from the mover's side change sign with every ply.
    let score = |notes: &Notes| notes.eval.filter(|_| notes.view == View::Either).map_or(0, Eval::capped);
    let alternating = notes.windows(2).map(|pair| score(&pair[0]) * score(&pair[1])).sum::<i64>() <= 0;
    let (mut sign, mut before) = (first.pick(1, -1), None::<Eval>);
    for notes in notes {
        if notes.view == View::Mover || notes.view == View::Either && alternating {
            notes.eval = notes.eval.map(|eval| eval.times(sign));
        }
        let known = notes.eval.filter(|&eval| eval != Eval::Mate(0));
        notes.loss = before.zip(known).map(|(before, after)| (sign * (before.capped() - after.capped())).max(0));
        sign = -sign;
        before = known;
    }
}

/// From the player's last clock, with the increment and any new period's time added.
fn derive_time_spent(notes: &mut [Notes], periods: &[Period]) {
    let millis = |seconds: f64| (seconds * 1000.0).round() as i64;
    let increments: Vec<i64> = periods.iter().map(|period| millis(period.increment)).collect();
    for side in 0..notes.len().min(2) {
        // On Lichess, a player who goes berserk starts with half the time and gets no increment.
        let berserk = periods.len() == 1 && notes[side].clock == Some(millis(periods[0].base) / 2);
        let (mut period, mut moves, mut before) = (0, 0, None);
        for notes in notes[side..].iter_mut().step_by(2) {
            let current = periods.get(period).or(periods.last());
            let mut gained = increments.get(period).or(increments.last()).filter(|_| !berserk).copied().unwrap_or(0);
            moves += 1;
            if current.is_some_and(|current| current.moves == Some(moves)) {
                period += 1;
                moves = 0;
                gained += periods
                    .get(period)
                    .or(current)
                    .filter(|_| notes.clock > before)
                    .map_or(0, |next| millis(next.base));
            }
            notes.spent =
                notes.spent.or(before.zip(notes.clock).map(|(before, now): (i64, i64)| (before + gained - now).max(0)));
            before = notes.clock;
        }
    }
}
