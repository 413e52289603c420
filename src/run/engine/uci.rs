//! The conversation with one engine.

use std::time::{Duration, Instant};

use super::budget::Budget;
use super::info::Progress;
use super::process::{Failure, Process};
use crate::analysis::annotate::{Answer, Choice, Effort, MultiPv, Question, Searcher};
use crate::chess::notation::{Notation, fen};
use crate::chess::pgn::Ruleset;
use crate::chess::rules::{Ply, Position};
use crate::support::text::{printable, shortened};

/// How long an engine has to answer `uci` or `stop`.
const PROMPTLY: Duration = Duration::from_secs(15);
/// How long it has to get ready, for which it may load a large network or clear a large hash table.
const READINESS: Duration = Duration::from_secs(60);

/// The options that make results repeat and keep an engine on one core, for those engines that have them.
const USUAL_OPTIONS: [(&str, &str); 5] =
    [("Threads", "1"), ("OwnBook", "false"), ("Ponder", "false"), (MULTI_PV, "1"), ("UCI_AnalyseMode", "true")];
const MULTI_PV: &str = "MultiPV";
const CHESS960: &str = "UCI_Chess960";
const VARIANT: &str = "UCI_Variant";

/// The nodes of the search that shows whether an engine minds a limit on them, and how long that may take.
const TRIAL_NODES: u64 = 10_000;
const TRIAL_TIME: Duration = Duration::from_secs(10);

pub(crate) struct Engine {
    pub(super) process: Process,
    pub(super) name: String,
    /// The names of the options that it offers.
    pub(super) options: Vec<String>,
    pub(super) budget: Budget,
    /// The values that its option for variants takes.
    pub(super) variants: Vec<String>,
    /// The rules that it has been told to play by.
    rules: Ruleset,
}

impl Engine {
    pub(super) fn new(process: Process, name: String, budget: Budget) -> Self {
        Self { process, name, options: Vec::new(), budget, variants: Vec::new(), rules: Ruleset::default() }
    }

    /// Learns the engine's name and options.
    pub(super) fn greet(&mut self) -> Result<(), Failure> {
        self.process.send("uci")?;
        let deadline = Instant::now() + PROMPTLY;
        loop {
            let line = self.process.receive(deadline)?;
            if let Some(name) = line.strip_prefix("id name ") {
                self.name = printable(&shortened(name.trim(), 60)).into();
            } else if let Some(option) = line.strip_prefix("option name ").filter(|_| self.options.len() < 1000) {
                if option.starts_with(VARIANT) {
                    self.variants = option.split(" var ").skip(1).map(|name| name.trim().into()).collect();
                }
                self.options.push(option.split(" type ").next().unwrap_or(option).trim().into());
            } else if line == "uciok" {
                return Ok(());
            }
        }
    }

    /// The engine's own spelling of an option's name, if it offers that option.
    pub(super) fn option(&self, name: &str) -> Option<&str> {
        self.options.iter().map(String::as_str).find(|own| own.eq_ignore_ascii_case(name))
    }

    pub(super) fn plays_chess960(&self) -> bool {
        self.option(CHESS960).is_some()
    }

    pub(super) fn compares_moves(&self) -> bool {
        self.option(MULTI_PV).is_some()
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), Failure> {
        let Some(name) = self.option(name) else { return Ok(()) };
        let value = if value.is_empty() { String::new() } else { format!(" value {value}") };
        self.process.send(&format!("setoption name {name}{value}"))
    }

    /// Sets the usual options, and then the user's.
    pub(super) fn configure(&mut self, options: &[(String, String)]) -> Result<(), Failure> {
        let given = options.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        USUAL_OPTIONS.into_iter().chain(given).try_for_each(|(name, value)| self.set(name, value))
    }

