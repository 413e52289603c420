//! What is kept of a block's games to make their trees from, once the replay has given the plies.

use std::ops::Range;

use super::comments::Comment;
use super::tokens::Read;
use super::wave::{WAVES, Wave};
use super::{code, meaning};
use crate::chess::game::Node;
use crate::chess::pgn::Span;

/// One game's share of each column of [`Sketches`].
struct Sketch {
    meanings: Range<usize>,
    comments: Range<usize>,
    /// Where the game's codes start in each wave.
    firsts: [u32; WAVES],
}

#[derive(Default)]
pub(super) struct Sketches {
    sketches: Vec<Sketch>,
    meanings: Vec<u64>,
    comments: Vec<Comment>,
}

impl Sketches {
    pub fn clear(&mut self) {
        self.sketches.clear();
        self.meanings.clear();
        self.comments.clear();
    }

    /// Keeps a game that is about to be decoded into the waves, and gives its number.
    pub fn keep(&mut self, read: Read, waves: &[Wave; WAVES]) -> u32 {
        let depths = if read.bare.is_some() { 1 } else { WAVES };
        let mut firsts = [0; WAVES];
        for (first, wave) in firsts.iter_mut().zip(&waves[..depths]) {
            *first = wave.used as u32;
        }
        let meanings = append(&mut self.meanings, read.meanings);
        let comments = append(&mut self.comments, read.comments);
        self.sketches.push(Sketch { meanings, comments, firsts });
        self.sketches.len() as u32 - 1
    }

    /// Makes the tree of a game that has been replayed, and whose movetext starts at `offset`.
    pub fn nodes(&self, number: u32, offset: u32, waves: &[Wave; WAVES], nodes: &mut Vec<Node>) {
        let sketch = &self.sketches[number as usize];
        let (meanings, mut comments) =
            (&self.meanings[sketch.meanings.clone()], &self.comments[sketch.comments.clone()]);
        let node_of =
            |Comment { text, .. }: &Comment| Node::Comment(Span { start: offset + text.start, end: offset + text.end });
        let (mut places, mut depth) = (sketch.firsts.map(|first| first as usize), 0);
        let (mut plies, mut place) = (&waves[0].plies[..], places[0]);
        for (&meaning, index) in meanings.iter().zip(0..) {
            while let [comment, later @ ..] = comments
                && comment.tokens_before == index
            {
                nodes.push(node_of(comment));
                comments = later;
            }
            let code = meaning as u32;
            if code & code::MOVE != 0 {
                nodes.push(Node::Move(plies[place]));
                place += 1;
            } else if code == code::OPEN || code == code::CLOSE && depth > 0 {
                nodes.push(if code == code::OPEN { Node::Open } else { Node::Close });
                places[depth] = place;
                depth = if code == code::OPEN { depth + 1 } else { depth - 1 };
                plies = &waves[depth].plies;
                place = places[depth];
            }
            if meaning::has_nags(meaning) {
                nodes.extend(meaning::nags(meaning).map(|nag| Node::Nag(nag.into())));
            }
        }
        nodes.extend(comments.iter().map(node_of));
    }
}

/// Gives the places that the items have got.
fn append<T: Copy>(column: &mut Vec<T>, items: &[T]) -> Range<usize> {
    let start = column.len();
    column.extend_from_slice(items);
    start..column.len()
}
