//! `arbiter elo`.

use std::io::Write;

use anyhow::{Context, bail};

use super::format::RowOutput;
use super::reading::Reading;
use super::select::Select;
use super::{Common, HELP, Status};
use crate::classify::Name;
use crate::commands::elo::{Gather, Results, tables};
use crate::output::Listing;
use crate::rating::{Anchor, Model, Sprt, rate};
use crate::text::listed;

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
    #[arg(long, value_name = "MODEL", default_value = "normalized", requires = "sprt")]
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

/// A name alone has the rating 0.
fn anchor(text: &str, results: &Results) -> anyhow::Result<Anchor> {
    if let Some(rating) = number(text) {
        return Ok(Anchor { player: None, rating });
    }
    let (written, rating) =
        text.rsplit_once('=').and_then(|(name, rating)| Some((name, number(rating)?))).unwrap_or((text, 0.0));
    let name = Name::new(written);
    let roll = &results.roll;
    let fitting = |test: &dyn Fn(&str) -> bool| -> Vec<u32> {
        (0..roll.len() as u32).filter(|&player| test(roll.name(player))).collect()
    };
    let by_rigour = [
        fitting(&|other| other == written.trim()),
        fitting(&|other| name.is(other)),
        fitting(&|other| name.matches(other)),
    ];
    match by_rigour
        .iter()
        .find(|players| !players.is_empty())
        .with_context(|| format!("--anchor: no player is called {written}"))?[..]
    {
        [player] => Ok(Anchor { player: Some(player as usize), rating }),
        ref several => bail!(
            "--anchor: {written} may be {}",
            listed(several.iter().take(5).map(|&player| roll.name(player)), "or")
        ),
    }
}

pub(super) fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let mut run = args.reading.run(args.select.selector()?, common)?;
    let sprt =
        args.sprt.map(|hypotheses| Sprt { hypotheses, model: args.sprt_model, alpha: args.alpha, beta: args.beta });
    let wants_matches = args.matches || sprt.is_some();
    args.rows.further()?;
    let mut files = run.transaction();
    let (mut out, mut results) = (files.open(args.rows.output.as_deref())?, Results::new(wants_matches));
    run.execute(&Gather { wants_matches }, |part| {
        results.add(part);
        Ok(())
    })?;
    results.finish();
    run.note_unselected_reports(results.has_reports);
    if let Some(note) = results.left_out() {
        common.note(&note);
    }
    let is_for_people = args.rows.is_for_people();
    match &results.matches {
        Some(matches) if is_for_people => {
            out.write_all(tables::match_reports(matches, &results.roll, sprt).as_bytes())?
        }
        Some(matches) => {
            out = args.rows.write_listings(vec![tables::matches(matches, &results.roll, sprt)], out, common)?
        }
        None => {
            let anchor = args.anchor.as_deref().map(|text| anchor(text, &results)).transpose()?.unwrap_or_default();
            let listing = ratings(results, anchor, args.white_advantage, is_for_people, common);
            out = args.rows.write_listings(vec![listing], out, common)?;
        }
    }
    Ok(run.commit(files, [out])?)
}

fn ratings(results: Results, anchor: Anchor, seeks_advantage: bool, is_for_people: bool, common: &Common) -> Listing {
    let list = rate(results.roll.len(), results.pool, anchor, seeks_advantage);
    for sentence in tables::unrated(&list, &results.roll) {
        common.note(&format!("warning: {sentence}"));
    }
    match list.advantage {
        Some([advantage, error]) => common.note(&format!("White's advantage is {advantage:.1} ± {error:.1}")),
        None if seeks_advantage => {
            common.note("warning: these games give no finite advantage for White, so the ratings allow for none")
        }
        None => {}
    }
    if !list.has_exact_errors {
        common.note(match list.players.iter().any(|player| player.error.is_some()) {
            true => "with so many players, each error is estimated from the player's opponents alone",
            false => "so many players are linked only through long chains of games, so no errors are given",
        });
    }
    tables::ratings(&list, &results.roll, is_for_people)
}
