//! The positions of a game's lines, as they would be drawn.

use super::marks::{asks_for_diagram, drawn_marks, is_diagram};
use super::{Figure, Phrase};
use crate::chess::game::{Branches, Game, Node, Spot};
use crate::chess::notation::{Language, Notation, write};
use crate::chess::rules::Position;

/// A position of some line, with what the annotator put after the move that led to it.
pub(crate) struct Stop {
    pub before: Position,
    pub figure: Figure,
    pub spot: Spot,
    /// The index of the game's first node after this position.
    pub next_node: usize,
    pub is_main: bool,
    pub is_marked: bool,
}

impl Stop {
    pub fn ply(&self) -> usize {
        self.spot.ply as usize
    }

    /// `After 12... Nf6`.
    pub fn after_move(&self, notation: Notation, language: &Language) -> Option<String> {
        let played = notation.format(&self.before, self.figure.last_move?);
        Some(format!("{} {}{played}", Phrase::After.of(language), write::number(&self.before)))
    }

    fn new(lines: &Branches<Spot>, next_node: usize) -> Self {
        let Spot { position, played, .. } = lines.now;
        Self {
            before: lines.before.position,
            figure: Figure { last_move: played.map(|ply| ply.played()), ..Figure::new(position) },
            spot: lines.now,
            next_node,
            is_main: lines.is_main(),
            is_marked: false,
        }
    }
}

/// A stop for the start, and for each move and variation in the order of the text. After an error, it is `None`.
pub(crate) fn stops(game: &Game) -> Vec<Option<Stop>> {
    let mut walk = game.walk();
    let mut stops = vec![Some(Stop::new(&walk.lines, 0))];
    let mut nodes = 0;
    // The stop that an annotation belongs to, by its index.
    let mut current = Branches::new(0);
    while let Some(node) = walk.next() {
        nodes += 1;
        match (node, &mut stops[current.now]) {
            (Node::Comment(span), Some(stop)) => {
                let text = span.text(&game.text);
                stop.is_marked |= asks_for_diagram(text);
                stop.figure.marks.extend(drawn_marks(text));
            }
            (Node::Nag(nag), Some(stop)) => stop.is_marked |= is_diagram(nag),
            (Node::Comment(_) | Node::Nag(_), None) => {}
            (Node::Close, _) => current.close(),
            (Node::Open, _) => {
                current.open();
                current.now = stops.len();
                let fork = Stop { figure: Figure::new(walk.lines.now.position), ..Stop::new(&walk.lines, nodes) };
                stops.push(walk.lines.now.is_reached.then_some(fork));
            }
            (Node::Move(_) | Node::Unplayed(_), _) => {
                *current.advance() = stops.len();
                stops.push(walk.lines.now.is_reached.then(|| Stop::new(&walk.lines, nodes)));
            }
        }
    }
    stops
}
