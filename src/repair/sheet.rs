//! A game's main line as it was written down, and how well a legal move fits each entry.

use super::slip::Spelling;
use crate::notation::{Language, Mark, San, Shape, write};
use crate::pgn::{Game, Kind, Span};
use crate::rules::{Move, Position, Role};

pub(super) const FALSE_MARK: f32 = 7.0;
/// For a writer who marks some captures or checks.
const MISSING_MARK: f32 = 5.5;
const NEEDLESS_HINT: f32 = 3.5;

pub(super) struct Entry {
    pub written: Option<San>,
    pub span: Span,
    pub spelling: Spelling,
    /// The plies that the move numbers say are missing before this one.
    pub skipped: i64,
}

pub(super) struct Sheet {
    pub entries: Vec<Entry>,
    pub language: &'static Language,
    marks_captures: bool,
    marks_checks: bool,
}

impl Sheet {
    pub fn new(text: &[u8], game: &Game, start: &Position, language: &'static Language) -> Self {
        let (mut entries, mut next, mut skipped) = (Vec::new(), 2 * i64::from(start.fullmove) + start.turn as i64, 0);
        for token in game.main_line() {
            let written = match token.kind {
                Kind::Number { value, black } => {
                    let stated = 2 * i64::from(value) + i64::from(black);
                    (skipped, next) = (stated - next, stated);
                    continue;
                }
                Kind::Move(written) => Some(written),
                Kind::Unreadable => None,
                _ => continue,
            };
            let spelling = Spelling::written(written, token.span.text(text), language);
            entries.push(Entry { written, span: token.span, spelling, skipped: std::mem::take(&mut skipped) });
            next += 1;
        }
        let any = |test: fn(&San) -> bool| entries.iter().flat_map(|entry| &entry.written).any(test);
        // Some write `x` for pawns only.
        let marks_captures = any(|written| written.capture && written.letters().next().is_some());
        Self { marks_captures, marks_checks: any(|written| written.mark != Mark::None), entries, language }
    }

    /// Plays an entry as written, and gives the move and what its marks cost.
    #[inline]
    pub fn play(&self, entry: &Entry, position: &mut Position) -> Option<(Move, f32)> {
        let written = entry.written?;
        let played = written.resolve(position, self.language)?;
        let hinted = matches!(written.shape, Shape::Step { letter: Some(_), file, rank, .. } if file.is_some() != rank.is_some());
        let needless = hinted && played.role() != Role::Pawn && write::hints(position, played) == (false, false);
        position.play(played);
        Some((played, self.misfit(entry, played, position) + if needless { NEEDLESS_HINT } else { 0.0 }))
    }

    /// What it costs to believe that an entry's `x`, `+` and `#` were written for this move.
    #[inline]
    pub fn misfit(&self, entry: &Entry, played: Move, after: &Position) -> f32 {
        let cost = |written: bool, real: bool, habit: bool| match (written, real) {
            (true, false) => FALSE_MARK,
            (false, true) if habit => MISSING_MARK,
            _ => 0.0,
        };
        let (Spelling { capture, mark, .. }, check) = (entry.spelling, after.in_check());
        let false_mate = mark == Mark::Mate && after.has_moves(1);
        cost(capture, played.is_capture(), self.marks_captures)
            + cost(mark != Mark::None, check, self.marks_checks)
            + cost(false_mate, false, false)
    }
}
