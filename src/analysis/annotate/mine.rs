//! Finds the puzzles in a game: positions in which one line wins, and no other does.
//!
//! The evaluations point to the positions where a win arose or was thrown away. From each of those, the engine compares
//! the solver's two best moves at every turn, until the line has mated or won material.

use super::schedule::{Assessed, Plan};
use super::search::{Choice, Effort, MultiPv, Question};
use crate::chess::game::Game;
use crate::chess::rules::{Color, Move, MoveKind, Position};
use crate::query::classify::accuracy::win_chance;
use crate::query::classify::comment::Eval;
use crate::query::classify::motif::Line;

/// A side wins if it has these winning chances, in per cent. They are those of two pawns.
const WINNING: f64 = 67.6;
/// A position is looked at from these chances on, since its first evaluation may be too low.
const PROMISING: f64 = 62.0;
/// The chances that the move before a puzzle, or the game's move in it, must have lost.
const LEAST_SWING: f64 = 10.0;
/// The chances by which each of the solver's moves beats the next best.
const LEAST_GAP: f64 = 22.0;
/// The most moves that a solver has to find.
const MOST_MOVES: usize = 5;
/// A chance that both sides overlook comes back, and makes no second puzzle within so many plies.
const SAME_CHANCE: usize = 8;

#[derive(Clone, PartialEq, Debug)]
pub(crate) struct Puzzle {
    /// The plies of the game before the solver's position, of which there is at least one.
    pub ply: usize,
    /// The solver's moves and the replies between them.
    pub solution: Vec<Move>,
}

impl Puzzle {
    /// How many plies of the solution the game went on with.
    fn followed(&self, game: &Game) -> usize {
        game.moves().skip(self.ply).zip(&self.solution).take_while(|(played, right)| played == *right).count()
    }

    /// Whether the solver, in the game, left the solution with a move that does not mate.
    pub fn is_missed(&self, game: &Game) -> bool {
        let followed = self.followed(game);
        let own_move = game.line.get(self.ply + followed).filter(|_| followed.is_multiple_of(2));
        own_move.is_some() && !(game.mate && self.ply + followed + 1 == game.line.len())
    }

    /// The solution, with the move of the game that leads to it.
    pub fn line(&self, game: &Game) -> Line {
        let before = game.positions().nth(self.ply - 1).unwrap_or(game.start);
        let lead_in = game.line[self.ply - 1].played();
        Line::new(Some((before, lead_in)), before.after(lead_in), self.solution.iter().copied())
    }
}

/// The puzzles of a valid game that some sides have to solve, in its order.
pub(crate) fn mine<S: MultiPv>(
    game: &Game,
    solvers: &[Color],
    plan: Plan,
    searcher: &mut S,
) -> Result<Vec<Puzzle>, S::Error> {
    let assessed = Assessed::scan(game, plan, searcher)?;
    let mut puzzles: Vec<Puzzle> = Vec::new();
    for ply in 1..assessed.positions.len() {
        let is_inside_last = puzzles
            .last()
            .is_some_and(|last| ply < last.ply + last.solution.len() && ply <= last.ply + last.followed(game));
        if is_inside_last || !solvers.contains(&assessed.positions[ply].turn) || !is_promising(&assessed, ply) {
            continue;
        }
        let Some(solution) = solve(&assessed, ply, searcher)? else { continue };
        let is_same = |earlier: &Puzzle| ply - earlier.ply <= SAME_CHANCE && earlier.solution[0] == solution[0];
        if !puzzles.iter().any(is_same) {
            puzzles.push(Puzzle { ply, solution });
        }
    }
    Ok(puzzles)
}

