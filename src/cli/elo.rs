//! `arbiter elo`.

use super::choices::choice;
use super::common::HELP;
use super::format::RowOutput;
use super::reading::Reading;
use super::select::Select;
use crate::analysis::rating::{Model, Sprt};
use crate::commands::elo::{Options, Question};
use crate::commands::{self, Report};
use crate::run::session::{Error, Session};

#[derive(clap::Args)]
#[command(help_template = HELP, before_help = "Examples:
  arbiter elo club.pgn --anchor 1800
  arbiter elo club.pgn --anchor Rook=2000 --white-advantage -o ratings.csv
  arbiter elo club.pgn --matches --sprt 0,5")]
pub(super) struct Args {
    /// Give this player this rating, or with a number alone make that the mean [default: a mean of 0]
    #[arg(long, value_name = "NAME=RATING", allow_hyphen_values = true, conflicts_with_all = ["matches", "sprt"])]
    anchor: Option<String>,
    /// Also estimate what the first move is worth, and allow for it
    #[arg(long, conflicts_with_all = ["matches", "sprt"])]
    white_advantage: bool,
    /// The figures of each two players' match, in place of ratings
    #[arg(long)]
    matches: bool,
    /// Test each match: is the player stronger by ELO0 or by ELO1?
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, value_parser = hypotheses)]
    sprt: Option<[f64; 2]>,
    /// The scale of those two
    #[arg(long, value_name = "MODEL", default_value = "normalized", requires = "sprt", value_parser = choice::<Model>())]
    sprt_model: Model,
    /// The chance of accepting ELO1 wrongly
    #[arg(long, value_name = "P", default_value = "0.05", requires = "sprt", value_parser = risk)]
    alpha: f64,
    /// The chance of accepting ELO0 wrongly
    #[arg(long, value_name = "P", default_value = "0.05", requires = "sprt", value_parser = risk)]
    beta: f64,
    #[command(flatten)]
    rows: RowOutput,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    select: Select,
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.abs() < 1e6)
}

fn hypotheses(text: &str) -> Result<[f64; 2], &'static str> {
    let pair = text.split_once(',').and_then(|(first, second)| Some([number(first)?, number(second)?]));
    pair.filter(|[first, second]| first < second).ok_or("write the lower and the higher Elo, as in 0,5")
}

fn risk(text: &str) -> Result<f64, &'static str> {
    number(text).filter(|&chance| 0.0 < chance && chance < 0.5).ok_or("write a chance above 0 and below 0.5")
}

/// The player and the rating of `NAME=RATING`, of which either may stand alone. A name alone has the rating 0.
fn anchor(text: &str) -> (Option<String>, f64) {
    if let Some(rating) = number(text) {
        return (None, rating);
    }
    let (name, rating) =
        text.rsplit_once('=').and_then(|(name, rating)| Some((name, number(rating)?))).unwrap_or((text, 0.0));
    (Some(name.into()), rating)
}

impl Args {
    pub fn run(self, session: &Session) -> Result<Report, Error> {
        let selection = self.reading.selection(self.select)?;
        let sprt =
            self.sprt.map(|hypotheses| Sprt { hypotheses, model: self.sprt_model, alpha: self.alpha, beta: self.beta });
        let question = if self.matches || sprt.is_some() {
            Question::Matches(sprt)
        } else {
            let (anchor_player, anchor_rating) = self.anchor.as_deref().map(anchor).unwrap_or_default();
            Question::Ratings { anchor_player, anchor_rating, white_advantage: self.white_advantage }
        };
        commands::elo(session, &selection, &Options { question, style: self.rows.style()? }, self.rows.sink())
    }
}
