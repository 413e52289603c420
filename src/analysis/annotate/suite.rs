//! A position of a test suite, and how an engine has done on it.

use super::search::{Answer, Effort, Question};
use crate::chess::game::Game;
use crate::chess::notation::{Notation, San};
use crate::chess::rules::{Move, Position};
use crate::query::classify::comment::Eval;
use crate::query::classify::puzzle;

pub(crate) struct Task<'a> {
    game: &'a Game<'a>,
    /// The moves of the row's line. With a Lichess puzzle, the first leads to the position.
    moves: Vec<Move>,
    lead_in: usize,
    pub position: Position,
}

#[derive(Clone, PartialEq, Debug)]
pub(crate) struct Solution {
    /// The engine's move in SAN.
    pub best: Option<String>,
    /// From White's side.
    pub eval: Option<Eval>,
    /// `None` if the row does not say what is right.
    pub is_solved: Option<bool>,
    /// What the move earns, and the most that any does.
    pub points: Option<[u32; 2]>,
}

impl<'a> Task<'a> {
    /// The task of a valid row.
    pub fn new(game: &'a Game) -> Self {
        let moves: Vec<Move> = game.moves().collect();
        let lead_in = puzzle::lead_in(game).min(moves.len());
        Self { game, position: game.positions().nth(lead_in).unwrap_or(game.start), moves, lead_in }
    }

    /// `None` if the position has no move.
    pub fn question(&self) -> Option<Question<'_>> {
        let Self { game, position, .. } = self;
        let moves = &self.moves[..self.lead_in];
        position.has_moves(1).then_some(Question {
            start: game.start,
            moves,
            position: *position,
            effort: Effort::Full,
        })
    }

    fn read(&self, word: &str) -> Option<Move> {
        San::from_word(word.trim_end_matches(['!', '?']).as_bytes())?.resolve(&self.position, self.game.language)
    }

    /// Whether an operation such as `bm` names a move, if the row has that operation.
    fn names(&self, operation: &str, played: Move) -> Option<bool> {
        let words = self.game.header().named(operation)?;
        Some(words.split([' ', ',']).any(|word| self.read(word) == Some(played)))
    }

    /// The moves that earn points in the Strategic Test Suite, whose `c0` is such as `f5=10, Bf2=3`.
    fn points(&self) -> Option<Vec<(Move, u32)>> {
        let item = |item: &str| {
            item.trim().rsplit_once('=').and_then(|(word, points)| self.read(word).zip(points.parse().ok()))
        };
        self.game.header().named("c0")?.split(',').filter(|item| !item.trim().is_empty()).map(item).collect()
    }

    pub fn solution(&self, answer: &Answer) -> Solution {
        let eval = answer.eval.map(|eval| eval.times(self.position.turn.pick(1, -1)));
        let Some(&best) = answer.line.first() else {
            return Solution { best: None, eval, is_solved: None, points: None };
        };
        let mates = self.position.after(best).winner() == Some(self.position.turn);
        let wanted_mate = self.game.header().named("dm").and_then(|moves| moves.trim().parse::<i64>().ok());
        let tests = [
            self.names("bm", best),
            self.names("am", best).map(|is_named| !is_named),
            wanted_mate.map(|most| answer.eval.and_then(Eval::mate).is_some_and(|moves| (1..=most).contains(&moves))),
            self.moves.get(self.lead_in).map(|&solution| solution == best || mates),
        ];
        let earned = |all: Vec<(Move, u32)>| {
            let own = all.iter().find(|&&(played, _)| played == best).map_or(0, |&(_, points)| points);
            Some([own, all.into_iter().map(|(_, points)| points).max()?])
        };
        Solution {
            best: Some(Notation::STANDARD.format(&self.position, best)),
            eval,
            is_solved: tests.into_iter().flatten().reduce(|all, passes| all && passes),
            points: self.points().and_then(earned),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::replay::game;

    fn solution(tags: &str, best: &str) -> (Option<bool>, Option<[u32; 2]>) {
        let text = format!("[FEN \"7k/P7/8/8/8/8/8/K7 w - - 0 1\"]{tags} *");
        let game = game(&text);
        let task = Task::new(&game);
        let solution = task.solution(&Answer { eval: Some(Eval::Mate(9)), line: vec![task.read(best).unwrap()] });
        (solution.is_solved, solution.points)
    }

    #[test]
    fn a_move_must_pass_each_operation_and_earns_its_own_points() {
        let sts = r#"[bm "a8=Q+ a8=R+"][c0 "a8=Q+=10, Kb2=3"]"#;
        assert_eq!(
            ["a8=Q", "a8=R", "Kb2"].map(|best| solution(sts, best)),
            [(Some(true), Some([10, 10])), (Some(true), Some([0, 10])), (Some(false), Some([3, 10]))]
        );
        assert_eq!(
            ["a8=B", "Kb2"].map(|best| solution(r#"[am "a8=B"][c0 "easy"]"#, best)),
            [(Some(false), None), (Some(true), None)]
        );
        assert_eq!(
            [r#"[dm "8"]"#, r#"[dm "9"]"#, ""].map(|tags| solution(tags, "Kb2").0),
            [Some(false), Some(true), None]
        );
    }
}
