//! What `analyse` does with each game or position.

use std::io;

use super::journal::{self, Journal};
use super::suite::{self, Row};
use crate::analysis::annotate::{self, Answer, Errors, Plan, Searcher, Task};
use crate::analysis::curate::Strip;
use crate::chess::game::{Game, Kind, Needs, Verdict};
use crate::chess::notation::Notation;
use crate::chess::pgn::write;
use crate::chess::replay::{self, Options};
use crate::commands::copy::{loss, within_limits};
use crate::commands::diagnostic::Diagnostic;
use crate::query::fields::{At, Field, Scope};
use crate::query::select::Marks;
use crate::run::engine::Engines;
use crate::run::pipeline::{Job, Problem};
use crate::support::text::printable;

/// The tag that names the engine and its budget.
const TAG: &str = "Analysis";

pub(super) struct Analyse<'a> {
    pub engines: &'a Engines<'a>,
    pub plan: Plan<'a>,
    pub replace: bool,
    /// No game is left out, so what stands between them is kept too.
    pub is_whole: bool,
    /// The value of [`TAG`].
    pub label: String,
    /// All options that bear on a result.
    pub settings: String,
    pub journal: Option<&'a Journal>,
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

fn is_chess960(game: &Game) -> bool {
    game.notation(Notation::Uci) == Notation::Uci960 && game.start.castling.any()
}

fn subject(game: &Game) -> String {
    format!("{}: game {} at line {}", game.origin.name, game.place.game, game.place.line)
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
            match (game.kind, self.refusal(game)) {
                _ if game.is_partial() => part.losses.extend(loss(game)),
                (Kind::Gap | Kind::Stray, _) => write::aside(game.original(), &mut part.text),
                (kind, Some(refusal)) => {
                    part.refusals += &refusal;
                    part.counts.refused += u64::from(game.verdict != Verdict::Unsupported);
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
    /// Why a game or a position is not given to the engine.
    fn refusal(&self, game: &Game) -> Option<String> {
        let cause = match game.first_error() {
            Some(error) => return Some(Diagnostic::new(game, error).short()),
            None if !game.is_chess() => return None,
            None if game.verdict == Verdict::Unsupported => "it is a variant".into(),
            None if !game.start.flaws().is_empty() => {
                "no game can reach its start, and an engine may crash on it".into()
            }
            None if is_chess960(game) && !self.engines.plays_chess960 => {
                format!("{} does not play Chess960", self.engines.name)
            }
            None => return None,
        };
        Some(printable(&format!("{} is not analysed, since {cause}", subject(game))).into_owned() + "\n")
    }

    /// The result of some work on a game, from the journal if an earlier run has left it there.
    fn remembered(
        &self,
        game: &Game,
        part: &mut Part,
        work: impl FnOnce() -> io::Result<String>,
    ) -> io::Result<String> {
        let Some(journal) = self.journal else { return work() };
        let key = journal::key(&[&self.settings, game.language.code, &game.text]);
        if let Some(text) = journal.get(key)? {
            part.counts.resumed += 1;
            return Ok(text);
        }
        let text = work()?;
        // What a damaged table has left unknown is no result to keep.
        if self.plan.tablebase.is_none_or(|tablebase| tablebase.failure().is_none()) {
            journal.add(key, &text)?;
        }
        Ok(text)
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
        let text = self.remembered(game, part, || {
            let annotated = self.engines.with_engine(&subject(game), is_chess960(game), |engine| {
                let mut game = game.clone();
                annotate::annotate(&mut game, self.plan, engine)?;
                game.set_tag(TAG, &self.label);
                let mut text = String::new();
                game.write_pgn(None, &mut text);
                Ok(text)
            })?;
            within_limits(game, &annotated).map(|()| annotated)
        })?;
        part.counts.analysed += 1;
        part.counts.errors.add(&replay::read(text.trim_end(), &Options { language: None, ..Options::that_read(game) }));
        part.text += &text;
        Ok(())
    }

    fn solve(&self, game: &Game, part: &mut Part) -> io::Result<()> {
        let task = Task::new(game);
        let mut answer = Answer { eval: None, line: Vec::new() };
        if let Some(question) = task.question() {
            let text = self.remembered(game, part, || {
                let answer =
                    self.engines.with_engine(&subject(game), is_chess960(game), |engine| engine.search(&question))?;
                Ok(suite::saved(&answer, &task.position))
            })?;
            answer = suite::restored(&text, &task.position);
        }
        let id = Field::named_or_tag("id", Scope::Game).text(&At::new(game));
        part.rows.push(Row { number: game.place.game, id, solution: task.solution(&answer) });
        Ok(())
    }
}
