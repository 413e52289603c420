//! Arguments, one file for each command, and the exit status.

mod check;
mod common;
mod diagram;
mod elo;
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
mod reading;
mod run;
mod select;
mod standings;
mod stats;
mod status;
mod tree;

use std::io;
use std::path::Path;
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};
use common::{Common, HELP};
use status::{NoInput, Status};

use crate::notation::fen;
use crate::output::interrupt;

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

/// Runs the `arbiter` program.
pub fn main() -> ExitCode {
    crate::input::panics::end_the_run();
    let Cli { command, common } = Cli::try_parse().unwrap_or_else(|error| with_advice(error).exit());
    if common.shows_progress() {
        interrupt::watch();
    }
    let (name, result) = match command {
        Command::Check(args) => ("check", check::run(args, &common)),
        Command::Stats(args) => ("stats", stats::run(args, &common)),
        Command::Games(args) => ("games", games::run(args, &common)),
        Command::Moves(args) => ("moves", moves::run(args, &common)),
        Command::Position(args) => ("position", position::run(args, &common)),
        Command::Diagram(args) => ("diagram", diagram::run(args, &common)),
        Command::Filter(args) => ("filter", filter::run(args, &common)),
        Command::Fix(args) => ("fix", fix::run(args, &common)),
        Command::Standings(args) => ("standings", standings::run(args, &common)),
        Command::Elo(args) => ("elo", elo::run(args, &common)),
        Command::Tree(args) => ("tree", tree::run(args, &common)),
        Command::Publish(args) => ("publish", publish::run(args, &common)),
        Command::Names(args) => ("names", names::run(args, &common)),
        Command::Fields(args) => ("fields", fields::run(&args)),
        Command::Explain(args) => ("explain", explain::run(&args, &common)),
        Command::Completions(args) => ("completions", generate::completions(&args, Cli::command())),
        Command::Man(args) => ("man", generate::man(&args, Cli::command())),
    };
    let error = match result {
        Ok(status) => return ExitCode::from(status as u8),
        Err(error) => error,
    };
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::from(CLOSED_PIPE);
    }
    let mut cli = Cli::command();
    cli.build();
    match cli.find_subcommand_mut(name).filter(|_| error.is::<NoInput>()) {
        Some(command) => common::to_stderr(&command.render_help().to_string()),
        None => common.error(&format!("{error:#}")),
    }
    ExitCode::from(Status::Failed as u8)
}

/// `arbiter games.pgn` is most likely meant as `arbiter check games.pgn`.
fn with_advice(mut error: clap::Error) -> clap::Error {
    let word = error.get(ContextKind::InvalidSubcommand).filter(|_| error.kind() == ErrorKind::InvalidSubcommand);
    let advice = match word.map(ToString::to_string) {
        Some(word) if fen::resembles(word.as_bytes()) => {
            format!("to describe a position, run: arbiter position '{word}'")
        }
        Some(word) if word.contains('.') || Path::new(&word).exists() => {
            format!("to validate it, run: arbiter check {word}")
        }
        _ => return error,
    };
    error.remove(ContextKind::SuggestedSubcommand);
    error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![advice.into()]));
    error
}
