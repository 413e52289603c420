//! Decides which positions of a game are searched, and how long.
//!
//! Most moves are plainly sound, so a quick search of each position is enough for them. The game is searched from its
//! end, which lets the engine's hash table carry what happened later. Then both ends of each move that looks like an
//! error get the full budget, until no such move is left.

use super::search::{Answer, Effort, Question, Searcher};
use crate::chess::game::Game;
use crate::chess::rules::{Move, MoveKind, Position};
use crate::chess::tablebase::Tablebase;
use crate::query::classify::accuracy::{AT_START, Judgement};
use crate::query::classify::annotation;
use crate::query::classify::comment::{Eval, Swing};
use crate::query::classify::review;

/// The evaluation of a position that the tablebase has as won, unless the engine sees the mate.
pub(super) const CERTAIN_WIN: i64 = 10_000;
/// The most moves that an engine is told of. Older engines have room for few more.
const LONGEST_HISTORY: usize = 400;
/// The plies of a line from the tablebase.
const TABLEBASE_PLIES: usize = 6;

#[derive(Clone, Copy, Default)]
pub(crate) struct Plan<'a> {
    /// Each position gets the full budget.
    pub is_exhaustive: bool,
    pub tablebase: Option<&'a Tablebase>,
}

/// What is known of one position of the main line.
#[derive(Clone, Default)]
pub(super) struct Assessment {
    /// The evaluation that the game came with, from the side to move. It is never changed.
    pub given: Option<Eval>,
    /// The engine's or the tablebase's, from the side to move.
    found: Option<Eval>,
    pub line: Vec<Move>,
    effort: Option<Effort>,
    /// The tablebase's result for the side to move.
    pub wdl: Option<i8>,
}

/// A main line with an assessment of each of its positions.
pub(super) struct Assessed {
    pub moves: Vec<Move>,
    pub positions: Vec<Position>,
    pub assessments: Vec<Assessment>,
    /// By move, whether an earlier analysis has explained it.
    is_explained: Vec<bool>,
    has_usual_start: bool,
}

/// An evaluation of the position after a move, as one of the position before it.
fn before_move(after: Eval) -> Eval {
    match after {
        Eval::Mate(moves) if moves <= 0 => Eval::Mate(1 - moves),
        eval => eval.times(-1),
    }
}

/// The evaluation of a position in which a side has won. In some variants that is the side to move.
fn decided(position: &Position) -> Option<Eval> {
    position.winner().map(|winner| Eval::Mate((winner == position.turn).into()))
}

/// Whether a game has all that an analysis would add to it.
pub(crate) fn is_analysed(game: &Game) -> bool {
    let assessed = Assessed::new(game);
    (1..assessed.positions.len()).all(|ply| assessed.eval(ply).is_some()) && assessed.new_errors().next().is_none()
}

impl Assessed {
    /// Takes over what the game's comments already say.
    fn new(game: &Game) -> Self {
        let positions: Vec<Position> = game.positions().collect();
        let mut assessments = vec![Assessment::default(); positions.len()];
        for (ply, notes) in (1..positions.len()).zip(annotation::main_line(game)) {
            assessments[ply].given = notes.eval.map(|eval| eval.times(positions[ply].turn.pick(1, -1)));
        }
        if let Some(last) = assessments.last_mut() {
            last.found = decided(&game.last);
        }
        let is_explained =
            review::by_moves(game).into_iter().map(|nodes| review::refutation(nodes, &game.text).is_some());
        Self {
            moves: game.moves().collect(),
            positions,
            assessments,
            is_explained: is_explained.skip(1).collect(),
            has_usual_start: game.is_usual_chess(),
        }
    }

    /// Gives each position that has no evaluation its first one.
    pub fn scan<S: Searcher>(game: &Game, plan: Plan, searcher: &mut S) -> Result<Self, S::Error> {
        let mut assessed = Self::new(game);
        let effort = if plan.is_exhaustive { Effort::Full } else { Effort::Quick };
        for ply in (usize::from(assessed.has_usual_start)..assessed.positions.len()).rev() {
            if assessed.eval(ply).is_none() {
                assessed.assess(ply, effort, plan, searcher)?;
            }
        }
        Ok(assessed)
    }