    /// Has the engine forget all earlier searches, so that a game's analysis does not depend on what came before it.
    pub(super) fn new_game(&mut self, rules: Ruleset) -> Result<(), Failure> {
        let before = std::mem::replace(&mut self.rules, rules);
        if rules.variant != before.variant {
            self.set(VARIANT, rules.variant.uci_name())?;
        }
        if rules.is_chess960 != before.is_chess960 {
            self.set(CHESS960, &rules.is_chess960.to_string())?;
        }
        self.process.send("ucinewgame\nisready")?;
        let deadline = Instant::now() + READINESS;
        while self.process.receive(deadline)? != "readyok" {}
        Ok(())
    }

    /// Whether the engine searches about as many nodes as it is told to. Some go on for ever, and some answer at once.
    pub(super) fn minds_nodes(&mut self) -> Result<bool, Failure> {
        let position = fen::parse(b"r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1B2/2PBPN2/PP1N1PPP/R2Q1RK1 w - - 0 9", false);
        let position = position.map_or(Position::START, |fen| fen.position);
        self.new_game(Ruleset::default())?;
        let question = Question { start: position, moves: &[], position, effort: Effort::Full };
        let (_, nodes, was_stopped) = self.run(&question, Budget::Nodes(TRIAL_NODES), TRIAL_TIME)?;
        Ok(!was_stopped && (nodes == 0 || nodes >= TRIAL_NODES / 10))
    }

    fn position_command(&self, question: &Question) -> String {
        let mut command = match question.start {
            Position::START => "position startpos".into(),
            start => {
                format!("position fen {}", fen::to_string(&Position { en_passant: start.legal_en_passant(), ..start }))
            }
        };
        command.extend((!question.moves.is_empty()).then_some(" moves"));
        let notation = if self.rules.is_chess960 { Notation::Uci960 } else { Notation::Uci };
        for &played in question.moves {
            command.push(' ');
            notation.write_ply(Ply::from_bits(played.bits()), &mut command);
        }
        command
    }

    /// Gives a search's answer and its nodes, and whether it had to be stopped for going far past its budget.
    fn run(&mut self, question: &Question, budget: Budget, patience: Duration) -> Result<(Choice, u64, bool), Failure> {
        self.process.send(&format!("{}\n{}", self.position_command(question), budget.command()))?;
        let most_nodes =
            if let Budget::Nodes(nodes) = budget { nodes.saturating_mul(4).saturating_add(100_000) } else { u64::MAX };
        let mut deadline = Instant::now() + patience;
        let mut progress = Progress::default();
        let mut was_stopped = false;
        loop {
            let line = match self.process.receive(deadline) {
                Err(Failure::Silent) if !was_stopped => String::new(),
                line => line?,
            };
            let mut words = line.split_whitespace();
            match words.next() {
                Some("info") => progress.read(words),
                Some("bestmove") => {
                    let best = words.next().unwrap_or_default();
                    let answer = progress.answer(&question.position, best);
                    let wrong =
                        || Failure::Wrong(format!("it gave no legal move in {}", fen::to_string(&question.position)));
                    let choice = Choice { best: answer.ok_or_else(wrong)?, second: progress.second(best) };
                    return Ok((choice, progress.nodes, was_stopped));
                }
                _ => {}
            }
            if !was_stopped && (progress.nodes > most_nodes || Instant::now() >= deadline) {
                self.process.send("stop")?;
                was_stopped = true;
                deadline = Instant::now() + PROMPTLY;
            }
        }
    }
}

impl Searcher for Engine {
    type Error = Failure;

    fn search(&mut self, question: &Question) -> Result<Answer, Failure> {
        let budget = self.budget.for_effort(question.effort);
        self.run(question, budget, budget.patience()).map(|(choice, ..)| choice.best)
    }
}

impl MultiPv for Engine {
    /// Each of the two lines gets a whole budget.
    fn compare(&mut self, question: &Question) -> Result<Choice, Failure> {
        let budget = self.budget.for_effort(question.effort).for_two_lines();
        self.set(MULTI_PV, "2")?;
        let (choice, ..) = self.run(question, budget, budget.patience().saturating_mul(2))?;
        self.set(MULTI_PV, "1")?;
        Ok(choice)
    }
}