/// Whether the side to move may have a win, which the last move has given it or which its own move has let go.
fn is_promising(assessed: &Assessed, ply: usize) -> bool {
    let chances_against = |ply: usize| {
        let eval = assessed.positions.get(ply).and_then(|_| assessed.eval(ply))?;
        Some(if eval == Eval::Mate(0) { 100.0 } else { 100.0 - win_chance(eval) })
    };
    let [before, after] = [ply - 1, ply + 1].map(chances_against);
    let best = assessed.eval(ply).map(win_chance).into_iter().chain(after).fold(0.0, f64::max);
    let has_swing = before.is_none() || [before, after].into_iter().flatten().any(|other| best - other >= LEAST_SWING);
    let is_real = assessed.moves[ply - 1].kind() != MoveKind::Pass && assessed.positions[ply].has_moves(2);
    best >= PROMISING && has_swing && is_real
}

/// The one winning line from a position of the game, up to where it has made its point.
fn solve<S: MultiPv>(assessed: &Assessed, ply: usize, searcher: &mut S) -> Result<Option<Vec<Move>>, S::Error> {
    let Question { start, moves: history, mut position, .. } = assessed.question(ply, Effort::Full);
    let lead_in = Some((assessed.positions[ply - 1], assessed.moves[ply - 1]));
    let mut moves = history.to_vec();
    for _ in 0..MOST_MOVES {
        let choice = searcher.compare(&Question { start, moves: &moves, position, effort: Effort::Full })?;
        let solved = moves.len() - history.len();
        let Some(&best) = choice.best.line.first().filter(|_| is_only(&choice, &position, solved)) else {
            // After two moves that had to be found, the point is also made where the win has become a matter of choice.
            let is_won = solved >= 4 && choice.best.eval.is_some_and(|eval| win_chance(eval) >= WINNING);
            return Ok(is_won.then(|| moves[history.len()..moves.len() - 1].into()));
        };
        let whole = Line::new(lead_in, assessed.positions[ply], [&moves[history.len()..], &choice.best.line].concat());
        moves.push(best);
        position.play(best);
        if let Some(plies) = point(&whole, &choice).filter(|&plies| plies <= solved + 1) {
            return Ok(Some(whole.moves[..plies].into()));
        }
        let reply = match choice.best.line.get(1) {
            Some(&reply) => Some(reply),
            None if position.has_moves(1) => searcher
                .search(&Question { start, moves: &moves, position, effort: Effort::Full })?
                .line
                .first()
                .copied(),
            None => None,
        };
        let Some(reply) = reply.filter(|&reply| position.after(reply).has_moves(1)) else { break };
        moves.push(reply);
        position.play(reply);
    }
    Ok(None)
}

/// Whether the best move wins and no other does. `solved` are the plies of the solution before it.
///
/// Once a mate is under way, a slower win is no rival, and any last move that mates is right.
fn is_only(choice: &Choice, position: &Position, solved: usize) -> bool {
    let mates = position.legal_moves().into_iter().filter(|&played| position.after(played).is_checkmate());
    if choice.best.line.first().is_some_and(|&best| position.after(best).is_checkmate()) {
        return solved > 0 || mates.count() == 1;
    }
    let Some(best) = choice.best.eval.filter(|&best| win_chance(best) >= WINNING) else { return false };
    let Some(second) = choice.second else { return !position.has_moves(2) };
    match (best, second) {
        (Eval::Mate(moves), Eval::Mate(others @ 1..)) if solved > 0 => moves < others,
        (Eval::Mate(_), _) if solved > 0 => true,
        _ => win_chance(second) < WINNING && win_chance(best) - win_chance(second) >= LEAST_GAP,
    }
}