    pub fn of<S: Searcher>(game: &Game, plan: Plan, searcher: &mut S) -> Result<Self, S::Error> {
        let mut assessed = Self::scan(game, plan, searcher)?;
        loop {
            assessed.follow_best_moves();
            let Some(ply) = assessed.next_in_doubt() else { return Ok(assessed) };
            assessed.assess(ply, Effort::Full, plan, searcher)?;
        }
    }

    /// The evaluation of the position after so many plies, from the side to move.
    pub fn eval(&self, ply: usize) -> Option<Eval> {
        let Assessment { given, found, .. } = self.assessments[ply];
        if ply == 0 && self.has_usual_start { Some(AT_START) } else { given.or(found) }
    }

    /// The evaluations around the move with this index, from the mover's side.
    pub fn swing(&self, index: usize) -> Option<Swing> {
        let after = self.eval(index + 1).filter(|&eval| eval != Eval::Mate(0))?;
        Some(Swing { before: self.eval(index)?, after: after.times(-1) })
    }

    pub fn judgement(&self, index: usize) -> Judgement {
        let is_choice = self.moves[index].kind() != MoveKind::Pass && self.positions[index].has_moves(2);
        self.swing(index).filter(|_| is_choice).map_or(Judgement::Sound, Swing::judgement)
    }

    /// The indices of the errors that no earlier analysis has explained.
    pub fn new_errors(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.moves.len()).filter(|&index| !self.is_explained[index] && self.judgement(index) != Judgement::Sound)
    }

    /// The last position that a judgement hangs on, and that has not had the full budget.
    fn next_in_doubt(&self) -> Option<usize> {
        // A forced move has the evaluation of the position that it leads to.
        let deciding = |ply: usize| {
            (ply..self.moves.len()).find(|&ply| self.positions[ply].has_moves(2)).unwrap_or(self.moves.len())
        };
        let mut ends = self.new_errors().rev().flat_map(|index| [deciding(index + 1), index + 1, index]);
        ends.find(|&ply| self.assessments[ply].effort < Some(Effort::Full))
    }

    /// Where the best move was played, the next position's evaluation has looked a ply further, and counts for both.
    fn follow_best_moves(&mut self) {
        for index in (0..self.moves.len()).rev() {
            let [own, next] = [index, index + 1].map(|ply| &self.assessments[ply]);
            let is_forced = !self.positions[index].has_moves(2) && self.moves[index].kind() != MoveKind::Pass;
            let is_best = own.line.first() == Some(&self.moves[index]);
            let is_error = self.judgement(index) != Judgement::Sound;
            let is_sure = next.effort >= own.effort && next.given.is_none();
            if is_forced || is_best && is_sure && is_error {
                let line = [&self.moves[index..=index], &next.line].concat();
                self.assessments[index].found = self.eval(index + 1).map(before_move).or(own.found);
                self.assessments[index].line = line;
            }
        }
    }

    fn assess<S: Searcher>(
        &mut self,
        ply: usize,
        effort: Effort,
        plan: Plan,
        searcher: &mut S,
    ) -> Result<(), S::Error> {
        let position = self.positions[ply];
        let wdl = plan.tablebase.and_then(|tablebase| tablebase.wdl(&position));
        let is_forced = !position.has_moves(2) && self.moves.get(ply).is_some_and(|it| it.kind() != MoveKind::Pass);
        let mut answer = match () {
            () if let Some(eval) = decided(&position) => Answer { eval: Some(eval), line: Vec::new() },
            () if is_forced => Answer { eval: self.eval(ply + 1).map(before_move), line: vec![self.moves[ply]] },
            () if !position.has_moves(1)
                || position.insufficient_material()
                || wdl.is_some_and(|wdl| wdl.abs() < 2) =>
            {
                Answer { eval: Some(Eval::Centipawns(0)), line: Vec::new() }
            }
            () => searcher.search(&self.question(ply, effort))?,
        };
        if let Some((tablebase, wdl)) = plan.tablebase.zip(wdl).filter(|_| !position.is_checkmate()) {
            let sign = i64::from(wdl / 2);
            if sign == 0 || answer.eval.and_then(Eval::mate).is_none_or(|moves| moves.signum() != sign) {
                answer =
                    Answer { eval: Some(Eval::Centipawns(sign * CERTAIN_WIN)), line: best_line(tablebase, position) };
            }
        }
        let own = &mut self.assessments[ply];
        *own = Assessment { given: own.given, found: answer.eval, line: answer.line, effort: Some(effort), wdl };
        Ok(())
    }

    /// No engine takes a pass, so the history starts after the last.
    pub fn question(&self, ply: usize, effort: Effort) -> Question<'_> {
        let after_pass =
            self.moves[..ply].iter().rposition(|played| played.kind() == MoveKind::Pass).map_or(0, |it| it + 1);
        let first = after_pass.max(ply.saturating_sub(LONGEST_HISTORY));
        Question { start: self.positions[first], moves: &self.moves[first..ply], position: self.positions[ply], effort }
    }
}

