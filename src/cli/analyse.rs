//! `arbiter analyse`.

use super::common::HELP;
use super::engine::Engine;
use super::format::RowOutput;
use super::reading::Reading;
use super::select::Select;
use crate::commands::analyse::{Format, Options};
use crate::commands::{self, Report};
use crate::run::session::{Error, Session};

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter analyse games.pgn --game 1 -o annotated.pgn
  arbiter analyse games.pgn --engine stockfish --nodes 10000 --engine-option Hash=64
  arbiter analyse positions.epd --time 0.1 -o results.csv")]
#[command(mut_arg("format", |arg| arg.help("The format [default: by the extension of -o; PGN for games, a table for positions]")))]
pub(super) struct Args {
    /// Give every position the full search, and not only those that a judgement hangs on
    #[arg(long)]
    exhaustive: bool,
    /// Replace the evaluations that the games have, and the notes of an earlier analysis
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    rows: RowOutput<Format>,
    #[command(flatten)]
    engine: Engine,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    select: Select,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Report, Error> {
        let selection = self.reading.positions_or_files().and_then(|it| self.reading.selection_of(it, self.select))?;
        let options = Options {
            engine: self.engine.options(),
            exhaustive: self.exhaustive,
            replace: self.replace,
            format: self.rows.format()?,
            exact: self.rows.exact,
        };
        commands::analyse(session, &selection, &options, self.rows.sink())
    }
}
