//! Replays one line on the rules: for Chess960, variants and very long lines, without vectors, and where the lanes had a doubt.

use super::start::Start;
use crate::chess::rules::{Ply, Position};
use crate::chess::tuned::code;

/// The last position, if all moves are legal and their marks are true. Fills in the plies, and the start of each fork.
#[inline(always)]
pub(super) fn replay(start: &Position, codes: &[u32], plies: &mut [Ply], forks: &mut [Start]) -> Option<Position> {
    let (mut position, mut forks) = (*start, forks.iter_mut());
    for (&code, ply) in codes.iter().zip(plies) {
        let (before, played) = (position, code::resolve(code, &position)?);
        position.play_inline(played);
        *ply = Ply::new(&before, played, &position);
        let false_check = code & code::SAYS_CHECK != 0 && !ply.gives_check() && !ply.gives_mate();
        let false_capture = code & code::SAYS_CAPTURE != 0 && !played.is_capture();
        // The last move has lost its `#`, and no other can be mate.
        if false_check || false_capture || code & code::SAYS_MATE != 0 {
            return None;
        }
        if code & code::FORK != 0 {
            *forks.next()? = Start::Position(before);
        }
    }
    Some(position)
}
