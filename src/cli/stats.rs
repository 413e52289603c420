//! `arbiter stats`.

use std::path::PathBuf;

use super::choices::choice;
use super::common::HELP;
use super::format::{self, Stdout};
use super::reading::Reading;
use super::select::Select;
use crate::analysis::stats::Per;
use crate::commands::stats::{Format, Options, View};
use crate::commands::{self, Report};
use crate::run::session::{Error, Session};

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter stats games.pgn --by player --sort score --min-games 2
  arbiter stats games.pgn --per move --by piece --columns 'takes=share(capture)'
  arbiter stats month.pgn.zst -o report.html")]
pub(super) struct Args {
    /// Group by fields, such as player, opening, year, tag:NAME or line:N, and by expressions, as NAME=EXPRESSION
    #[arg(long, value_name = "LIST")]
    by: Vec<String>,
    /// What a row counts [default: game; player with --player, or where a side's field is named]
    #[arg(long, value_parser = choice::<Per>())]
    per: Option<Per>,
    /// Figures of your own: sum, mean, min, max, median, percentile, distinct or share of any expression
    #[arg(long, value_name = "LIST")]
    columns: Vec<String>,
    /// One person's results, openings, form and errors
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
    /// Order the groups by any column, or by key [default: the count; key for years, months and ratings]
    #[arg(long, value_name = "COLUMN")]
    sort: Option<String>,
    /// Turn that order around
    #[arg(long, hide_short_help = true)]
    reverse: bool,
    /// Show only the first N groups
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// Show only groups with at least N games, or moves
    #[arg(long, value_name = "N", hide_short_help = true)]
    min_games: Option<u64>,
    /// Count invalid games too, with their results and the moves before the error
    #[arg(long, hide_short_help = true)]
    include_invalid: bool,
    /// Write the exact totals to this file, for --merge
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// The inputs are files written by --save
    #[arg(long)]
    merge: bool,
    /// The format [default: by the extension of -o, or human]
    #[arg(long, value_parser = choice::<Format>())]
    format: Option<Format>,
    /// Write to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write CSV and TSV cells exactly, even those that a spreadsheet would run as formulas
    #[arg(long, hide_short_help = true)]
    exact: bool,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    select: Select,
}

impl Args {
    pub fn run(self, session: &Session, stdout: Stdout) -> Result<Report, Error> {
        let selection = self.reading.selection(self.select)?;
        let subject = match &self.reading.paths[..] {
            [only] if !self.merge && only.as_os_str() != "-" => {
                only.file_name().map(|name| name.to_string_lossy().into())
            }
            _ => None,
        };
        let view = View {
            format: format::choose(self.format, self.output.as_deref(), &[])?.unwrap_or(Format::HUMAN),
            exact: self.exact,
            sort: self.sort,
            reverse: self.reverse,
            min_games: self.min_games,
            top: self.top,
            subject,
        };
        let is_shown = self.save.is_none() || self.output.is_some() || self.format.is_some();
        let Self { by, per, columns, profile, include_invalid, merge, save, .. } = self;
        let options = Options { by, per, columns, profile, include_invalid, merge, save, view };
        commands::stats(session, &selection, &options, is_shown.then(|| stdout.or_file(self.output)))
    }
}
