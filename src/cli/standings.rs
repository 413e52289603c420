//! `arbiter standings`.

use super::choices::choice;
use super::common::HELP;
use super::format::RowOutput;
use super::reading::Reading;
use super::select::Select;
use crate::analysis::tournament::{RatingList, Rules, Scoring, System, Tiebreak};
use crate::commands::standings::{Figure, Format, Options, Regulations};
use crate::commands::{self, Report};
use crate::run::output::RowFormat;
use crate::run::session::{Error, Session};

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter standings club.pgn
  arbiter standings club.pgn --tiebreaks DE,SB,WIN --crosstable -o wall.html
  arbiter standings club.pgn -o report.trf")]
pub(super) struct Args {
    /// FIDE's acronyms in their order, such as BH-C1,BH,SB, or none [default: a report's own, or the usual ones]
    #[arg(long, value_name = "LIST", value_parser = tiebreaks)]
    tiebreaks: Option<Tiebreaks>,
    /// The edition of FIDE's rules for unplayed rounds [default: by the event's start]
    #[arg(long, value_name = "YEAR", value_parser = choice::<Rules>())]
    rules: Option<Rules>,
    /// What a win, a draw and a loss score; with --teams, in a match [default: a report's own, or 1,0.5,0 and 2,1,0]
    #[arg(long, value_name = "WIN,DRAW,LOSS")]
    points: Option<Scoring>,
    /// Rank teams by match points
    #[arg(long)]
    teams: bool,
    /// Also show each result: a square for a round robin, and round by round for a Swiss
    #[arg(long)]
    crosstable: bool,
    /// Such as rank,player,points,BH,performance
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    columns: Vec<Figure>,
    /// The kind of event [default: a round robin if all pairs have met, and none twice more than another]
    #[arg(long, value_parser = choice::<System>())]
    system: Option<System>,
    /// Take all games for one event, whatever their Event tags
    #[arg(long)]
    one_event: bool,
    /// The factor of rating changes [default: 20, or 10 from 2400]
    #[arg(long, value_name = "K")]
    k_factor: Option<u32>,
    /// Whose rules the rating changes follow [default: by the time control or the event's name]
    #[arg(long, value_name = "LIST", value_parser = choice::<RatingList>())]
    rating_list: Option<RatingList>,
    /// End with status 1 if there is a warning
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    rows: RowOutput<Format>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    select: Select,
}

/// Under another name, since clap would take a list for several values.
type Tiebreaks = Vec<Tiebreak>;

fn tiebreaks(list: &str) -> Result<Tiebreaks, String> {
    list.split(',').filter(|name| !matches!(name.trim(), "" | "none")).map(str::parse).collect()
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Report, Error> {
        let selection = self.reading.selection(self.select)?;
        let options = Options {
            format: self.rows.format()?.unwrap_or(Format::Rows(RowFormat::Table)),
            exact: self.rows.exact,
            regulations: Regulations {
                tiebreaks: self.tiebreaks,
                rules: self.rules,
                rating_list: self.rating_list,
                k: self.k_factor,
            },
            scoring: self.points,
            system: self.system,
            teams: self.teams,
            one_event: self.one_event,
            crosstable: self.crosstable,
            columns: self.columns,
            strict: self.strict,
        };
        commands::standings(session, &selection, &options, self.rows.sink())
    }
}
