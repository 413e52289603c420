//! The options that say how an event is ranked.

use super::choices::choice;
use crate::analysis::tournament::{RatingList, Rules, Scoring, System, Tiebreak};
use crate::commands::standings::{Ranking, Regulations};

#[derive(clap::Args)]
#[command(next_help_heading = "Ranking")]
pub(super) struct RankingArgs {
    /// FIDE's acronyms in their order, such as BH-C1,BH,SB, or none [default: a report's own, or the usual ones]
    #[arg(long, value_name = "LIST", value_parser = tiebreaks)]
    tiebreaks: Option<Tiebreaks>,
    /// Rank teams by match points
    #[arg(long)]
    teams: bool,
    /// What a win, a draw and a loss score; with --teams, in a match [default: a report's own, or 1,0.5,0 and 2,1,0]
    #[arg(long, value_name = "WIN,DRAW,LOSS", hide_short_help = true)]
    points: Option<Scoring>,
    /// The kind of event [default: a round robin if all pairs have met, and none twice more than another]
    #[arg(long, value_parser = choice::<System>(), hide_short_help = true)]
    system: Option<System>,
    /// The edition of FIDE's rules for unplayed rounds [default: by the event's start]
    #[arg(long, value_name = "YEAR", value_parser = choice::<Rules>(), hide_short_help = true)]
    rules: Option<Rules>,
    /// Take all games for one event, whatever their Event tags
    #[arg(long, hide_short_help = true)]
    one_event: bool,
    /// The factor of rating changes [default: 20, or 10 from 2400]
    #[arg(long, value_name = "K", hide_short_help = true)]
    k_factor: Option<u32>,
    /// Whose rules the rating changes follow [default: by the time control or the event's name]
    #[arg(long, value_name = "LIST", value_parser = choice::<RatingList>(), hide_short_help = true)]
    rating_list: Option<RatingList>,
}

/// Under another name, since clap would take a list for several values.
type Tiebreaks = Vec<Tiebreak>;

fn tiebreaks(list: &str) -> Result<Tiebreaks, String> {
    list.split(',').filter(|name| !matches!(name.trim(), "" | "none")).map(str::parse).collect()
}

impl RankingArgs {
    pub fn settings(self) -> Ranking {
        Ranking {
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
        }
    }
}
