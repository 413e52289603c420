//! What the commands that run an engine have in common: which games it is given, and how a run goes on after a stop.

use std::io;
use std::path::Path;

use super::diagnostic::Diagnostic;
use super::journal::{self, Journal};
use super::run::{Report, Run};
use crate::analysis::annotate::Plan;
use crate::chess::game::{Game, Verdict};
use crate::chess::notation::Notation;
use crate::chess::pgn::Ruleset;
use crate::chess::rules::{Color, Role, Variant};
use crate::chess::tablebase::Tablebase;
use crate::run::engine::{self, Engine, Engines, Failure};
use crate::run::session::Error;
use crate::support::text::printable;

pub(super) struct EngineWork<'a> {
    pub engines: &'a Engines<'a>,
    tablebase: Option<&'a Tablebase>,
    journal: Option<&'a Journal>,
    /// The version and the engine's options, all of which bear on a result.
    settings: String,
}

/// The result of some work on a game, as text.
pub(super) struct Outcome {
    pub text: String,
    /// An earlier run has left it.
    pub is_resumed: bool,
}

fn rules(game: &Game) -> Ruleset {
    let is_chess960 = game.notation(Notation::Uci) == Notation::Uci960 && game.start.castling.any();
    Ruleset { variant: game.variant(), is_chess960 }
}

/// Whether a game that is refused fails the run. A player's export often has a few games of variants.
pub(super) fn is_fault(game: &Game) -> bool {
    game.verdict == Verdict::Invalid || game.verdict == Verdict::Valid && game.variant().is_chess()
}

fn subject(game: &Game) -> String {
    format!("{}: game {} at line {}", game.origin.name, game.place.game, game.place.line)
}

impl<'a> EngineWork<'a> {
    /// Starts the engines, and calls the body of a command. Finished work is kept beside `output` until all is done.
    pub fn start<'r>(
        run: Run<'r>,
        options: &engine::Options,
        output: Option<&Path>,
        body: impl FnOnce(Run<'r>, &EngineWork) -> Result<Report, Error>,
    ) -> Result<Report, Error> {
        let session = run.session;
        let tablebase = run.settings.tablebase.clone();
        let engines = Engines::start(session, options)?;
        let journal = output.map(Journal::beside).transpose()?.flatten();
        let engine::Options { arguments, options: uci_options, .. } = options;
        let version = env!("CARGO_PKG_VERSION");
        let settings =
            format!("{version} {} {} {arguments:?} {uci_options:?} {tablebase:?}", engines.name, engines.budget);
        let work =
            EngineWork { engines: &engines, tablebase: tablebase.as_deref(), journal: journal.as_ref(), settings };
        let outcome = body(run, &work);
        let is_whole = outcome.as_ref().is_ok_and(|report| report.failed_inputs == 0);
        match journal {
            Some(journal) if is_whole || journal.is_empty() => journal.remove(),
            Some(journal) => session.remark(&format!(
                "what is finished is kept in {}; the same command goes on from there",
                journal.path.display()
            )),
            None => {}
        }
        outcome
    }

    /// The plan that searches only as much as it must.
    pub fn plan(&self) -> Plan<'a> {
        Plan { is_exhaustive: false, tablebase: self.tablebase }
    }

    /// Why a game or a position is not given to the engine, as a line for standard error.
    pub fn refusal(&self, game: &Game) -> Option<String> {
        let cause = match game.first_error() {
            Some(error) => return Some(Diagnostic::new(game, error).short()),
            None if !game.is_chess() => return None,
            None if game.verdict == Verdict::Unsupported => "its variant is not supported".into(),
            None if !self.engines.plays(game.variant()) => {
                format!("{} does not play {}", self.engines.name, game.variant().name())
            }
            None if game.variant() == Variant::Horde && game.start.pieces(Color::White, Role::King).any() => {
                "Black has the horde, which engines give to White".into()
            }
            None if !game.start.flaws().is_empty() => {
                "no game can reach its start, and an engine may crash on it".into()
            }
            None if rules(game).is_chess960 && !self.engines.plays_chess960 => {
                format!("{} does not play Chess960", self.engines.name)
            }
            None => return None,
        };
        Some(printable(&format!("{} is not analysed, since {cause}", subject(game))).into_owned() + "\n")
    }

    /// Has an engine do some work on a game, unless an earlier run has. `task` has all else that bears on the result.
    pub fn on_game(
        &self,
        game: &Game,
        task: &str,
        work: impl FnMut(&mut Engine) -> Result<String, Failure>,
    ) -> io::Result<Outcome> {
        let key = journal::key(&[&self.settings, task, game.language.code, game.variant().name(), &game.text]);
        if let Some(text) = self.journal.map(|journal| journal.get(key)).transpose()?.flatten() {
            return Ok(Outcome { text, is_resumed: true });
        }
        let text = self.engines.with_engine(&subject(game), rules(game), work)?;
        // What a damaged table has left unknown is no result to keep.
        let is_sound = self.tablebase.is_none_or(|tablebase| tablebase.failure().is_none());
        if let Some(journal) = self.journal.filter(|_| is_sound) {
            journal.add(key, &text)?;
        }
        Ok(Outcome { text, is_resumed: false })
    }
}
