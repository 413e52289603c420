//! From what was read to events that have been checked.

use foldhash::HashMap;

use crate::analysis::curate::names::{Census, Mention, propose};
use crate::analysis::tournament::trf::Report;
use crate::analysis::tournament::{self, Event, Place, Record, Scoring, System};

pub(crate) enum Source {
    Games(Vec<Record>),
    Report(Box<Report>),
}

#[derive(Default)]
pub(crate) struct Gathered {
    records: Vec<Record>,
    pub reports: Vec<Report>,
}

/// How games and reports are made into events. What is not given follows from each.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    pub as_one: bool,
    pub of_teams: bool,
    pub system: Option<System>,
    pub scoring: Option<Scoring>,
}

impl Gathered {
    pub fn add(&mut self, source: Source) {
        match source {
            Source::Games(records) => self.records.extend(records),
            Source::Report(report) => self.reports.push(*report),
        }
    }

    /// The games of each event.
    pub fn take_sections(&mut self, reading: Reading) -> Vec<Vec<Record>> {
        let mut records = std::mem::take(&mut self.records);
        records.chunk_by_mut(|a, b| a.place.file == b.place.file).for_each(Record::settle_forfeits);
        if reading.as_one && !records.is_empty() { vec![records] } else { tournament::part_into_events(records) }
    }

    /// The events of the games, and then those of the reports.
    pub fn events(&mut self, reading: Reading) -> Result<Vec<Event>, String> {
        let sections = self.take_sections(reading);
        let of_report = |report: &Report| match reading.of_teams {
            true => report.of_teams(reading.system, reading.scoring),
            false => report.of_players(reading.system, reading.scoring),
        };
        let all = sections.iter().map(|records| of_records(records, reading)).chain(self.reports.iter().map(of_report));
        let mut events: Vec<Event> = all.collect::<Result<_, _>>()?;
        events.retain(|event| !event.entrants.is_empty());
        Ok(events)
    }
}

pub(super) fn of_records(
    records: &[Record],
    Reading { of_teams, system, scoring, .. }: Reading,
) -> Result<Event, String> {
    let located = |cause| {
        records.first().map_or(String::new(), |first| format!("{}:{}: {cause}", first.place.file, first.place.line))
    };
    let built =
        if of_teams { tournament::build_of_teams(records, system) } else { tournament::build(records, system, false) };
    let (mut event, first_games) = built.map_err(located)?;
    if let Some(scoring) = scoring {
        event.score_by(scoring);
    }
    for [old, new] in namesakes(&event) {
        let [name, other] = [old, new].map(|entrant| &event.entrants[entrant].name);
        let Place { file, line } = &first_games[new];
        event.warn(&first_games[old], format!("`{name}` looks like `{other}` of {file}:{line}, and is ranked apart; `arbiter names` helps to join them"));
    }
    Ok(event)
}

/// Entrants whose names look like one, and who never play in the same round.
fn namesakes(event: &Event) -> Vec<[usize; 2]> {
    let (mut census, mut by_name) = (Census::default(), HashMap::default());
    for (index, (entrant, entries)) in event.entrants.iter().zip(&event.entries).enumerate() {
        by_name.insert(entrant.name.as_str(), index);
        for _ in entries.iter().filter(|entry| entry.opponent.is_some()) {
            census.add(Mention { name: &entrant.name, fide_id: entrant.fide_id, ..Mention::default() });
        }
    }
    let are_apart = |&[old, new]: &[usize; 2]| {
        event.entries[old].iter().zip(&event.entries[new]).all(|(a, b)| a.opponent.and(b.opponent).is_none())
    };
    let proposals = propose(&census, !event.is_of_teams);
    proposals
        .iter()
        .filter_map(|it| Some([*by_name.get(it.old.name)?, *by_name.get(it.new?.name)?]))
        .filter(are_apart)
        .collect()
}
