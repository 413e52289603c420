//! From what was read to events that have been checked.

use std::sync::Arc;

use foldhash::HashMap;

use crate::curate::names::{Census, Mention, propose};
use crate::tournament::{self, Event, Place, Record, System};

pub(crate) enum Source {
    Games(Vec<Record>),
    Report(Arc<str>, Box<Event>),
}

#[derive(Default)]
pub(crate) struct Gathered {
    records: Vec<Record>,
    reports: Vec<(Arc<str>, Event)>,
}

impl Gathered {
    pub fn add(&mut self, source: Source) {
        match source {
            Source::Games(records) => self.records.extend(records),
            Source::Report(file, event) => self.reports.push((file, *event)),
        }
    }

    pub fn has_reports(&self) -> bool {
        !self.reports.is_empty()
    }

    /// Those of the games, and then those of the reports.
    pub fn events(mut self, as_one: bool, of_teams: bool, system: Option<System>) -> Result<Vec<Event>, String> {
        self.records.chunk_by_mut(|a, b| a.place.file == b.place.file).for_each(Record::settle_forfeits);
        let sections = if as_one && !self.records.is_empty() {
            vec![self.records]
        } else {
            tournament::part_into_events(self.records)
        };
        let build = |records: &Vec<Record>| {
            if of_teams { of_matches(records, system) } else { of_records(records, system, false) }
        };
        let mut events: Vec<Event> = sections.iter().map(build).collect::<Result<_, _>>()?;
        for (file, report) in self.reports {
            if of_teams {
                let mut event = of_matches(&Record::all_of(&report, &file), system)?;
                event.remarks.extend(report.remarks);
                events.push(event);
            } else {
                events.push(Event { system: system.unwrap_or(report.system), ..report });
            }
        }
        events.retain(|event| !event.entrants.is_empty());
        Ok(events)
    }
}

fn of_matches(games: &[Record], system: Option<System>) -> Result<Event, String> {
    if let Some(Place { file, line }) =
        games.first().map(|game| &game.place).filter(|_| games.iter().all(|game| game.sides[0].team.is_empty()))
    {
        return Err(format!(
            "{file}:{line}: this event has no teams; --teams needs the tags WhiteTeam and BlackTeam, or a report's lines 013"
        ));
    }
    let (matches, remarks) = tournament::matches(games);
    let mut event = of_records(&matches, system, true)?;
    event.remarks.extend(remarks);
    Ok(event)
}

fn of_records(records: &[Record], system: Option<System>, of_teams: bool) -> Result<Event, String> {
    let located = |cause| {
        records.first().map_or(String::new(), |first| format!("{}:{}: {cause}", first.place.file, first.place.line))
    };
    let (mut event, first_games) = tournament::build(records, system, of_teams).map_err(located)?;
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
