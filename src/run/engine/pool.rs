//! The engines of a run. One is started for each thread that needs one, and again if it fails.

use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use super::budget::Budget;
use super::find;
use super::process::{Failure, Process};
use super::uci::Engine;
use crate::chess::pgn::Ruleset;
use crate::chess::rules::Variant;
use crate::run::session::{Error, Session};
use crate::support::text::nearest;

/// How often one piece of work is begun before the run gives up.
const ATTEMPTS: usize = 3;
/// The budget of an engine that does not mind a limit on its nodes.
const FALLBACK: Budget = Budget::Depth(10);

#[derive(Clone, Default)]
pub(crate) struct Options {
    /// By default, Stockfish is looked for.
    pub program: Option<PathBuf>,
    pub arguments: Vec<String>,
    /// UCI options with their values.
    pub options: Vec<(String, String)>,
    pub budget: Budget,
}

pub(crate) struct Engines<'a> {
    session: &'a Session,
    options: &'a Options,
    program: PathBuf,
    /// The name that the engine gives itself.
    pub name: String,
    pub budget: Budget,
    pub plays_chess960: bool,
    /// The variants that the engine offers, by their names in UCI.
    variants: Vec<String>,
    /// The engine can follow two moves at once.
    pub compares_moves: bool,
    idle: Mutex<Vec<Engine>>,
}

impl<'a> Engines<'a> {
    /// Starts the first engine, and finds out what it can do.
    pub fn start(session: &'a Session, options: &'a Options) -> Result<Self, Error> {
        if options
            .options
            .iter()
            .any(|(name, value)| name.contains(char::is_control) || value.contains(char::is_control))
        {
            return Err(Error::Option { name: "engine-option", cause: "a name or a value must be one line".into() });
        }
        let program = find::program(options.program.as_deref()).map_err(Error::Usage)?;
        let name = program.file_name().unwrap_or_default().to_string_lossy().into();
        let mut engines = Self {
            session,
            options,
            program,
            name,
            budget: options.budget,
            plays_chess960: false,
            variants: Vec::new(),
            compares_moves: false,
            idle: Mutex::default(),
        };
        let unfit = |cause: String| {
            Error::Usage(format!("{} does not work as a UCI engine: {cause}", engines.program.display()))
        };
        let mut engine = engines.launch().map_err(unfit)?;
        if let Some((name, _)) = options.options.iter().find(|(name, _)| engine.option(name).is_none()) {
            let near = nearest(name, engine.options.iter().map(String::as_str))
                .map(|near| format!("; the nearest is `{near}`"));
            let cause = format!("{} has no option `{name}`{}", engine.name, near.unwrap_or_default());
            return Err(Error::Option { name: "engine-option", cause });
        }
        match if let Budget::Nodes(_) = options.budget { engine.minds_nodes() } else { Ok(true) } {
            Ok(true) => {}
            Ok(false) => {
                session.warn(&format!("{} ignores a limit on its nodes, so it searches to {FALLBACK}; give --depth or --time for another budget", engine.name));
                engine.budget = FALLBACK;
            }
            Err(failure) => return Err(unfit(engine.process.post_mortem(&failure))),
        }
        engines.name.clone_from(&engine.name);
        engines.budget = engine.budget;
        engines.plays_chess960 = engine.plays_chess960();
        engines.variants.clone_from(&engine.variants);
        engines.compares_moves = engine.compares_moves();
        engines.idle = Mutex::new(vec![engine]);
        Ok(engines)
    }

    fn launch(&self) -> Result<Engine, String> {
        let process = Process::start(&self.program, &self.options.arguments, &self.session.interrupt);
        let mut engine = Engine::new(process.map_err(|error| error.to_string())?, self.name.clone(), self.budget);
        match engine.greet().and_then(|()| engine.configure(&self.options.options)) {
            Ok(()) => Ok(engine),
            Err(failure) => Err(engine.process.post_mortem(&failure)),
        }
    }

    pub fn plays(&self, variant: Variant) -> bool {
        variant.is_chess() || self.variants.iter().any(|name| name == variant.uci_name())
    }

    /// Does one piece of work with an engine that has forgotten all others. If the engine fails, the work starts again
    /// with a new one. `subject` names the work in the error.
    pub fn with_engine<T>(
        &self,
        subject: &str,
        rules: Ruleset,
        mut work: impl FnMut(&mut Engine) -> Result<T, Failure>,
    ) -> io::Result<T> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let mut cause = String::new();
        for _ in (0..ATTEMPTS).take_while(|_| !self.session.interrupt.is_stopped()) {
            let waiting = idle().pop();
            let mut engine = match waiting.map_or_else(|| self.launch(), Ok) {
                Ok(engine) => engine,
                Err(failure) => {
                    cause = failure;
                    continue;
                }
            };
            match engine.new_game(rules).and_then(|()| work(&mut engine)) {
                Ok(done) => {
                    idle().push(engine);
                    return Ok(done);
                }
                Err(failure) => cause = engine.process.post_mortem(&failure),
            }
        }
        Err(io::Error::other(match self.session.interrupt.is_stopped() {
            true => Error::Stopped.to_string(),
            false => format!("{subject}: {} failed {ATTEMPTS} times. The last time, {cause}", self.name),
        }))
    }
}
