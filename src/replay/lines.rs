//! Plays the main line and every variation, without recursion.

use super::reason::{self, History};
use super::{Code, Finding, Options, pedantic};
use crate::notation::{Language, Mark, San, write};
use crate::pgn::write::Line;
use crate::pgn::{Game, Kind, Span};
use crate::rules::{Bitboard, Move, MoveKind, Ply, Position};
use crate::text::shortened;

/// Errors, and apart from them warnings, that one game may raise. More would only bury the first.
const MOST_FINDINGS: usize = 100;

pub(super) struct Replayed {
    /// The main line, as far as it is legal.
    pub plies: Vec<Ply>,
    pub last: Position,
    pub findings: Vec<Finding>,
    /// The move tokens, in any line, that could not be played.
    pub errors: usize,
    /// A digest of every move played, which tells two readings apart.
    pub digest: u64,
}

#[derive(Clone, Copy)]
struct Cursor {
    line: Line,
    /// The plies played so far, and how many of them come before the last move of this line.
    length: usize,
    before: usize,
    last_ply: Option<Ply>,
    /// An error ended this line; `before_failed` if even its last move has no position to start from.
    failed: bool,
    before_failed: bool,
    /// What the written move numbers add to the true ones. `None` until the first is seen in a game from a FEN.
    numbering: Option<i64>,
}

struct Player<'a> {
    text: &'a [u8],
    start: &'a Position,
    language: &'static Language,
    options: &'a Options,
    /// Whether to put errors into words. A trial of another language only wants to know if there are any.
    explain: bool,
    cursor: Cursor,
    outer: Vec<Cursor>,
    done: Replayed,
}

pub(super) fn play(
    text: &[u8],
    game: &Game,
    start: &Position,
    language: &'static Language,
    options: &Options,
    explain: bool,
) -> Replayed {
    let numbering = (*start == Position::START).then_some(0);
    let line = Line { before: *start, now: *start };
    let cursor = Cursor { line, length: 0, before: 0, last_ply: None, failed: false, before_failed: false, numbering };
    let plies = Vec::with_capacity(game.tokens.len().min(256));
    let done = Replayed { plies, last: *start, findings: Vec::new(), errors: 0, digest: 0 };
    let mut player = Player { text, start, language, options, explain, cursor, outer: Vec::new(), done };
    let mut number = None;
    for token in &game.tokens {
        match token.kind {
            Kind::Number { value, .. } => number = Some((value, token.span)),
            Kind::Move(written) => player.step(Some(written), token.span, number.take()),
            Kind::Unreadable => player.step(None, token.span, number.take()),
            Kind::Open => {
                player.open();
                number = None;
            }
            Kind::Close => {
                player.close();
                number = None;
            }
            _ => {}
        }
        if !explain && player.done.errors > 0 {
            break;
        }
    }
    while !player.outer.is_empty() {
        player.close();
    }
    Replayed { last: player.cursor.line.now, ..player.done }
}

