//! Replays one scanned game on the rules: for variations, Chess960, very long games, and lanes that had a doubt.

use super::code;
use super::lanes::Finish;
use crate::pgn::limits;
use crate::pgn::write::Line;
use crate::rules::{Ply, Position};

/// Always keeps the line, but without `all_checks` only the checks that are marked. `main_line` skips variations.
#[inline(always)]
pub(super) fn replay(start: &Position, codes: &[u32], main_line: bool, all_checks: bool) -> Option<Finish> {
    let (mut line, mut outer) = (Line { before: *start, now: *start }, Vec::new());
    let mut plies = Vec::with_capacity(codes.len());
    for &code in codes {
        let skipped = main_line && !outer.is_empty();
        if code & code::MOVE != 0 && !skipped {
            let played = code::resolve(code, &line.now)?;
            line.before = line.now;
            line.now.play_inline(played);
            let check = (code & code::SAYS_CHECK != 0 || all_checks && outer.is_empty()) && line.now.in_check();
            let false_check =
                code & code::SAYS_CHECK != 0 && !check || code & code::SAYS_MATE != 0 && line.now.has_moves(1);
            if false_check || code & code::SAYS_CAPTURE != 0 && !played.is_capture() {
                return None;
            }
            if outer.is_empty() {
                plies.push(Ply::new(played, check));
            }
        } else if code & code::NUMBER != 0 {
            (code & 0xFFFF == line.now.fullmove || skipped).then_some(())?;
        } else if code == code::OPEN {
            (outer.len() < limits::NESTING).then_some(())?;
            outer.push(line);
            line.now = line.before;
        } else if code == code::CLOSE {
            line = outer.pop()?;
        }
    }
    let (last, count) = (line.now, plies.len() as u32);
    outer.is_empty().then_some(Finish { last, plies: count, line: plies, may_overrun: true })
}