fn best_line(tablebase: &Tablebase, mut position: Position) -> Vec<Move> {
    let mut line = Vec::new();
    while line.len() < TABLEBASE_PLIES
        && !position.insufficient_material()
        && let Some(best) = tablebase.best_move(&position)
    {
        position.play(best);
        line.push(best);
    }
    line
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::chess::notation::{Language, San};
    use crate::chess::replay::game;

    /// An engine that has one answer for each ply: White's evaluation and a line. Past those, all is level.
    pub struct Scripted {
        pub answers: Vec<(usize, Eval, &'static str)>,
        pub asked: Vec<(usize, Effort)>,
    }

    impl Searcher for Scripted {
        type Error = ();

        fn search(&mut self, question: &Question) -> Result<Answer, ()> {
            let mut position = question.position;
            assert!(position.has_moves(1) && question.moves.iter().all(|played| played.kind() != MoveKind::Pass));
            let ply = 2 * (position.fullmove as usize - 1) + position.turn as usize;
            self.asked.push((ply, question.effort));
            let scripted = self.answers.iter().find(|answer| answer.0 == ply);
            let (_, eval, words) = scripted.copied().unwrap_or((0, Eval::Centipawns(0), ""));
            let eval = Some(eval.times(position.turn.pick(1, -1)));
            let mut line = Vec::new();
            for word in words.split_whitespace() {
                line.push(San::from_word(word.as_bytes()).unwrap().resolve(&position, Language::ENGLISH).unwrap());
                position.play(line[line.len() - 1]);
            }
            Ok(Answer { eval, line })
        }
    }

    fn asked(text: &str, answers: &[(usize, Eval, &'static str)]) -> (Assessed, Vec<(usize, Effort)>) {
        let mut engine = Scripted { answers: answers.into(), asked: Vec::new() };
        (Assessed::of(&game(text), Plan::default(), &mut engine).unwrap(), engine.asked)
    }

    #[test]
    fn only_the_ends_of_an_error_get_the_full_budget_and_a_mate_none() {
        let (assessed, asked) =
            asked("1. f3 e5 2. g4 Qh4# *", &[(3, Eval::Mate(-1), "Qh4#"), (2, Eval::Centipawns(0), "e4")]);
        let [quick, full] = [Effort::Quick, Effort::Full];
        assert_eq!(asked, [(3, quick), (2, quick), (1, quick), (3, full), (2, full)]);
        assert!(assessed.new_errors().eq([2]));
    }

    #[test]
    fn a_forced_move_a_pass_and_an_evaluation_that_is_there_need_no_search() {
        let (assessed, asked) = asked("1. e4 {[%eval 0.2]} f6 2. Qh5+ g6 3. -- *", &[(4, Eval::Centipawns(-30), "")]);
        assert_eq!(asked.iter().map(|&(ply, _)| ply).collect::<Vec<_>>(), [5, 4, 2]);
        assert_eq!([1, 3].map(|ply| assessed.eval(ply)), [Some(Eval::Centipawns(-20)), Some(Eval::Centipawns(30))]);
    }

    #[test]
    fn the_engines_own_move_is_no_error() {
        let answers = [(3, Eval::Centipawns(-300), ""), (2, Eval::Centipawns(0), "g4"), (1, Eval::Centipawns(0), "e5")];
        let (assessed, _) = asked("1. f3 e5 2. g4 *", &answers);
        assert_eq!(assessed.eval(2), Some(Eval::Centipawns(-300)));
        assert_eq!(assessed.new_errors().next(), None);
    }
}
