//! The nodes of a game's tree.

use crate::chess::pgn::Span;
use crate::chess::rules::Ply;

/// A tree lies flat, in the order in which it is written: a variation stands between its brackets, after the move that
/// it replaces. Brackets always pair up, and no variation is empty.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Node {
    Move(Ply),
    /// A move at or after an error in its line, as it was written.
    Unplayed(Span),
    /// The text without its delimiters.
    Comment(Span),
    Nag(u32),
    Open,
    Close,
}

impl Node {
    /// Each node with the number of variations that it lies in. A bracket lies in its own variation.
    pub fn with_depths(nodes: &[Self]) -> impl Iterator<Item = (Self, usize)> {
        let mut depth = 0;
        nodes.iter().map(move |&node| {
            depth += usize::from(node == Self::Open);
            let own = depth;
            depth -= usize::from(node == Self::Close);
            (node, own)
        })
    }

    /// Passes over the rest of a variation that has just been opened.
    #[cold]
    pub fn skip_variation(nodes: &mut std::slice::Iter<Self>) {
        let mut depth = 1;
        while depth > 0
            && let Some(node) = nodes.next()
        {
            depth += i32::from(*node == Self::Open) - i32::from(*node == Self::Close);
        }
    }

    /// Ends a variation in a tree that is being built.
    #[inline]
    pub fn close(nodes: &mut Vec<Self>) {
        if nodes.pop_if(|last| *last == Self::Open).is_none() {
            nodes.push(Self::Close);
        }
    }
}
