//! `arbiter fields`.

use super::common::HELP;
use super::format::RowOutput;
use crate::commands::{self, Report, fields, write_text};
use crate::run::session::{Error, Session};

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter fields
  arbiter fields --format csv")]
pub(super) struct Args {
    /// Write all fields as a page of Markdown
    #[arg(long, conflicts_with = "format")]
    markdown: bool,
    #[command(flatten)]
    rows: RowOutput,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Report, Error> {
        if self.markdown {
            return write_text(session, self.rows.sink(), |_| fields::markdown());
        }
        commands::fields(session, self.rows.style()?, self.rows.sink())
    }
}
