//! Where a comment in braces ends.

use memchr::memchr2_iter;

use super::boundary::game_start;
use super::token::loose_tokens;
use super::{Kind, limits};

pub(super) struct Extent {
    pub length: usize,
    pub closed: bool,
    /// Reading a pair of braces inside it would give a longer comment.
    pub may_nest: bool,
    /// The answer could change if the input went on.
    pub met_end: bool,
}

/// The comment that starts `input`.
///
/// It ends at its first `}`. Braces nest only if `nest` asks for it, or the text that would otherwise be movetext has
/// words that are no moves. A comment that holds the start of a game and then meets a `{` or the end was left open.
#[inline]
pub(super) fn extent(input: &[u8], nest: bool) -> Extent {
    let open = |length, met_end| Extent { length, closed: false, may_nest: false, met_end };
    let (mut depth, mut searched) = (0, 0);
    for at in memchr2_iter(b'{', b'}', input) {
        if input[at] == b'}' {
            let first = Extent { length: at + 1, closed: true, may_nest: false, met_end: false };
            return if depth == 1 { first } else { nested(input, first, depth - 1, nest) };
        }
        if let Some(start) = (depth > 0).then(|| game_start(&input[searched..at])).flatten() {
            return open(searched + start, false);
        }
        depth += 1;
        searched = at;
    }
    open(game_start(&input[searched..]).map_or(input.len(), |start| searched + start), true)
}

fn has_prose(text: &[u8]) -> bool {
    loose_tokens(text).any(|kind| kind == Kind::Unreadable)
}

/// Whether the text of a comment looks as if its `}` had been lost, so that it runs over the game's moves from about
/// this number on and into the next comment.
pub(crate) fn swallows_moves(comment: &[u8], number: u32) -> bool {
    let Some(next) = memchr::memchr(b'{', comment).filter(|_| !comment.contains(&b'}')) else { return false };
    let kinds: Vec<Kind> = loose_tokens(&comment[..next]).filter(|kind| !matches!(kind, Kind::Nag(_))).collect();
    let goes_on = |pair: &[Kind]| {
        matches!(pair[0], Kind::Number { value, .. } if (number..=number + 1).contains(&value))
            && pair[1].is_clear_move()
    };
    kinds.last().is_some_and(|last| last.is_clear_move()) && kinds.windows(2).any(goes_on)
}

/// Looks past the first `}` for the `depth` more that would balance the comment.
#[cold]
fn nested(input: &[u8], first: Extent, mut depth: usize, nest: bool) -> Extent {
    /// Braces that are looked at, so that a flood of them is not read again and again.
    const BRACES: usize = 40;
    let after = &input[first.length..input.len().min(first.length + limits::LINE_BYTES)];
    let (mut from, mut in_comment, mut prose) = (0, false, false);
    for (count, at) in memchr2_iter(b'{', b'}', after).enumerate() {
        let stretch = &after[from..at];
        let last_line = stretch.rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        // After a semicolon that stands among moves, a brace is plain text.
        let is_comment = !in_comment
            && !prose
            && last_line.contains(&b';')
            && !has_prose(&stretch[..stretch.len() - last_line.len()])
            && last_line.split(|&byte| byte == b';').next().is_some_and(|moves| !has_prose(moves));
        if count == BRACES || is_comment || game_start(stretch).is_some() {
            return first;
        }
        prose |= !in_comment && has_prose(stretch);
        in_comment = after[at] == b'{';
        depth = if in_comment { depth + 1 } else { depth - 1 };
        from = at + 1;
        if depth == 0 {
            return if prose || nest {
                Extent { length: first.length + from, ..first }
            } else {
                Extent { may_nest: true, ..first }
            };
        }
    }
    Extent { met_end: after.len() < limits::LINE_BYTES && game_start(&after[from..]).is_none(), ..first }
}
