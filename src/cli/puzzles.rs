//! `arbiter puzzles`.

use super::common::HELP;
use super::engine::Engine;
use super::format::RowOutput;
use super::reading::Reading;
use super::select::Select;
use crate::commands::puzzles::{Format, Options};
use crate::commands::{self, Report};
use crate::run::output::RowFormat;
use crate::run::session::{Error, Session};

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter puzzles games.pgn --player Anderssen -o worksheet.pdf
  arbiter puzzles games.pgn --nodes 50000 -o mined.csv")]
#[command(mut_arg("format", |arg| arg.help("The format; pdf and html are worksheets [default: by the extension of -o, or csv]")))]
#[command(mut_arg("player", |arg| arg.help("Take the chances that this player had")))]
pub(super) struct Args {
    /// Take only the chances that were missed in the game
    #[arg(long)]
    missed: bool,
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
        let selection = self.reading.selection(self.select)?;
        let options = Options {
            engine: self.engine.options(),
            format: self.rows.format()?.unwrap_or(Format::Rows(RowFormat::Csv)),
            exact: self.rows.exact,
            missed: self.missed,
        };
        commands::puzzles(session, &selection, &options, self.rows.sink())
    }
}
