//! A writer's habits: how often they slip, and how much their `x`, `+` and `#` say.

use crate::chess::notation::Mark;
use crate::chess::rules::{Move, Position};

/// A writer for whom a slip costs less is not careful at all.
const TIDY: f32 = 4.0;

/// What an entry claims beside its letters and squares.
#[derive(Clone, Copy, Debug)]
pub(super) struct Marks {
    pub capture: bool,
    pub mark: Mark,
}

/// The costs of each thing that a writer can get wrong.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hand {
    /// Any slip, before its kind is weighed.
    pub slip: f32,
    /// More for a slip that is none of the usual kinds. A careful writer who errs is rarely far out.
    pub far_slip: f32,
    pub false_mark: f32,
    pub missing_capture: f32,
    pub missing_check: f32,
}

/// What a reading of a sheet says of its writer.
#[derive(Default)]
pub(super) struct Tally {
    moves: u16,
    pub slips: u16,
    captures: Marking,
    checks: Marking,
}

#[derive(Default)]
struct Marking {
    due: u16,
    missing: u16,
}

impl Hand {
    /// A program's or a careful typist's, who leaves out no mark of a kind that the sheet has.
    pub fn careful(marks_captures: bool, marks_checks: bool) -> Self {
        let missing = |is_habit| if is_habit { 5.5 } else { 0.0 };
        Self {
            slip: 6.0,
            far_slip: 3.5,
            false_mark: 7.0,
            missing_capture: missing(marks_captures),
            missing_check: missing(marks_checks),
        }
    }

    /// The same writer at the board, where one move in twelve goes wrong.
    pub fn hurried(self) -> Self {
        Self {
            slip: 2.5,
            far_slip: 0.0,
            false_mark: 5.0,
            missing_capture: self.missing_capture.min(2.5),
            missing_check: self.missing_check.min(1.2),
        }
    }

    /// What it costs to believe that some marks were written for a move.
    #[inline]
    pub fn misfit(&self, written: Marks, played: Move, after: &Position) -> f32 {
        let cost = |is_written: bool, is_due: bool, missing: f32| match (is_written, is_due) {
            (true, false) => self.false_mark,
            (false, true) => missing,
            _ => 0.0,
        };
        let is_false_mate = written.mark == Mark::Mate && after.has_moves(1);
        cost(written.capture, played.is_capture(), self.missing_capture)
            + cost(written.mark != Mark::None, after.in_check(), self.missing_check)
            + cost(is_false_mate, false, 0.0)
    }
}

impl Tally {
    pub fn count(&mut self, written: Marks, played: Move, after: &Position) {
        self.moves += 1;
        self.captures.count(played.is_capture(), written.capture);
        self.checks.count(after.in_check(), written.mark != Mark::None);
    }

    /// The habits that were seen, and none better than those of `best`.
    pub fn hand(&self, best: Hand) -> Hand {
        // The first slip only shows that the sheet needs a repair.
        let rate = (f32::from(self.slips.saturating_sub(1)) + 0.25) / (f32::from(self.moves) + 10.0);
        let slip = (-rate.ln()).clamp(2.0, best.slip);
        Hand {
            slip,
            far_slip: best.far_slip * (slip - TIDY).max(0.0) / (best.slip - TIDY),
            false_mark: best.false_mark.min(slip + 2.5),
            missing_capture: self.captures.cost().min(best.missing_capture),
            missing_check: self.checks.cost().min(best.missing_check),
        }
    }
}

impl Marking {
    fn count(&mut self, is_due: bool, is_written: bool) {
        self.due += u16::from(is_due);
        self.missing += u16::from(is_due && !is_written);
    }

    fn cost(&self) -> f32 {
        -((f32::from(self.missing) + 0.25) / (f32::from(self.due) + 1.0)).ln()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slips_and_missing_marks_cost_less_on_a_sheet_that_has_many() {
        let hand = |slips, missing| {
            let tally = Tally { moves: 80, slips, captures: Marking { due: 20, missing }, checks: Marking::default() };
            tally.hand(Hand::careful(true, false))
        };
        let (tidy, sloppy) = (hand(1, 0), hand(9, 10));
        assert!(tidy.slip > 5.5 && sloppy.slip < 2.5);
        assert!(tidy.missing_capture > 4.0 && sloppy.missing_capture < 1.0);
        assert_eq!(tidy.missing_check, 0.0);
    }
}
