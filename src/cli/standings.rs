//! `arbiter standings`.

#[cfg(feature = "pdf")]
use super::choices::choice;
use super::common::HELP;
use super::format::RowOutput;
use super::ranking::RankingArgs;
use super::reading::Reading;
use super::select::Select;
use crate::commands::standings::{Figure, Format, Options};
use crate::commands::{self, Report};
#[cfg(feature = "pdf")]
use crate::render::diagram::Paper;
use crate::run::output::RowFormat;
use crate::run::session::{Error, Session};

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter standings club.pgn
  arbiter standings club.pgn --tiebreaks DE,SB,WIN --crosstable -o wall.html
  arbiter standings club.pgn -o report.trf")]
pub(super) struct Args {
    /// Also show each result: a square for a round robin, and round by round for a Swiss
    #[arg(long)]
    crosstable: bool,
    /// Such as rank,player,points,BH,performance
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    columns: Vec<Figure>,
    /// The size of a page, in PDF
    #[cfg(feature = "pdf")]
    #[arg(long, default_value = "a4", value_parser = choice::<Paper>(), hide_short_help = true)]
    paper: Paper,
    /// End with status 1 if there is a warning
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    rows: RowOutput<Format>,
    #[command(flatten)]
    ranking: RankingArgs,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    select: Select,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Report, Error> {
        let selection = self.reading.selection(self.select)?;
        let options = Options {
            format: self.rows.format()?.unwrap_or(Format::Rows(RowFormat::Table)),
            exact: self.rows.exact,
            ranking: self.ranking.settings(),
            #[cfg(feature = "pdf")]
            paper: self.paper,
            crosstable: self.crosstable,
            columns: self.columns,
            strict: self.strict,
        };
        commands::standings(session, &selection, &options, self.rows.sink())
    }
}
