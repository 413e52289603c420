//! Which games are of one event.

use foldhash::HashSet;
use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::record::Record;
use crate::chess::pgn::Date;

/// The months without a game after which an event of one name may be held again.
const PAUSE: u32 = 4;

/// Parts games into events by name, in the order of their first games. Rounds that start again after a pause begin
/// another.
pub(crate) fn part_into_events(records: Vec<Record>) -> Vec<Vec<Record>> {
    let mut by_name: IndexMap<String, Vec<Record>, RandomState> = IndexMap::default();
    for record in records {
        by_name.entry(record.about.name.clone()).or_default().push(record);
    }
    by_name.into_values().flat_map(editions).collect()
}

fn month(record: &Record) -> Option<u32> {
    record.date.map(|date| 12 * u32::from(date.year) + u32::from(date.month))
}

fn editions(records: Vec<Record>) -> Vec<Vec<Record>> {
    let mut dated: Vec<(u32, Option<u32>)> =
        records.iter().filter_map(|record| Some((month(record)?, record.round))).collect();
    dated.sort_unstable();
    let (mut starts, mut rounds) = (Vec::new(), HashSet::default());
    for stretch in dated.chunk_by(|earlier, later| later.0 - earlier.0 <= PAUSE) {
        if stretch.iter().any(|(_, round)| rounds.contains(round)) {
            starts.push(stretch[0].0);
            rounds.clear();
        }
        rounds.extend(stretch.iter().map(|&(_, round)| round));
    }
    let (mut editions, mut edition) = (vec![Vec::new(); starts.len() + 1], 0);
    for record in records {
        // A game without a date goes with the one before it.
        edition = month(&record).map_or(edition, |month| starts.partition_point(|&start| start <= month));
        editions[edition].push(record);
    }
    if !starts.is_empty() {
        editions.iter_mut().for_each(|records| add_date_to_name(records));
    }
    editions
}

fn add_date_to_name(records: &mut [Record]) {
    let start = records.iter().filter_map(|record| record.date).min().unwrap_or_default();
    for record in records {
        record.about.name += &format!(" ({})", Date { day: 0, ..start }.iso());
    }
}
