//! The right line from a position of a game, as a worksheet gives it.
//!
//! It follows the game, and turns into a variation where that has a better move.

use super::accuracy::Judgement;
use super::comment::Notes;
use super::motif::Line;
use super::review::{is_better_line, parts, refutation};
use crate::chess::game::Node;
use crate::chess::rules::Move;

/// A point that a game makes later than this belongs to another position.
const FARTHEST_POINT: usize = 15;
/// An annotator's line of at most so many plies is given whole, even if it wins nothing.
const SHORT_LINE: usize = 9;

/// The best play that a game knows from one of its positions.
#[derive(Default)]
pub(crate) struct BestPlay {
    pub moves: Vec<Move>,
    /// The error that follows the moves, and for which the game has no better move.
    pub error: Option<Move>,
    /// The plies up to the solver's last move that is marked as good.
    praised_plies: usize,
    /// The moves end in a line that an engine has added.
    is_by_engine: bool,
}

/// A move with its signs, comments and variations.
#[derive(Clone, Copy)]
struct Annotated<'a> {
    played: Move,
    notes: &'a [Node],
    /// The nodes from the line's next move on.
    later: &'a [Node],
}

impl<'a> Annotated<'a> {
    /// The first move of the line that some nodes go on with.
    fn first(nodes: &'a [Node]) -> Option<Self> {
        let (&Node::Move(ply), rest) = split_notes(nodes).1.split_first()? else { return None };
        let (notes, later) = split_notes(rest);
        Some(Self { played: ply.played(), notes, later })
    }

    fn has_sign(self, signs: &[u32]) -> bool {
        parts(self.notes).any(|part| matches!(part, [Node::Nag(nag)] if signs.contains(nag)))
    }

    /// Whether it has `!` or `!!`.
    fn is_praised(self) -> bool {
        self.has_sign(&[1, 3])
    }

    /// Whether it has `?`, `??` or `?!`.
    fn is_blamed(self) -> bool {
        self.has_sign(&[2, 4, 6])
    }

    /// Whether an analysis or the evaluations call it an error, and no annotator has overruled them.
    fn is_refuted(self, text: &str, notes: Option<&Notes>) -> bool {
        let falls = notes.and_then(|notes| notes.swing).is_some_and(|swing| swing.judgement() != Judgement::Sound);
        (falls || refutation(self.notes, text).is_some()) && !self.is_praised()
    }

    /// The best of the moves in its place, with its variation: one that is praised, the engine's, or else the first.
    fn best_alternative(self, text: &str) -> Option<(Self, &'a [Node])> {
        let variations = parts(self.notes).filter(|part| part[0] == Node::Open);
        let alternatives = variations.filter_map(|variation| Some((Self::first(&variation[1..])?, variation)));
        alternatives
            .filter(|(other, _)| other.played != self.played && !other.is_blamed())
            .min_by_key(|(other, variation)| (!other.is_praised(), !is_better_line(variation, text)))
    }
}

/// Parts some nodes before the next move or the end of their line.
fn split_notes(nodes: &[Node]) -> (&[Node], &[Node]) {
    let notes = parts(nodes).take_while(|part| matches!(part[0], Node::Comment(_) | Node::Nag(_) | Node::Open));
    nodes.split_at(notes.map(<[Node]>::len).sum())
}

impl BestPlay {
    /// `nodes` are those after the position. `notes` are those of the moves after it, if it is on the main line.
    pub fn new(mut nodes: &[Node], text: &str, mut notes: &[Notes]) -> Self {
        let mut play = Self::default();
        while let Some(next) = Annotated::first(nodes) {
            let is_solvers = play.moves.len().is_multiple_of(2);
            let own_notes = notes.split_off_first();
            let is_error = next.is_blamed() || next.is_refuted(text, own_notes);
            let is_better = |other: &Annotated| is_error || is_solvers && other.is_praised() && !next.is_praised();
            if let Some((_, variation)) = next.best_alternative(text).filter(|(other, _)| is_better(other)) {
                play.is_by_engine = is_better_line(variation, text);
                nodes = &variation[1..];
                notes = &[];
            } else if is_error && is_solvers {
                play.error = Some(next.played);
                break;
            } else {
                play.moves.push(next.played);
                if is_solvers && next.is_praised() && play.moves.len() <= FARTHEST_POINT {
                    play.praised_plies = play.moves.len();
                }
                nodes = next.later;
            }
        }
        play
    }

    /// Cuts the moves where their point is made. `line` makes a line of some moves from the position.
    pub fn cut(&mut self, line: impl Fn(&[Move]) -> Line) {
        let near = line(&self.moves[..self.moves.len().min(FARTHEST_POINT)]);
        let is_given_whole = self.moves.len() <= SHORT_LINE && self.error.is_none() && !self.is_by_engine;
        let plies = match near.point(&near.positions[0]) {
            Some(point) => point.moves.len(),
            None if is_given_whole => self.moves.len(),
            None => 1,
        };
        self.moves.truncate(plies.max(self.praised_plies));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::notation::write;
    use crate::chess::replay::game;
    use crate::query::classify::annotation;

    /// The solution from the position after 1. e4 e5 2. Bc4 Nc6, or `not` and the error.
    fn solution(moves: &str) -> String {
        let text = format!("1. e4 e5 2. Bc4 Nc6 {moves} *");
        let game = game(&text);
        let start = game.positions().nth(4).unwrap();
        let mut play = BestPlay::new(&game.nodes[4..], &game.text, &annotation::main_line(&game)[4..]);
        play.cut(|moves| Line::new(None, start, moves.iter().copied()));
        match play.error.filter(|_| play.moves.is_empty()) {
            Some(error) => format!("not {}", write::words(&start, &[error])),
            None => write::words(&start, &play.moves),
        }
    }

    #[test]
    fn an_error_gives_way_to_its_best_variation() {
        assert_eq!(solution("3. Bxf7+?? (3. Qg4?) (3. Nf3 Bc5) Kxf7"), "Nf3 Bc5");
        assert_eq!(solution("3. Bxf7+ $2 (3. Nf3) (3. d3!) Kxf7"), "d3");
        assert_eq!(solution("3. Bxf7+ {[%refutation Kxf7]} (3. a3) (3. Nf3 Nf6 {[%best]})"), "Nf3");
        assert_eq!(solution("3. Bxf7+?? Kxf7"), "not Bxf7+");
    }

    #[test]
    fn a_variation_replaces_a_sound_move_only_if_it_is_praised() {
        assert_eq!(solution("3. Nf3 (3. d3) Nf6"), "Nf3 Nf6");
        assert_eq!(solution("3. Nf3 (3. d3!) Nf6"), "d3");
    }

    #[test]
    fn the_solvers_later_error_is_no_part_of_the_solution() {
        assert_eq!(solution("3. Qh5 Nf6?? 4. d3?? (4. Qxf7#) Nxh5"), "Qh5 Nf6 Qxf7#");
        assert_eq!(solution("3. Qh5 {[%eval 0]} g6 {[%eval 0]} 4. Qxg6 {[%eval -8]} hxg6"), "Qh5");
    }

    #[test]
    fn a_long_line_ends_at_its_gain_or_at_its_last_good_move() {
        let rest = "5. a3 a6 6. h3 h6 7. b3 b6 8. g3 g6";
        assert_eq!(solution(&format!("3. Nf3 Qg5 4. Nxg5 Nd8 {rest}")), "Nf3 Qg5 Nxg5");
        assert_eq!(solution(&format!("3. Nf3 Nf6 4. d3! d6 {rest}")), "Nf3 Nf6 d3");
    }
}
