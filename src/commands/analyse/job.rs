//! What `analyse` does with each game or position.

use std::io;

use super::suite::{self, Row};
use crate::analysis::annotate::{self, Answer, Errors, Plan, Searcher, Task};
use crate::analysis::curate::Strip;
use crate::chess::game::{Game, Kind, Needs, Verdict};
use crate::chess::pgn::write;
use crate::chess::replay::{self, Options};
use crate::commands::copy::{loss, within_limits};
use crate::commands::engine_work::{EngineWork, is_fault};
use crate::query::fields::{At, Field, Scope};
use crate::query::select::Marks;
use crate::run::engine::{Engine, Failure};
use crate::run::pipeline::{Job, Problem};

/// The tag that names the engine and its budget.
const TAG: &str = "Analysis";

pub(super) struct Analyse<'a> {
    pub work: &'a EngineWork<'a>,
    pub plan: Plan<'a>,
    pub replace: bool,
    /// No game is left out, so what stands between them is kept too.
    pub is_whole: bool,
    /// The value of [`TAG`].
    pub label: String,
}

/// The games of a run, by what has become of them.
#[derive(Clone, Copy, Default)]
pub(super) struct Counts {
    pub games: u64,
    pub analysed: u64,
    /// Those of the analysed ones that an earlier run had finished.
    pub resumed: u64,
    /// Invalid games, and others that the engine cannot be given.
    pub refused: u64,
    pub errors: Errors,
}

#[derive(Default)]
pub(super) struct Part {
    pub text: String,
    pub rows: Vec<Row>,
    /// Lines for standard error.
    pub refusals: String,
    pub counts: Counts,
    pub losses: Vec<Problem>,
}

impl Counts {
    pub fn absorb(&mut self, other: Self) {
        self.games += other.games;
        self.analysed += other.analysed;
        self.resumed += other.resumed;
        self.refused += other.refused;
        self.errors.absorb(other.errors);
    }
}

impl Job for Analyse<'_> {
    type State = ();
    type Part = Part;

    /// Each game of a block is held until its turn.
    const BLOCK_GAMES: usize = 64;

    fn needs(&self) -> Needs {
        if self.is_whole { Needs::MOVETEXT | Needs::GAPS } else { Needs::MOVETEXT }
    }

    fn is_heavy(&self, game: &Game) -> bool {
        game.is_chess() && game.verdict == Verdict::Valid
    }

    fn work(&self, (): &mut (), games: &mut [Game], _: Marks) -> io::Result<Part> {
        let mut part = Part::default();
        for game in games {
            part.counts.games += u64::from(game.kind == Kind::Game);
            match (game.kind, self.work.refusal(game)) {
                _ if game.is_partial() => part.losses.extend(loss(game)),
                (Kind::Gap | Kind::Stray, _) => write::aside(game.original(), &mut part.text),
                (kind, Some(refusal)) => {
                    part.refusals += &refusal;
                    part.counts.refused += u64::from(is_fault(game));
                    part.text.extend(game.original_and_ending().into_iter().filter(|_| kind == Kind::Game));
                }
                (Kind::Row, None) => self.solve(game, &mut part)?,
                (Kind::Game, None) => self.analyse(game, &mut part)?,
            }
        }
        Ok(part)
    }
}

impl Analyse<'_> {
    /// The text that an engine's work on a game gives.
    fn searched(
        &self,
        game: &Game,
        part: &mut Part,
        work: impl FnMut(&mut Engine) -> Result<String, Failure>,
    ) -> io::Result<String> {
        let outcome = self.work.on_game(game, &format!("analyse {} {}", self.label, self.replace), work)?;
        part.counts.resumed += u64::from(outcome.is_resumed);
        Ok(outcome.text)
    }

    fn analyse(&self, game: &mut Game, part: &mut Part) -> io::Result<()> {
        if self.replace {
            annotate::forget(game);
            Strip { evals: true, ..Strip::default() }.apply(game);
        }
        if annotate::is_analysed(game) {
            part.counts.errors.add(game);
            game.write_pgn(None, &mut part.text);
            return Ok(());
        }
        let text = self.searched(game, part, |engine| {
            let mut game = game.clone();
            annotate::annotate(&mut game, self.plan, engine)?;
            game.set_tag(TAG, &self.label);
            let mut text = String::new();
            game.write_pgn(None, &mut text);
            Ok(text)
        })?;
        within_limits(game, &text)?;
        part.counts.analysed += 1;
        part.counts.errors.add(&replay::read(text.trim_end(), &Options { language: None, ..Options::that_read(game) }));
        part.text += &text;
        Ok(())
    }

    fn solve(&self, game: &Game, part: &mut Part) -> io::Result<()> {
        let task = Task::new(game);
        let mut answer = Answer { eval: None, line: Vec::new() };
        if let Some(question) = task.question() {
            let text =
                self.searched(game, part, |engine| Ok(suite::saved(&engine.search(&question)?, &task.position)))?;
            answer = suite::restored(&text, &task.position);
        }
        let id = Field::named_or_tag("id", Scope::Game).text(&At::new(game));
        part.rows.push(Row { number: game.place.game, id, solution: task.solution(&answer) });
        Ok(())
    }
}