impl Player<'_> {
    /// A variation replaces the move before it.
    fn open(&mut self) {
        let cursor = &mut self.cursor;
        self.outer.push(*cursor);
        cursor.failed = cursor.before_failed || self.options.main_line;
        (cursor.before_failed, cursor.line.now, cursor.length, cursor.last_ply) =
            (cursor.failed, cursor.line.before, cursor.before, None);
        self.done.plies.truncate(cursor.length);
    }

    fn close(&mut self) {
        self.cursor = self.outer.pop().unwrap_or(self.cursor);
        self.done.plies.truncate(self.cursor.before);
        self.done.plies.extend(self.cursor.last_ply);
    }

    #[inline]
    fn step(&mut self, written: Option<San>, span: Span, number: Option<(u32, Span)>) {
        if self.cursor.failed {
            self.cursor.before_failed = true;
            return;
        }
        if let Some((value, span)) = number {
            self.check_number(value, span);
        }
        let cursor = &mut self.cursor;
        cursor.before = cursor.length;
        let Some((written, played)) = written.and_then(|it| Some((it, it.resolve(&cursor.line.now, self.language)?)))
        else {
            (cursor.failed, cursor.line.before, cursor.last_ply) = (true, cursor.line.now, None);
            return self.refuse(written, span);
        };
        cursor.line.play(played);
        let ply = Ply::new(played, cursor.line.now.in_check());
        (cursor.length, cursor.last_ply) = (cursor.length + 1, Some(ply));
        self.done.plies.push(ply);
        self.done.digest =
            (self.done.digest ^ u64::from(played.bits())).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(23);
        let odd =
            written.mark != Mark::None || written.capture && !played.is_capture() || played.kind() == MoveKind::Pass;
        if odd || self.options.pedantic {
            self.check_marks(written, played, span);
        }
    }

    #[cold]
    fn refuse(&mut self, written: Option<San>, span: Span) {
        self.done.errors += 1;
        if self.explain && self.done.errors <= MOST_FINDINGS {
            let history = History { start: self.start, plies: &self.done.plies, now: &self.cursor.line.now };
            let finding = reason::bad_move(&history, written, span.text(self.text), span, self.language);
            self.done.findings.push(Finding { in_variation: !self.outer.is_empty(), ..finding });
        }
    }

    fn warn(&mut self, finding: impl FnOnce(&Self) -> Option<Finding>) {
        if self.done.findings.len() < MOST_FINDINGS + self.done.errors.min(MOST_FINDINGS) {
            self.done
                .findings
                .extend(finding(self).map(|finding| Finding { in_variation: !self.outer.is_empty(), ..finding }));
        }
    }

    fn check_number(&mut self, written: u32, span: Span) {
        let true_number = i64::from(self.cursor.line.now.fullmove);
        let offset = i64::from(written) - true_number;
        if let Some(expected) = self.cursor.numbering.replace(offset).filter(|&expected| expected != offset) {
            // A single mistyped number is one fault, so the return to the true numbers is not another.
            let message = format!("move {} is numbered {written}", true_number + expected);
            self.warn(|_| (offset != 0).then(|| Finding::new(Code::WrongMoveNumber, span, message)));
        }
    }

    fn check_marks(&mut self, written: San, played: Move, span: Span) {
        let Line { before, now } = self.cursor.line;
        let (truth, king) = (write::mark_of(&now), now.king(now.turn).bit());
        let mut complain = |code, complaint: &str, marks: Bitboard| {
            self.warn(|player| {
                let message =
                    format!("{}{} {complaint}", write::number(&before), shortened(span.text(player.text), 24));
                Some(Finding::new(code, span, message).showing(&before, marks).at_ply(player.cursor.length))
            });
        };
        let squares = played.from().bit() | played.to().bit();
        if written.capture && !played.is_capture() {
            complain(Code::FalseCapture, &format!("captures nothing: {} is empty", played.to()), squares);
        }
        match (written.mark, truth) {
            (Mark::Check, Mark::None) => complain(Code::FalseCheck, "gives no check", squares | king),
            (Mark::Mate, Mark::None) => complain(Code::FalseMate, "is not mate, nor even check", squares | king),
            (Mark::Mate, Mark::Check) => {
                let reply = now.legal_moves().first().map(|&reply| write::numbered(&now, reply)).unwrap_or_default();
                complain(Code::FalseMate, &format!("is not mate: {} can answer {reply}", now.turn), squares | king);
            }
            _ => {}
        }
        if played.kind() == MoveKind::Pass && self.outer.is_empty() {
            let message = format!("{} passes at move {}", before.turn, before.fullmove);
            self.warn(|player| Some(Finding::new(Code::NullMove, span, message).at_ply(player.cursor.length)));
        }
        if self.options.pedantic {
            self.warn(|player| {
                Some(pedantic::spelling(span.text(player.text), span, &before, played)?.at_ply(player.cursor.length))
            });
        }
    }
}
