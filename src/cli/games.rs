//! `arbiter games`.

use super::common::HELP;
use super::format::{RowOutput, Stdout};
use super::reading::Reading;
use super::select::Select;
use crate::commands::{self, Report, RowOptions};
use crate::run::session::{Error, Session};

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter games games.pgn --end checkmate
  arbiter games games.pgn --columns white,black,result,opening,Round
  arbiter games month.pgn.zst -o games.parquet")]
pub(super) struct Args {
    /// Fields, which `arbiter fields` lists; tags with a capital or as tag:NAME; and expressions, as NAME=EXPRESSION
    #[arg(long, value_name = "LIST")]
    columns: Vec<String>,
    #[command(flatten)]
    rows: RowOutput,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    select: Select,
}

impl Args {
    pub fn run(self, session: &Session, stdout: Stdout) -> Result<Report, Error> {
        let selection = self.reading.selection(self.select)?;
        let options = RowOptions { columns: self.columns, style: self.rows.style()? };
        commands::games(session, &selection, &options, stdout.or_file(self.rows.output))
    }
}
