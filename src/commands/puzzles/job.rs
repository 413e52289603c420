//! What `puzzles` does with each game.

use std::fmt::Write;
use std::io;

use super::record::Record;
use crate::analysis::annotate::{Puzzle, mine};
use crate::chess::game::{Game, Needs, Verdict};
use crate::chess::notation::write;
use crate::commands::engine_work::{EngineWork, is_fault};
use crate::query::classify::{Name, review, tags};
use crate::query::select::Marks;
use crate::run::pipeline::Job;

pub(super) struct Mine<'a> {
    pub work: &'a EngineWork<'a>,
    /// If any are named, only they are solvers.
    pub players: Vec<Name>,
}

#[derive(Default)]
pub(super) struct Part {
    pub records: Vec<Record>,
    pub games: u64,
    /// The games that are left out, since puzzles are made of chess only.
    pub of_variants: u64,
    /// Lines for standard error, and the invalid games among those that they tell of.
    pub refusals: String,
    pub invalid: u64,
}

impl Job for Mine<'_> {
    type State = ();
    type Part = Part;

    /// Each game of a block is held until its turn.
    const BLOCK_GAMES: usize = 64;

    fn needs(&self) -> Needs {
        Needs::MOVETEXT
    }

    fn is_heavy(&self, game: &Game) -> bool {
        game.verdict == Verdict::Valid && !game.line.is_empty()
    }

    fn work(&self, (): &mut (), games: &mut [Game], _: Marks) -> io::Result<Part> {
        let mut part = Part::default();
        for game in games.iter() {
            if !game.variant().is_chess() {
                part.of_variants += 1;
            } else if let Some(refusal) = self.work.refusal(game) {
                part.refusals += &refusal;
                part.invalid += u64::from(is_fault(game));
            } else if !game.line.is_empty() {
                part.games += 1;
                part.records.extend(self.puzzles(game)?.iter().map(|puzzle| Record::new(game, puzzle)));
            }
        }
        Ok(part)
    }
}

impl Mine<'_> {
    fn puzzles(&self, game: &Game) -> io::Result<Vec<Puzzle>> {
        let solvers = tags::sides_of(game.header(), &self.players);
        let outcome = self.work.on_game(game, &format!("puzzles {solvers:?}"), |engine| {
            Ok(saved(&mine(game, solvers, self.work.plan(), engine)?, game))
        })?;
        Ok(outcome.text.lines().filter_map(|line| restored(line, game)).collect())
    }
}

/// Each puzzle's ply and solution, as a line that readers of PGN skip.
fn saved(puzzles: &[Puzzle], game: &Game) -> String {
    let mut text = String::new();
    for puzzle in puzzles {
        let line = puzzle.line(game);
        let _ = writeln!(text, "% {} {}", puzzle.ply, write::words(&line.positions[0], &line.moves));
    }
    text
}

/// Reads a line that [`saved`] has written.
fn restored(line: &str, game: &Game) -> Option<Puzzle> {
    let (ply, words) = line.strip_prefix("% ")?.split_once(' ')?;
    let ply = ply.parse().ok().filter(|&ply| ply > 0)?;
    let solution = review::play_words(game.positions().nth(ply)?, words);
    (!solution.is_empty()).then_some(Puzzle { ply, solution })
}
