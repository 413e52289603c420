//! Replays one scanned game on the rules: for variations, Chess960, very long games, and lanes that had a doubt.

use super::code;
use super::lanes::Finish;
use crate::game::{Branches, Needs};
use crate::pgn::limits;
use crate::rules::{Ply, Position};

#[derive(Default)]
pub(super) struct Scalar {
    line: Vec<Ply>,
    /// If the movetext is needed: the plies of all lines, in the order of the text.
    pub all: Vec<Ply>,
}

impl Scalar {
    /// Always keeps the line. `main_line` skips variations.
    #[inline(always)]
    pub fn replay(&mut self, start: &Position, codes: &[u32], main_line: bool, needs: Needs) -> Option<Finish<'_>> {
        let all_lines = needs.includes(Needs::MOVETEXT);
        let mut lines = Branches::new(*start);
        self.line.clear();
        self.all.clear();
        for &code in codes {
            let is_skipped = main_line && !all_lines && !lines.is_main();
            if code & code::MOVE != 0 && !is_skipped {
                let played = code::resolve(code, &lines.now)?;
                lines.advance().play_inline(played);
                let ply = Ply::new(&lines.before, played, &lines.now);
                let false_check = code & code::SAYS_CHECK != 0 && !ply.gives_check()
                    || code & code::SAYS_MATE != 0 && !ply.gives_mate();
                if false_check || code & code::SAYS_CAPTURE != 0 && !played.is_capture() {
                    return None;
                }
                if lines.is_main() {
                    self.line.push(ply);
                }
                if all_lines {
                    self.all.push(ply);
                }
            } else if code & code::NUMBER != 0 {
                (code & 0xFFFF == lines.now.fullmove || is_skipped).then_some(())?;
            } else if code == code::OPEN {
                (lines.depth() < limits::NESTING).then_some(())?;
                lines.open();
            } else if code == code::CLOSE {
                lines.close();
            }
        }
        Some(Finish { last: lines.now, plies: self.line.len() as u32, line: &self.line, may_overrun: true })
    }
}
