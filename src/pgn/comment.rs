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

/// Looks past the first `}` for the `depth` more that would balance the comment.
#[cold]
fn nested(input: &[u8], first: Extent, mut depth: usize, nest: bool) -> Extent {
    /// Braces that are looked at, so that a flood of them is not read again and again.
    const BRACES: usize = 40;
    let after = &input[first.length..input.len().min(first.length + limits::LINE_BYTES)];
    let (mut from, mut in_comment, mut prose) = (0, false, false);
    for (count, at) in memchr2_iter(b'{', b'}', after).enumerate() {
        let stretch = &after[from..at];
        if count == BRACES || game_start(stretch).is_some() {
            return first;
        }
        prose |= !in_comment && loose_tokens(stretch).any(|kind| kind == Kind::Unreadable);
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
