//! `arbiter fix`.

use std::path::PathBuf;

use super::common::HELP;
use super::format;
use super::reading::{Reading, language};
use super::select::Select;
use crate::analysis::repair::RepairMode;
use crate::chess::notation::Language;
use crate::commands::fix::{Options, Target};
use crate::commands::{self, Report};
use crate::run::session::{Error, Session};

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter fix games.pgn -o clean.pgn --rejects broken.pgn
  arbiter fix --copies white.pgn black.pgn --guess -o round.pgn
  arbiter fix --in-place archive/")]
pub(super) struct Args {
    /// Also make the likeliest repair where others fit too
    #[arg(long)]
    guess: bool,
    /// The two inputs are both players' records of the same games, in the same order: write one game for each pair
    #[arg(long, conflicts_with_all = ["in_place", "diff"])]
    copies: bool,
    /// Write this language's piece letters
    #[arg(long, value_name = "LANGUAGE", value_parser = language)]
    to_language: Option<&'static Language>,
    /// Put games that cannot be mended into this file [default: pass them through]
    #[arg(long, value_name = "FILE")]
    rejects: Option<PathBuf>,
    /// List each change with the old and the new value, as CSV, TSV or JSONL
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Show what would change, and write no games
    #[arg(long, conflicts_with_all = ["in_place", "rejects"])]
    diff: bool,
    /// Replace each input file, atomically
    #[arg(long, conflicts_with = "output")]
    in_place: bool,
    /// Write to this file, compressed if its name ends in .zst, .gz, .bz2 or .xz
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    select: Select,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Report, Error> {
        let selection = self.reading.selection(self.select)?;
        for path in [&self.output, &self.rejects] {
            format::refuse_other(path.as_deref(), &format::COPIED)?;
        }
        let options = Options {
            mode: if self.guess { RepairMode::Guess } else { RepairMode::Certain },
            language: self.to_language.unwrap_or(Language::ENGLISH),
            rejects: self.rejects,
            log: format::side_table(self.log)?,
        };
        let target = match format::sink(self.output) {
            _ if self.in_place => Target::InPlace,
            sink if self.copies => Target::GamesOfCopies(sink),
            sink if self.diff => Target::Diff(sink),
            sink => Target::Games(sink),
        };
        commands::fix(session, &selection, &options, target)
    }
}
