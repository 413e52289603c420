//! `arbiter moves`.

use super::common::HELP;
use super::format::{RowOutput, Stdout};
use super::reading::Reading;
use super::select::Select;
use crate::commands::moves::{Format, Options};
use crate::commands::{self, Report};
use crate::run::output::RowFormat;
use crate::run::session::{Error, Session};

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter moves games.pgn --game 1
  arbiter moves games.pgn --where 'ply = 8' --distinct -o openings.epd
  arbiter moves month.pgn.zst --has clocks -o moves.parquet")]
pub(super) struct Args {
    /// Fields, which `arbiter fields` lists; tags with a capital or as tag:NAME; and expressions, as NAME=EXPRESSION
    #[arg(long, value_name = "LIST")]
    columns: Vec<String>,
    /// In EPD and FEN, write each position only once
    #[arg(long)]
    distinct: bool,
    #[command(flatten)]
    rows: RowOutput<Format>,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    select: Select,
}

impl Args {
    pub fn run(self, session: &Session, stdout: Stdout) -> Result<Report, Error> {
        let selection = self.reading.selection(self.select)?;
        let options = Options {
            columns: self.columns,
            format: self.rows.format()?.unwrap_or(Format::Rows(RowFormat::Table)),
            exact: self.rows.exact,
            distinct: self.distinct,
        };
        commands::moves(session, &selection, &options, stdout.or_file(self.rows.output))
    }
}
