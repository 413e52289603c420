//! What an analysis has written about the errors of a main line: each one's better line, and its refutation.
//!
//! ```text
//! 3... Nf6 $4 {[%eval #1]} {[%refutation ?? Qxf7#] Allows Qxf7 mate; g6 was better.} (3... g6 4. Qf3 {[%best]})
//! ```

use super::accuracy::Judgement;
use super::comment::{Notes, commands};
use super::motif::{self, Line};
use crate::chess::game::{Game, Node};
use crate::chess::notation::{Language, San};
use crate::chess::rules::{Move, Position};

/// The command whose value is the refutation in SAN. A sign comes first if the analysis has given the move that sign.
pub(crate) const REFUTATION: &str = "refutation";
/// The comment that ends the variation of the better line.
pub(crate) const BEST: &str = "[%best]";

/// The nodes of a main line: those before its first move, and then each move with all that follows it.
pub(crate) fn by_moves<'a>(game: &'a Game) -> Vec<&'a [Node]> {
    let is_move =
        |&(_, (node, depth)): &(usize, (Node, usize))| depth == 0 && matches!(node, Node::Move(_) | Node::Unplayed(_));
    let starts: Vec<usize> =
        Node::with_depths(&game.nodes).enumerate().filter(is_move).map(|(place, _)| place).collect();
    let ends = starts.iter().copied().chain([game.nodes.len()]);
    [0].into_iter().chain(starts.iter().copied()).zip(ends).map(|(start, end)| &game.nodes[start..end]).collect()
}

/// One move's nodes in parts: each variation with its brackets is one part, and so is each other node.
pub(crate) fn parts(mut nodes: &[Node]) -> impl Iterator<Item = &[Node]> {
    std::iter::from_fn(move || {
        let mut rest = nodes.iter();
        if *rest.next()? == Node::Open {
            Node::skip_variation(&mut rest);
        }
        nodes.split_off(..nodes.len() - rest.len())
    })
}

/// Whether a part is the variation that an analysis has added.
pub(crate) fn is_better_line(part: &[Node], text: &str) -> bool {
    matches!(part, [Node::Open, .., Node::Comment(span), Node::Close] if span.text(text).trim() == BEST)
}

/// The value of the command [`REFUTATION`] among one move's nodes.
pub(crate) fn refutation<'a>(nodes: &[Node], text: &'a str) -> Option<&'a str> {
    let comments =
        parts(nodes).filter_map(|part| if let [Node::Comment(span)] = part { Some(span.text(text)) } else { None });
    comments.flat_map(commands).find(|&(name, ..)| name == REFUTATION).map(|(_, value, _)| value)
}

/// An error of the main line, with the lines that show it.
pub(crate) struct Review {
    /// The line from the position before the move, in its place. It may be empty.
    pub better: Line,
    /// The opponent's line after the move. It may be empty.
    pub refutation: Line,
}

impl Review {
    /// `lead_in` is the move before the error, with the position before that.
    pub fn new(
        lead_in: Option<(Position, Move)>,
        before: Position,
        played: Move,
        better: Vec<Move>,
        refutation: Vec<Move>,
    ) -> Self {
        Self {
            better: Line::new(lead_in, before, better),
            refutation: Line::new(Some((before, played)), before.after(played), refutation),
        }
    }

    /// The better line up to its point, if it mates or wins material.
    pub fn missed(&self) -> Option<Line> {
        self.better.point(&self.better.positions[0])
    }

    /// The refutation up to its point, if it mates or wins more than the error itself has taken.
    pub fn allowed(&self) -> Option<Line> {
        self.refutation.point(&self.better.positions[0])
    }
}

pub(crate) fn motifs(line: Option<Line>) -> Option<String> {
    motif::names(&motif::find(&line?))
}

/// The review of each move of a main line that is an error, by its evaluations or by an analysis.
pub(crate) fn main_line(game: &Game, notes: &[Notes]) -> Vec<Option<Review>> {
    let mut lead_in = None;
    let mut reviews = Vec::new();
    for (((before, played), nodes), notes) in game.positions().zip(game.moves()).zip(&by_moves(game)[1..]).zip(notes) {
        let refutation = refutation(nodes, &game.text);
        let is_error = refutation.is_some() || notes.swing.is_some_and(|swing| swing.judgement() != Judgement::Sound);
        reviews.push(is_error.then(|| {
            let replies = play_words(before.after(played), refutation.unwrap_or_default());
            Review::new(lead_in, before, played, better_moves(nodes, &game.text, refutation.is_some()), replies)
        }));
        lead_in = Some((before, played));
    }
    reviews
}

/// The moves of the variation that our analysis has added. In that of another program, it is the move's first variation.
fn better_moves(nodes: &[Node], text: &str, is_ours: bool) -> Vec<Move> {
    let is_it = |part: &&[Node]| if is_ours { is_better_line(part, text) } else { part[0] == Node::Open };
    let variation = Node::with_depths(parts(nodes).find(is_it).unwrap_or_default()).filter(|&(_, depth)| depth == 1);
    variation.filter_map(|(node, _)| if let Node::Move(ply) = node { Some(ply.played()) } else { None }).collect()
}

/// Some moves in SAN, as far as they are legal.
pub(crate) fn play_words(mut position: Position, words: &str) -> Vec<Move> {
    let mut moves = Vec::new();
    for word in words.split_ascii_whitespace().skip_while(|word| word.starts_with('?')) {
        let written = San::from_word(word.as_bytes());
        let Some(played) = written.and_then(|it| it.resolve(&position, Language::ENGLISH)) else { break };
        position.play(played);
        moves.push(played);
    }
    moves
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::replay::game;
    use crate::query::classify::annotation;

    fn last_review(text: &str) -> Option<Review> {
        let game = game(text);
        main_line(&game, &annotation::main_line(&game)).pop().unwrap()
    }

    #[test]
    fn the_lines_of_an_analysis_are_told_from_a_persons() {
        let text = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 {[%refutation ?? Qxf7#] Bad.} (3... Nh6) (3... g6 4. Qf3 (4. Qd1) {[%best]}) *";
        let review = last_review(text).unwrap();
        assert_eq!(review.better.moves.iter().map(|played| played.to().text()).collect::<Vec<_>>(), ["g6", "f3"]);
        assert_eq!((motifs(review.missed()), motifs(review.allowed()).as_deref()), (None, Some("mate mateIn1")));
    }

    #[test]
    fn another_programs_first_variation_at_an_error_is_its_better_line() {
        let text = |eval| format!("1. e4 e5 2. Nf3 Qg5 {{[%eval 9.0]}} 3. d3 {{[%eval {eval}]}} (3. Nxg5 d6) *");
        assert_eq!(motifs(last_review(&text("0.5")).unwrap().missed()).as_deref(), Some("hangingPiece"));
        assert!(last_review(&text("9.0")).is_none());
    }
}
