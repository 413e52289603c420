//! A whole run of `elo`.

use std::io::Write;

use super::job::{Gather, Results};
use super::tables;
use crate::analysis::rating::{Anchor, Sprt, rate};
use crate::commands::run::Run;
use crate::commands::{Report, Selection};
use crate::query::classify::{Name, Roll};
use crate::run::output::{Listing, Sink, TableStyle};
use crate::run::session::{Error, Session};
use crate::support::text::listed;

pub(crate) struct Options {
    pub question: Question,
    pub style: TableStyle,
}

pub(crate) enum Question {
    Ratings {
        /// The player who gets the rating `anchor_rating`. Without one, that is the mean.
        anchor_player: Option<String>,
        anchor_rating: f64,
        /// What the first move is worth is estimated too.
        white_advantage: bool,
    },
    /// The figures of each two players' match, with a test if one is given.
    Matches(Option<Sprt>),
}

pub(crate) fn elo(session: &Session, selection: &Selection, options: &Options, sink: Sink) -> Result<Report, Error> {
    Run::start(session, selection, |mut run| {
        let mut files = run.transaction();
        let mut out = files.open(sink)?;
        let results = gather(&mut run, matches!(options.question, Question::Matches(_)))?;
        let is_for_people = options.style.is_for_people();
        match options.question {
            Question::Matches(sprt) => {
                let matches = results.matches.unwrap_or_default();
                if is_for_people {
                    out.write_all(tables::match_reports(&matches, &results.roll, sprt).as_bytes())?;
                } else {
                    out = Listing::write_all(vec![tables::matches(&matches, &results.roll, sprt)], options.style, out)?;
                }
            }
            Question::Ratings { ref anchor_player, anchor_rating, white_advantage } => {
                let player = anchor_player.as_deref().map(|name| find_player(name, &results.roll)).transpose();
                let anchor = Anchor { player: player.map_err(Error::in_option("anchor"))?, rating: anchor_rating };
                let listing = ratings(session, results, anchor, white_advantage, is_for_people);
                out = Listing::write_all(vec![listing], options.style, out)?;
            }
        }
        run.commit(files, [out])
    })
}

fn gather(run: &mut Run, wants_matches: bool) -> Result<Results, Error> {
    let mut results = Results::new(wants_matches);
    run.execute(&Gather { wants_matches }, |part| {
        results.add(part);
        Ok(())
    })?;
    results.finish();
    run.note_unselected_reports(results.has_reports);
    if let Some(note) = results.left_out() {
        run.session.remark(&note);
    }
    Ok(results)
}

/// The one player who has this very name, or else a name of the same words, or else one that matches.
fn find_player(written: &str, roll: &Roll) -> Result<usize, String> {
    let name = Name::new(written);
    let fitting = |test: &dyn Fn(&str) -> bool| -> Vec<u32> {
        (0..roll.len() as u32).filter(|&player| test(roll.name(player))).collect()
    };
    let by_rigour = [
        fitting(&|other| other == written.trim()),
        fitting(&|other| name.is(other)),
        fitting(&|other| name.matches(other)),
    ];
    match by_rigour.iter().map(Vec::as_slice).find(|players| !players.is_empty()) {
        None => Err(format!("no player is called {written}")),
        Some(&[player]) => Ok(player as usize),
        Some(several) => {
            Err(format!("{written} may be {}", listed(several.iter().take(5).map(|&player| roll.name(player)), "or")))
        }
    }
}

fn ratings(session: &Session, results: Results, anchor: Anchor, seeks_advantage: bool, is_for_people: bool) -> Listing {
    let list = rate(results.roll.len(), results.pool, anchor, seeks_advantage);
    for sentence in tables::unrated(&list, &results.roll) {
        session.warn(&sentence);
    }
    match list.advantage {
        Some([advantage, error]) => session.remark(&format!("White's advantage is {advantage:.1} ± {error:.1}")),
        None if seeks_advantage => {
            session.warn("these games give no finite advantage for White, so the ratings allow for none")
        }
        None => {}
    }
    if !list.has_exact_errors {
        session.remark(match list.players.iter().any(|player| player.error.is_some()) {
            true => "with so many players, each error is estimated from the player's opponents alone",
            false => "so many players are linked only through long chains of games, so no errors are given",
        });
    }
    tables::ratings(&list, &results.roll, is_for_people)
}