/// The plies after which a line has mated or won material for good. The last of them is the solver's.
fn point(line: &Line, choice: &Choice) -> Option<usize> {
    let mates_soon = choice.best.eval.and_then(Eval::mate).is_some_and(|moves| moves <= MOST_MOVES as i64);
    if mates_soon {
        return line.ends_in_mate().then_some(line.moves.len());
    }
    let plies = line.point(line.before_exchange().unwrap_or(&line.positions[0]))?.moves.len();
    Some(plies - usize::from(plies.is_multiple_of(2)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::annotate::schedule::tests::Scripted;
    use crate::analysis::annotate::{Answer, Searcher};
    use crate::chess::notation::write;
    use crate::chess::replay::game;

    /// An engine whose second move is worth the same at each ply but one.
    struct Comparing {
        best: Scripted,
        rival: (usize, Eval),
    }

    impl Searcher for Comparing {
        type Error = ();

        fn search(&mut self, question: &Question) -> Result<Answer, ()> {
            self.best.search(question)
        }
    }

    impl MultiPv for Comparing {
        fn compare(&mut self, question: &Question) -> Result<Choice, ()> {
            let best = self.search(question)?;
            let is_rivalled = self.best.asked.last().is_some_and(|&(ply, _)| ply == self.rival.0);
            Ok(Choice { best, second: Some(if is_rivalled { self.rival.1 } else { Eval::Centipawns(0) }) })
        }
    }

    const WON: Eval = Eval::Centipawns(450);
    const NO_RIVAL: (usize, Eval) = (usize::MAX, WON);
    /// Black walks into a fork, which White does not see.
    const FORK: &str = "[FEN \"r3k3/p7/8/3N4/8/8/P6P/4K3 b - - 0 1\"]\n1... a6 {[%eval 4.5]} 2. h3 {[%eval -2]} *";
    const FORKING: [(usize, Eval, &str); 3] =
        [(1, Eval::Centipawns(-200), "Kd7"), (2, WON, "Nc7+ Kd7 Nxa8 Kc6 h4 Kb7"), (4, WON, "Nxa8 Kc6 h4 a5")];

    /// The solutions, each with whether it was missed, and the plies that were searched.
    fn mined(
        text: &str,
        solvers: &[Color],
        answers: &[(usize, Eval, &'static str)],
        rival: (usize, Eval),
    ) -> (Vec<String>, Vec<usize>) {
        let game = game(text);
        let mut engine = Comparing { best: Scripted { answers: answers.into(), asked: Vec::new() }, rival };
        let puzzles = mine(&game, solvers, Plan::default(), &mut engine).unwrap();
        let text = |puzzle: &Puzzle| {
            let line = puzzle.line(&game);
            format!("{} {}", write::line(&line.positions[0], line.moves), puzzle.is_missed(&game))
        };
        (puzzles.iter().map(text).collect(), engine.best.asked.into_iter().map(|(ply, _)| ply).collect())
    }

    #[test]
    fn a_solution_ends_where_the_material_is_won_and_given_evaluations_are_not_searched_again() {
        let (puzzles, asked) = mined(FORK, &[Color::White], &FORKING, NO_RIVAL);
        assert_eq!(puzzles, ["2. Nc7+ Kd7 3. Nxa8 true"]);
        assert_eq!(asked, [1, 2, 4]);
    }

    #[test]
    fn a_second_good_move_at_any_turn_leaves_no_puzzle() {
        for rival in [(2, Eval::Centipawns(220)), (2, Eval::Centipawns(150)), (4, WON)] {
            assert!(mined(FORK, &[Color::White], &FORKING, rival).0.is_empty(), "{rival:?}");
        }
    }

    #[test]
    fn only_the_solvers_chances_count_and_a_mate_in_one_has_no_rival() {
        let answers = [(3, Eval::Mate(-1), "Qh4#")];
        let mined = |solver| mined("1. f3 e5 2. g4 Qh4# *", &[solver], &answers, (3, WON)).0;
        assert_eq!(mined(Color::Black), ["2... Qh4# false"]);
        assert!(mined(Color::White).is_empty());
    }

    #[test]
    fn taking_back_is_no_puzzle() {
        let text = "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Bxc6 {[%eval -3]} h6 {[%eval 3]} *";
        let answers = [(7, Eval::Centipawns(-300), "dxc6 O-O f6")];
        assert!(mined(text, &[Color::Black], &answers, NO_RIVAL).0.is_empty());
    }
}
