//! A whole run of `standings`.

use std::io::Write;

use super::columns::Figure;
use super::events::{Gathered, Reading};
use super::job::Gather;
use super::table::{Layout, Regulations, Standings};
use crate::analysis::tournament::{Scoring, System, trf};
use crate::commands::run::Run;
use crate::commands::{Report, Selection};
#[cfg(feature = "pdf")]
use crate::render::diagram::Paper;
use crate::render::publish::html;
#[cfg(feature = "pdf")]
use crate::render::publish::{Design, Publication};
use crate::run::output::{Listing, RowFormat, Sink, TableStyle};
use crate::run::session::{Error, Session};
use crate::support::text::counted;

/// The warnings that are shown for one event.
const MOST_WARNINGS: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Rows(RowFormat),
    Html,
    #[cfg(feature = "pdf")]
    Pdf,
    Trf,
}

/// How events are made from games, and ranked.
pub(crate) struct Ranking {
    pub regulations: Regulations,
    pub scoring: Option<Scoring>,
    pub system: Option<System>,
    /// Teams are ranked, and no players.
    pub teams: bool,
    /// All games belong to one event, whatever their tags say.
    pub one_event: bool,
}

impl Ranking {
    pub(super) fn reading(&self) -> Reading {
        Reading { as_one: self.one_event, of_teams: self.teams, system: self.system, scoring: self.scoring }
    }
}

pub(crate) struct Options {
    pub format: Format,
    /// Cells of CSV and TSV are written as they are, even if a spreadsheet would run them.
    pub exact: bool,
    pub ranking: Ranking,
    pub crosstable: bool,
    #[cfg(feature = "pdf")]
    pub paper: Paper,
    /// The chosen columns. With none, the table has the usual ones.
    pub columns: Vec<Figure>,
    /// A warning is a fault.
    pub strict: bool,
}

pub(crate) fn standings(
    session: &Session,
    selection: &Selection,
    options: &Options,
    sink: Sink,
) -> Result<Report, Error> {
    Run::start(session, selection, |mut run| {
        let notes_summaries = !options.is_for_people() || sink.path().is_some();
        let mut files = run.transaction();
        let mut out = files.open(sink)?;
        let mut gathered = gather(&mut run)?;
        let events = gathered.events(options.reading()).map_err(Error::Input)?;
        let all: Result<Vec<Standings>, _> =
            events.iter().map(|event| Standings::new(event, &options.ranking.regulations)).collect();
        let all = all.map_err(Error::Input)?;
        if all.is_empty() {
            return Err(Error::Input("there is no game to rank".into()));
        }
        // For scripts all events make one table, so they share a layout.
        let shared = (!options.is_for_people()).then(|| options.layout(&all));
        let (mut listings, mut warnings) = (Vec::new(), 0);
        for standings in &all {
            let layout = shared.clone().unwrap_or_else(|| options.layout(std::slice::from_ref(standings)));
            if notes_summaries {
                session.remark(&format!("{}: {}", standings.title(), standings.summary()));
            }
            warnings += remark(session, standings, &layout, all.len() > 1);
            listings.push(standings.listing(&layout));
        }
        match options.format {
            Format::Trf => out.write_all(report_text(&all, &gathered)?.as_bytes())?,
            Format::Html => html::write_tables(&Vec::from_iter(listings.iter().map(Listing::printed)), &mut out)?,
            #[cfg(feature = "pdf")]
            Format::Pdf => {
                let tables = listings.iter().map(Listing::printed).collect();
                let publication = Publication { title: None, tables, articles: Vec::new() };
                crate::commands::pdf::write(session, publication, &Design::of_tables(options.paper), &mut out)?;
            }
            Format::Rows(format) => {
                out = Listing::write_all(listings, TableStyle { format, exact: options.exact }, out)?
            }
        }
        Ok(run.commit(files, [out])?.with_fault_if(options.strict && warnings > 0))
    })
}

impl Options {
    fn is_for_people(&self) -> bool {
        !matches!(self.format, Format::Rows(format) if format != RowFormat::Table)
    }

    fn reading(&self) -> Reading {
        match self.ranking.reading() {
            // A report lists players, and its teams only by them.
            reading if reading.of_teams && self.format == Format::Trf => {
                Reading { of_teams: false, scoring: None, ..reading }
            }
            reading => reading,
        }
    }

    fn layout(&self, events: &[Standings]) -> Layout {
        Layout::new(events, &self.columns, self.crosstable, self.is_for_people())
    }
}

pub(super) fn gather(run: &mut Run) -> Result<Gathered, Error> {
    let mut gathered = Gathered::default();
    run.execute(&Gather, |source| {
        gathered.add(source);
        Ok(())
    })?;
    if run.failures > 0 {
        return Err(Error::Input("nothing is ranked, since results may be missing".into()));
    }
    run.note_unselected_reports(!gathered.reports.is_empty());
    Ok(gathered)
}

fn report_text(all: &[Standings], gathered: &Gathered) -> Result<String, Error> {
    let [only] = all else {
        let advice = "select one, or give --one-event";
        return Err(Error::Usage(format!("a TRF holds one event, and there are {}; {advice}", all.len())));
    };
    match gathered.reports.iter().find(|report| !report.event.entrants.is_empty()) {
        Some(report) => Ok(report.rewritten(only.event, &only.ranking, &only.tiebreaks)),
        None => trf::write(only.event, &only.ranking).map_err(|cause| Error::Input(cause.into())),
    }
}

/// Says what is wrong with an event and what was assumed, and gives the number of warnings.
pub(super) fn remark(session: &Session, standings: &Standings, layout: &Layout, is_one_of_several: bool) -> usize {
    let mut warnings: Vec<_> =
        standings.event.notices.iter().filter_map(|notice| Some((notice.place.as_ref()?, &notice.text))).collect();
    warnings.sort_by_key(|(place, _)| (&place.file, place.line));
    for (place, text) in warnings.iter().take(MOST_WARNINGS) {
        session.remark(&format!("{}:{}: warning: {text}", place.file, place.line));
    }
    if warnings.len() > MOST_WARNINGS {
        session.remark(&format!("and {} like these", counted((warnings.len() - MOST_WARNINGS) as u64, "more warning")));
    }
    let event = if is_one_of_several { format!("{}: ", standings.title()) } else { String::new() };
    for assumption in standings.assumptions(layout) {
        session.remark(&format!("note: {event}{assumption}"));
    }
    warnings.len()
}
