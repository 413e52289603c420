//! `arbiter names`.

use super::common::HELP;
use super::format::RowOutput;
use super::reading::Reading;
use super::select::Select;
use crate::commands::names::Options;
use crate::commands::{self, Report};
use crate::run::session::{Error, Session};

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter names archive/ -o names.csv
  arbiter filter archive/ --rename names.csv -o renamed.pgn
  arbiter names games.pgn --of Event --all")]
pub(super) struct Args {
    /// The values of this tag, and not players; Team also stands for WhiteTeam and BlackTeam
    #[arg(long, value_name = "TAG")]
    of: Option<String>,
    /// Also list the spellings that stay, without a new name
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    rows: RowOutput,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    select: Select,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Report, Error> {
        let selection = self.reading.selection(self.select)?;
        let options = Options { of: self.of, all: self.all, style: self.rows.style()? };
        commands::names(session, &selection, &options, self.rows.sink())
    }
}
