//! `arbiter filter`.

mod edits;

use std::num::NonZeroU64;
use std::path::PathBuf;

use super::choices::choice;
use super::common::HELP;
use super::format;
use super::reading::Reading;
use super::select::Select;
use crate::commands::filter::{GameFormat, Options, SplitBy};
use crate::commands::{self, Report};
use crate::query::select::Keep;
use crate::run::session::{Error, Session};

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter filter month.pgn.zst --min-elo 2200 -o strong.pgn.zst
  arbiter filter games.pgn --moves '1. e4 e5' --strip comments,variations
  arbiter filter archive/ --unique=similar --keep best --sort date,event,round -o year.pgn")]
pub(super) struct Args {
    /// Only count the selected games
    #[arg(short, long, conflicts_with_all = ["split_by", "split_every", "duplicates", "log"])]
    count: bool,
    /// The format [default: by the extension of -o, or as the input]
    #[arg(long, value_parser = choice::<GameFormat>())]
    format: Option<GameFormat>,
    /// Write to this file, compressed if its name ends in .zst, .gz, .bz2 or .xz. For a split: a folder, or a name with
    /// {} in it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Sort by these fields, tags or expressions, downwards after a -; --skip and --limit count in this order
    #[arg(long, value_name = "KEYS", allow_hyphen_values = true, conflicts_with = "merge")]
    sort: Vec<String>,
    /// Write a file for each value of this tag or field
    #[arg(long, value_name = "FIELD", conflicts_with_all = ["split_every", "merge"])]
    split_by: Option<String>,
    /// Write a file for every N games
    #[arg(long, value_name = "N", conflicts_with = "merge", hide_short_help = true)]
    split_every: Option<NonZeroU64>,
    /// Which copy --unique keeps [default: first]
    #[arg(long, value_name = "COPY", requires = "unique", conflicts_with_all = ["invert", "merge"], value_parser = choice::<Keep>(), hide_short_help = true)]
    keep: Option<Keep>,
    /// Put the games that --unique drops into this file
    #[arg(long, value_name = "FILE", requires = "unique", conflicts_with = "invert", hide_short_help = true)]
    duplicates: Option<PathBuf>,
    /// List each game that --unique drops and each likely copy that it keeps, with why, as CSV, TSV or JSONL
    #[arg(long, value_name = "FILE", requires = "unique", hide_short_help = true)]
    duplicates_table: Option<PathBuf>,
    /// List each change with the old and the new value, as CSV, TSV or JSONL
    #[arg(long, value_name = "FILE", conflicts_with = "merge", hide_short_help = true)]
    log: Option<PathBuf>,
    #[command(flatten)]
    edits: edits::Editing,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    select: Select,
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Report, Error> {
        let selection = self.reading.selection(self.select)?;
        format::refuse_other(self.duplicates.as_deref(), &format::COPIED)?;
        let games_path = self.output.as_deref().filter(|_| !self.count);
        let options = Options {
            count: self.count,
            format: format::choose(self.format, games_path, &["csv", "tsv"])?,
            sort: self.sort,
            split: self.split_by.map(SplitBy::Field).or(self.split_every.map(SplitBy::Count)),
            keep: self.keep.unwrap_or_default(),
            duplicates: self.duplicates,
            duplicates_table: format::side_table(self.duplicates_table)?,
            log: format::side_table(self.log)?,
            ..self.edits.options()?
        };
        commands::filter(session, &selection, &options, format::sink(self.output))
    }
}
