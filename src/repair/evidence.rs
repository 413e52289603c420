//! What each written move of a main line says, and how well a legal move fits it.

use super::slip::Spelling;
use crate::game::{Game, WrittenMove};
use crate::notation::{Language, Mark, San, Shape};
use crate::pgn::Span;
use crate::rules::{Bitboard, Move, Position, Role};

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

pub(super) struct Evidence {
    pub entries: Vec<Entry>,
    pub language: &'static Language,
    marks_captures: bool,
    marks_checks: bool,
}

impl Evidence {
    pub fn new(game: &Game) -> Self {
        let language = game.language;
        let entry = |&WrittenMove { san, span, skipped }: &WrittenMove| Entry {
            written: san,
            span,
            spelling: Spelling::written(san, span.text(&game.text), language),
            skipped,
        };
        let entries: Vec<Entry> = game.written.iter().map(entry).collect();
        let any = |test: fn(&San) -> bool| entries.iter().flat_map(|entry| &entry.written).any(test);
        // Some write `x` for pawns only.
        let marks_captures = any(|written| written.capture && written.letters().next().is_some());
        Self { marks_captures, marks_checks: any(|written| written.mark != Mark::None), entries, language }
    }

    /// Whether the last entries are the kings being put in the centre, which on an electronic board signals the result.
    pub fn is_signal(&self, last: &[Entry]) -> bool {
        let is_king_to_centre = |written: San| {
            matches!(written.shape, Shape::Step { letter: Some(letter), to, .. }
                if self.language.role(letter) == Some(Role::King) && Bitboard::CENTRE.has(to))
        };
        last.len() <= 3 && last.iter().all(|entry| entry.written.is_some_and(is_king_to_centre))
    }

    /// Plays an entry as written, and gives the move and what its marks cost.
    #[inline]
    pub fn play(&self, entry: &Entry, position: &mut Position) -> Option<(Move, f32)> {
        let written = entry.written?;
        let played = written.resolve(position, self.language)?;
        let hinted = matches!(written.shape, Shape::Step { letter: Some(_), file, rank, .. } if file.is_some() != rank.is_some());
        let needless = hinted && played.role() != Role::Pawn && position.hints(played) == (false, false);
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
        // An illegible move says nothing of its marks.
        if entry.spelling.text().is_empty() {
            return 0.0;
        }
        let (Spelling { capture, mark, .. }, check) = (entry.spelling, after.in_check());
        let false_mate = mark == Mark::Mate && after.has_moves(1);
        cost(capture, played.is_capture(), self.marks_captures)
            + cost(mark != Mark::None, check, self.marks_checks)
            + cost(false_mate, false, false)
    }
}
