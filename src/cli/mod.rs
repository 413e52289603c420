//! The process: its arguments, with one file for each command, its signals, its messages and its exit status.

mod advice;
mod analyse;
mod check;
mod choices;
mod common;
mod console;
mod diagram;
mod elo;
#[cfg(feature = "parquet")]
pub mod embedded;
mod engine;
mod explain;
mod fields;
mod filter;
mod fix;
mod format;
mod games;
mod generate;
mod moves;
mod names;
mod position;
mod publish;
mod puzzles;
mod ranking;
mod reading;
mod select;
mod signals;
mod standings;
mod stats;
mod tree;

use std::ffi::OsString;
use std::io;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use common::{Common, HELP};
use format::Stdout;

use crate::commands::Report;
use crate::run::session::{Error, Listener, Note, Session};
use crate::sources::input::panics;

/// An invalid game or position was met.
const FAULT_FOUND: u8 = 1;
/// Wrong usage, or an input or output failed.
const FAILED: u8 = 2;
/// What a shell reports of a program that a closed pipe has ended.
const CLOSED_PIPE: u8 = 141;

/// Validate, repair, search, count and draw chess games (PGN) and positions (FEN)
#[derive(Parser)]
#[command(name = "arbiter", bin_name = "arbiter", version, arg_required_else_help = true)]
#[command(help_template = HELP, max_term_width = 110)]
#[command(before_help = "Examples:
  arbiter check games.pgn
  arbiter stats games.pgn --by player
  arbiter diagram games.pgn --game 1 -o end.svg")]
#[command(
    after_help = "Exit status: 0 done; 1 an invalid game or position; 2 wrong usage, or an input or output failed."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Validate games and positions: what is wrong, where and why
    Check(check::Args),
    /// Totals, distributions and groups
    Stats(stats::Args),
    /// One row per game
    Games(games::Args),
    /// One row per move, with its position, clock and evaluation
    Moves(moves::Args),
    /// Describe a position: legal or not, its status, its moves, perft
    Position(position::Args),
    /// Draw positions: for a terminal, a page, a book or a worksheet
    Diagram(diagram::Args),
    /// Set annotated games for people to read: PDF, HTML, LaTeX or Markdown
    Publish(publish::Args),
    /// Select games, and write them as they are or converted
    Filter(filter::Args),
    /// Rewrite games as standard PGN, repaired where the repair is certain
    Fix(fix::Args),
    /// Analyse games with an engine, and say why each mistake is one
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    /// Find puzzles in games with an engine, for a worksheet or a collection
    Puzzles(puzzles::Args),
    /// Explore openings: the moves in a position and how they score; Polyglot books
    Tree(tree::Args),
    /// Rank a tournament, with FIDE's tie-breaks and a cross-table
    Standings(standings::Args),
    /// Ratings from results, and the statistics of engine matches
    Elo(elo::Args),
    /// List spellings that are probably one name, for `filter --rename`
    Names(names::Args),
    /// List the fields that columns, groups and templates may name
    Fields(fields::Args),
    /// Describe a finding code and its rule
    Explain(explain::Args),
    /// Write a shell's completion script
    Completions(generate::Completions),
    /// Write the man pages
    Man(generate::Man),
}

impl Command {
    fn run(self, session: &Session, stdout: Stdout) -> Result<Report, Error> {
        match self {
            Self::Check(args) => args.run(session, stdout),
            Self::Stats(args) => args.run(session, stdout),
            Self::Games(args) => args.run(session, stdout),
            Self::Moves(args) => args.run(session, stdout),
            Self::Position(args) => args.run(session),
            Self::Diagram(args) => args.run(session, stdout),
            Self::Publish(args) => args.run(session),
            Self::Filter(args) => args.run(session),
            Self::Fix(args) => args.run(session),
            Self::Analyse(args) => args.run(session),
            Self::Puzzles(args) => args.run(session),
            Self::Tree(args) => args.run(session),
            Self::Standings(args) => args.run(session),
            Self::Elo(args) => args.run(session),
            Self::Names(args) => args.run(session),
            Self::Fields(args) => args.run(session),
            Self::Explain(args) => args.run(session),
            Self::Completions(args) => args.run(session, Cli::command()),
            Self::Man(args) => args.run(session, Cli::command()),
        }
    }
}

/// Runs the `arbiter` program, and gives its exit status. The first argument is the program's name.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    keep_freed_memory();
    hide_expected_panics();
    let arguments: Vec<OsString> = arguments.into_iter().collect();
    let matches = Cli::command().try_get_matches_from(&arguments);
    let matches = matches.unwrap_or_else(|error| advice::add(error, &arguments).exit());
    let Cli { command, common } = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let result = common.session().map_err(Error::from).and_then(|session| command.run(&session, Stdout::default()));
    match result {
        Ok(Report { failed_inputs: 1.., .. }) => FAILED,
        Ok(Report { found_fault: true, .. }) => FAULT_FOUND,
        Ok(_) => 0,
        Err(Error::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => CLOSED_PIPE,
        Err(error) => {
            explain_failure(error, matches.subcommand_name().unwrap_or_default(), &common);
            FAILED
        }
    }
}

fn explain_failure(error: Error, command: &str, common: &Common) {
    match error {
        Error::NoInput => {
            let mut cli = Cli::command();
            cli.build();
            let help = cli.find_subcommand_mut(command).map(|command| command.render_help().to_string());
            console::to_stderr(&help.unwrap_or_default());
        }
        // Only a signal stops the session, and its own thread is about to end the process.
        Error::Stopped => loop {
            std::thread::park();
        },
        Error::Option { name, cause } => common.console().note(Note::Error(&format!("--{name}: {cause}"))),
        error => common.console().note(Note::Error(&error.to_string())),
    }
}

fn hide_expected_panics() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !panics::is_expected() {
            report(panic);
        }
    }));
}

/// glibc hands free memory back once that is twice the largest piece ever freed. After this, the memory of one block
/// stays for the next, which saves 30% of the time of `check` on Parquet.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(8 << 20)));
}
