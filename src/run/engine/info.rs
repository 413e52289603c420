//! What an engine says during one search.

use crate::analysis::annotate::Answer;
use crate::chess::notation::{Language, San};
use crate::chess::rules::{Move, MoveKind, Position};
use crate::query::classify::comment::Eval;

/// Some engines give a win from their tablebases as hundreds of pawns.
const HIGHEST_SCORE: i64 = 10_000;

/// The latest score and lines of a search.
#[derive(Default)]
pub(super) struct Progress {
    pub nodes: u64,
    eval: Option<Eval>,
    /// The first move of the latest second line, and its score.
    second: Option<(String, Eval)>,
    /// The words of the latest line for each first move, and whether its score was exact.
    lines: Vec<(Vec<String>, bool)>,
}

impl Progress {
    /// Reads what follows `info`. A score that is only a bound counts too, since a search that is cut off often ends so.
    pub fn read<'a>(&mut self, mut words: impl Iterator<Item = &'a str>) {
        let mut eval = None;
        let mut is_exact = true;
        let mut line = Vec::new();
        let mut rank = Some(1);
        while let Some(word) = words.next() {
            let mut number = || words.next().and_then(|word| word.parse::<i64>().ok());
            match word {
                "string" => return,
                "multipv" => rank = number(),
                "nodes" => self.nodes = number().map_or(self.nodes, i64::unsigned_abs),
                "cp" => eval = number().map(|score| Eval::Centipawns(score.clamp(-HIGHEST_SCORE, HIGHEST_SCORE))),
                "mate" => eval = number().filter(|moves| (1..1000).contains(&moves.unsigned_abs())).map(Eval::Mate),
                "lowerbound" | "upperbound" => is_exact = false,
                "pv" => line = words.by_ref().map(String::from).collect(),
                _ => {}
            }
        }
        match rank {
            Some(1) => self.add_best(line, eval, is_exact),
            Some(2) => self.second = line.into_iter().next().zip(eval).or(self.second.take()),
            _ => {}
        }
    }

    fn add_best(&mut self, line: Vec<String>, eval: Option<Eval>, is_exact: bool) {
        self.eval = eval.or(self.eval);
        // The line of a bound stops after a move or two, and so replaces no whole line.
        let has_room = self.lines.len() < 256;
        match self.lines.iter_mut().find(|(other, _)| other.first() == line.first()) {
            Some(other) if is_exact || !other.1 => *other = (line, is_exact),
            None if !line.is_empty() && has_room => self.lines.push((line, is_exact)),
            _ => {}
        }
    }

    /// The answer of a search that has ended with this best move. `None` if that is not legal.
    pub fn answer(&self, position: &Position, best: &str) -> Option<Answer> {
        let played = legal_move(position, best)?;
        let words = self.lines.iter().find(|(line, _)| line[0] == best).map_or(&[][..], |(line, _)| &line[1..]);
        let mut line = vec![played];
        let mut position = position.after(played);
        for word in words {
            let Some(next) = legal_move(&position, word) else { break };
            position.play(next);
            line.push(next);
        }
        Some(Answer { eval: self.eval, line })
    }

    /// The score of the second line, unless its move has since become the best.
    pub fn second(&self, best: &str) -> Option<Eval> {
        self.second.as_ref().filter(|(first_move, _)| first_move != best).map(|&(_, eval)| eval)
    }
}

fn legal_move(position: &Position, word: &str) -> Option<Move> {
    let played = San::from_word(word.as_bytes())?.resolve(position, Language::ENGLISH);
    played.filter(|played| played.kind() != MoveKind::Pass)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answer(lines: &[&str], best: &str) -> Option<(Option<Eval>, usize)> {
        let mut progress = Progress::default();
        lines.iter().for_each(|line| progress.read(line.split(' ')));
        progress.answer(&Position::START, best).map(|answer| (answer.eval, answer.line.len()))
    }

    #[test]
    fn a_bound_gives_the_score_and_the_last_whole_line_stays() {
        let lines = ["depth 5 score cp 20 pv e2e4 e7e5 g1f3", "depth 6 score cp 45 lowerbound nodes 900 pv e2e4"];
        assert_eq!(answer(&lines, "e2e4"), Some((Some(Eval::Centipawns(45)), 3)));
        assert_eq!(answer(&lines, "d2d4"), Some((Some(Eval::Centipawns(45)), 1)));
    }

    #[test]
    fn second_lines_remarks_and_junk_are_passed_over() {
        let lines = [
            "score mate -3 pv e2e4 e7e5 o-o g8f6",
            "multipv 2 score cp 1 pv e2e4",
            "string score cp 7",
            "currmove e2e4",
        ];
        assert_eq!(answer(&lines, "e2e4"), Some((Some(Eval::Mate(-3)), 2)));
        assert_eq!(["(none)", "a1a1", "0000", "e2e5"].map(|best| answer(&lines, best)), [None; 4]);
    }

    #[test]
    fn the_second_line_counts_only_if_it_is_of_another_move_than_the_best() {
        let mut progress = Progress::default();
        for line in ["multipv 2 score cp 5 pv d2d4", "multipv 2 score cp -9 pv c2c4", "multipv 3 score cp -50 pv a2a3"]
        {
            progress.read(line.split(' '));
        }
        assert_eq!(["e2e4", "c2c4"].map(|best| progress.second(best)), [Some(Eval::Centipawns(-9)), None]);
    }
}
