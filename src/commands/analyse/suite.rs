//! The table of a test suite, and its total.

use crate::analysis::annotate::{Answer, Solution};
use crate::chess::notation::{Language, Notation, San};
use crate::chess::rules::Position;
use crate::query::classify::comment::Eval;
use crate::query::value::Type::{Boolean, Integer, Text};
use crate::query::value::Value;
use crate::run::output::Columns;
use crate::support::text::{counted, thousands};

pub(super) struct Row {
    pub number: u64,
    pub id: Option<String>,
    pub solution: Solution,
}

pub(super) fn columns() -> Columns<'static, Row> {
    let mut columns = Columns::<Row>::new();
    columns.add("game", Integer, |row| Value::integer(Some(row.number)));
    columns.add("id", Text, |row| Value::text(row.id.as_deref()));
    columns.add("best", Text, |row| Value::text(row.solution.best.as_deref()));
    columns.add("solved", Boolean, |row| row.solution.is_solved.map_or(Value::Null, Value::Boolean));
    columns.add("points", Integer, |row| Value::integer(row.solution.points.map(|[earned, _]| earned)));
    columns.add("eval", Integer, |row| Value::integer(row.solution.eval.and_then(Eval::centipawns)));
    columns.add("mate_in", Integer, |row| Value::integer(row.solution.eval.and_then(Eval::mate)));
    columns
}

/// An engine's move and evaluation, as a line that readers of PGN skip.
pub(super) fn saved(answer: &Answer, position: &Position) -> String {
    let best = answer.line.first().map_or(String::new(), |&best| Notation::STANDARD.format(position, best));
    match answer.eval {
        Some(Eval::Centipawns(centipawns)) => format!("% {best} cp {centipawns}\n"),
        Some(Eval::Mate(moves)) => format!("% {best} mate {moves}\n"),
        None => format!("% {best}\n"),
    }
}

/// Reads what [`saved`] has written.
pub(super) fn restored(text: &str, position: &Position) -> Answer {
    let words: Vec<&str> = text.split_whitespace().skip(1).collect();
    let best = words.first().and_then(|word| San::from_word(word.as_bytes())?.resolve(position, Language::ENGLISH));
    let eval = match words[..] {
        [_, "cp", number] => number.parse().ok().map(Eval::Centipawns),
        [_, "mate", number] => number.parse().ok().map(Eval::Mate),
        _ => None,
    };
    Answer { eval, line: Vec::from_iter(best) }
}

#[derive(Default)]
pub(super) struct Total {
    pub positions: u64,
    /// Those that say what is right, and those of them that were solved.
    tasks: u64,
    solved: u64,
    points: [u64; 2],
}

impl Total {
    pub fn add(&mut self, solution: &Solution) {
        self.positions += 1;
        self.tasks += u64::from(solution.is_solved.is_some());
        self.solved += u64::from(solution.is_solved == Some(true));
        for (total, own) in self.points.iter_mut().zip(solution.points.unwrap_or_default()) {
            *total += u64::from(own);
        }
    }

    pub fn text(&self) -> String {
        let mut text = counted(self.positions, "position");
        text.extend(
            (self.tasks > 0).then(|| format!(": {} of {} solved", thousands(self.solved), thousands(self.tasks))),
        );
        let [earned, most] = self.points;
        text.extend((most > 0).then(|| format!(", {} of {}", thousands(earned), counted(most, "point"))));
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_comes_back_as_it_was_saved() {
        for eval in [None, Some(Eval::Mate(-3)), Some(Eval::Centipawns(25))] {
            let answer = Answer { eval, line: vec![Position::START.legal_moves()[3]] };
            assert_eq!(restored(&saved(&answer, &Position::START), &Position::START), answer);
        }
    }
}
