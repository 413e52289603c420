//! `arbiter standings`.

use std::io::Write;

use anyhow::bail;

use super::format::RowOutput;
use super::reading::Reading;
use super::select::Select;
use super::{Common, HELP, Status};
use crate::commands::standings::{self, Figure, Gather, Gathered, Layout, Options, Standings};
use crate::output::Listing;
use crate::text::counted;
use crate::tournament::{RatingList, Rules, Scoring, System, Tiebreak, trf};

/// Of one event.
const MOST_WARNINGS: usize = 40;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Document {
    #[value(alias = "htm")]
    Html,
    Trf,
}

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
    #[arg(long, value_name = "YEAR")]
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
    #[arg(long)]
    system: Option<System>,
    /// Take all games for one event, whatever their Event tags
    #[arg(long)]
    one_event: bool,
    /// The factor of rating changes [default: 20, or 10 from 2400]
    #[arg(long, value_name = "K")]
    k_factor: Option<u32>,
    /// Whose rules the rating changes follow [default: by the time control or the event's name]
    #[arg(long, value_name = "LIST")]
    rating_list: Option<RatingList>,
    /// End with status 1 if there is a warning
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    rows: RowOutput<Document>,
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

pub(super) fn run(args: Args, common: &Common) -> anyhow::Result<Status> {
    let mut run = args.reading.run(args.select.selector()?, common)?;
    let document = args.rows.further()?;
    let mut files = run.transaction();
    let (mut out, mut gathered) = (files.open(args.rows.output.as_deref())?, Gathered::default());
    run.execute(&Gather, |source| {
        gathered.add(source);
        Ok(())
    })?;
    if run.failures > 0 {
        bail!("nothing is ranked, since results may be missing");
    }
    run.note_unselected_reports(!gathered.reports.is_empty());
    // A report lists players, and its teams only by them.
    let of_teams = args.teams && document != Some(Document::Trf);
    let scoring = args.points.filter(|_| of_teams == args.teams);
    let reading = standings::Reading { as_one: args.one_event, of_teams, system: args.system, scoring };
    let events = gathered.events(reading).map_err(anyhow::Error::msg)?;
    let options =
        Options { tiebreaks: args.tiebreaks, rules: args.rules, rating_list: args.rating_list, k: args.k_factor };
    let all: Result<Vec<Standings>, _> = events.iter().map(|event| Standings::new(event, &options)).collect();
    let all = all.map_err(anyhow::Error::msg)?;
    let is_for_people = args.rows.is_for_people();
    let layout = |events| Layout::new(events, &args.columns, args.crosstable, is_for_people);
    let (shared, mut listings, mut warnings) = (layout(if is_for_people { &[] } else { &all }), Vec::new(), 0);
    for standings in &all {
        let own = is_for_people.then(|| layout(std::slice::from_ref(standings)));
        let layout = own.as_ref().unwrap_or(&shared);
        if !is_for_people || args.rows.output.is_some() {
            common.note(&format!("{}: {}", standings.title(), standings.summary()));
        }
        warnings += remark(standings, layout, all.len() > 1, common);
        listings.push(standings.listing(layout));
    }
    match (document, &all[..]) {
        (_, []) => bail!("there is no game to rank"),
        (Some(Document::Trf), [only]) => {
            let text = match gathered.reports.iter().find(|report| !report.event.entrants.is_empty()) {
                Some(report) => report.rewritten(only.event, &only.ranking, &only.tiebreaks),
                None => trf::write(only.event, &only.ranking).map_err(anyhow::Error::msg)?,
            };
            out.write_all(text.as_bytes())?
        }
        (Some(Document::Trf), _) => {
            bail!("a TRF holds one event, and there are {}; select one, or give --one-event", all.len())
        }
        (Some(Document::Html), _) => out.write_all(Listing::page(&listings)?.as_bytes())?,
        (None, _) => out = args.rows.write_listings(listings, out, common)?,
    }
    Ok(run.commit(files, [out])?.max(Status::invalid_if(args.strict && warnings > 0)))
}

/// Says what is wrong with an event and what was assumed, and gives the number of warnings.
fn remark(standings: &Standings, layout: &Layout, is_one_of_several: bool, common: &Common) -> usize {
    let mut warnings: Vec<_> =
        standings.event.remarks.iter().filter_map(|remark| Some((remark.place.as_ref()?, &remark.text))).collect();
    warnings.sort_by_key(|(place, _)| (&place.file, place.line));
    for (place, text) in warnings.iter().take(MOST_WARNINGS) {
        common.note(&format!("{}:{}: warning: {text}", place.file, place.line));
    }
    if warnings.len() > MOST_WARNINGS {
        common.note(&format!("and {} like these", counted((warnings.len() - MOST_WARNINGS) as u64, "more warning")));
    }
    let event = if is_one_of_several { format!("{}: ", standings.title()) } else { String::new() };
    for assumption in standings.assumptions(layout) {
        common.note(&format!("note: {event}{assumption}"));
    }
    warnings.len()
}
