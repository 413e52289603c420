//! `arbiter check`.

use std::path::PathBuf;

use super::choices::choice;
use super::common::HELP;
use super::explain;
use super::format::{self, Stdout};
use super::reading::Reading;
use super::select::Select;
use crate::chess::game::{Code, Severity};
use crate::commands::check::{Format, Options, Searches};
use crate::commands::{self, Report};
use crate::run::session::{Error, Session};

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter check games.pgn
  arbiter check --format short --strict archive/
  arbiter check month.pgn.zst -o findings.jsonl")]
pub(super) struct Args {
    /// The format [default: by the extension of -o, or human]
    #[arg(long, value_parser = choice::<Format>())]
    format: Option<Format>,
    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    /// Report and fail on only those findings that are not in this earlier output of --format jsonl
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Silence a kind of warning
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = warning)]
    ignore: Vec<Code>,
    /// Also check the standard's export format
    #[arg(long)]
    pedantic: bool,
    /// Do not search for the move that was probably played
    #[arg(long)]
    no_suggest: bool,
    /// Search for that move in every bad game, and not only in the first 500
    #[arg(long, conflicts_with = "no_suggest", hide_short_help = true)]
    suggest_all: bool,
    /// Write CSV cells exactly, even those that a spreadsheet would run as formulas
    #[arg(long, hide_short_help = true)]
    exact: bool,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    select: Select,
}

fn warning(name: &str) -> Result<Code, String> {
    Some(explain::code(name)?)
        .filter(|code| code.severity() != Severity::Error)
        .ok_or_else(|| "this is an error, and only warnings can be ignored".into())
}

impl Args {
    pub fn run(self, session: &Session, stdout: Stdout) -> Result<Report, Error> {
        let selection = self.reading.selection(self.select)?;
        let options = Options {
            format: format::choose(self.format, self.output.as_deref(), &[])?.unwrap_or(Format::Human),
            exact: self.exact,
            strict: self.strict,
            pedantic: self.pedantic,
            baseline: self.baseline,
            ignored: self.ignore,
            searches: match (self.no_suggest, self.suggest_all) {
                (true, _) => Searches::None,
                (_, true) => Searches::All,
                _ => Searches::Usual,
            },
        };
        commands::check(session, &selection, &options, stdout.or_file(self.output))
    }
}
