//! What kind of event some pairings make, what is missing from it, and what had to be assumed.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::event::{Event, Place, System};
use super::record::{Play, Record};
use crate::support::text::{counted, first_named};

/// An event that lacks more than one in so many games of a round robin is none.
const MISSING: usize = 7;
/// No round robin has more players.
const LARGEST: usize = 500;
const NAMED: usize = 4;

/// The event is a round robin if all pairs met equally often, or if all have met and some once more. `places` has one
/// for each entrant.
pub(super) fn settle_system(event: &mut Event, given: Option<System>, pairs: &[[usize; 2]], places: &[Place]) {
    let mut meetings: HashMap<[usize; 2], usize> = HashMap::default();
    for &[first, second] in pairs {
        *meetings.entry([first.min(second), first.max(second)]).or_default() += 1;
    }
    let (entrants, cycles) = (event.entrants.len(), meetings.values().copied().max().unwrap_or(1));
    let all_pairs = entrants * entrants.saturating_sub(1) / 2;
    let has_cycles = meetings.len() == all_pairs && meetings.values().all(|&count| count + 1 >= cycles);
    event.system = given.unwrap_or(if has_cycles { System::RoundRobin } else { System::Swiss });
    let (whole, missing) = (cycles * all_pairs, cycles * all_pairs - pairs.len());
    // In a team event, players meet only some of the other teams' players.
    let plays_in_teams = !event.is_of_teams && event.entrants.iter().any(|entrant| !entrant.team.is_empty());
    if missing == 0 || entrants > LARGEST || plays_in_teams && !has_cycles {
        return;
    }
    let noun = if event.is_of_teams { "match" } else { "game" };
    let scheduled_rounds = cycles * (entrants + entrants % 2 - 1);
    if event.system == System::RoundRobin && event.rounds() < scheduled_rounds {
        return event.assume(format!(
            "The round robin is in progress, with {} to come in this cycle",
            counted(missing as u64, noun)
        ));
    }
    let is_nearly = missing <= whole.div_ceil(MISSING) && event.rounds() + 1 >= entrants;
    if event.system == System::Swiss && (given.is_some() || !is_nearly) {
        return;
    }
    for pair in (0..entrants).flat_map(|second| (0..second).map(move |first| [first, second])) {
        let missing = cycles - meetings.get(&pair).unwrap_or(&0);
        if missing > 0 {
            let names = pair.map(|entrant| event.entrants[entrant].name.as_str()).join(" and ");
            event.warn(
                &places[pair[0]],
                format!(
                    "a round robin would have {} more between {names}, which is missing",
                    counted(missing as u64, noun)
                ),
            );
        }
    }
    if event.system == System::Swiss {
        event.assume(
            "Not all pairs met equally often, so this is ranked as a Swiss; --system round-robin overrides that".into(),
        );
    }
}

/// Games have no byes, and need not have rounds.
pub(super) fn say_assumptions(event: &mut Event, records: &[&Record]) {
    let rounds: BTreeSet<u32> = records.iter().filter_map(|record| record.round).collect();
    let last = rounds.last().copied().unwrap_or(0);
    let absent = (last as usize).saturating_sub(rounds.range(1..).count());
    if absent > 0 {
        event.assume(format!(
            "No game is of {} before round {last}; only the others count",
            counted(absent as u64, "round")
        ));
    }
    let unknown = records.iter().filter(|record| record.round.is_none()).count();
    if unknown > 0 {
        event.assume(format!(
            "The round of {} is not known, and was taken from their order",
            counted(unknown as u64, "game")
        ));
    }
    let forfeits = records
        .iter()
        .filter(|it| it.play == Play::Forfeit && it.sides.iter().all(|side| !side.name.is_empty()))
        .count();
    if forfeits > 0 {
        event.assume(format!(
            "{} without moves counted as forfeited",
            counted(forfeits as u64, if event.is_of_teams { "match" } else { "game" })
        ));
    }
    if !event.is_of_teams
        && records.iter().all(|record| record.sides.iter().all(|side| !side.team.is_empty()))
        && !records.is_empty()
    {
        event.assume("These are the players of a team event; --teams ranks the teams".into());
    }
    let empty = |entrant: usize| {
        event.entries[entrant].iter().filter(|entry| entry.opponent.is_none() && entry.result.score() == 0.0).count()
    };
    let resting: Vec<usize> = (0..event.entrants.len()).filter(|&entrant| empty(entrant) > 0).collect();
    if event.system == System::Swiss && !resting.is_empty() {
        let count = counted(resting.iter().map(|&entrant| empty(entrant) as u64).sum(), "round");
        let names: Vec<&str> = resting.iter().map(|&entrant| event.entrants[entrant].name.as_str()).collect();
        let names = first_named(&names, NAMED);
        event.assume(format!("{count} without a game counted as a bye without a point, for {names}"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settled(rows: &[&str]) -> (System, Vec<bool>) {
        let mut event = super::super::event::tests::event(rows, System::Swiss);
        let pairs: Vec<[usize; 2]> = event.pairings().map(|(_, players)| players).collect();
        event.notices.clear();
        settle_system(&mut event, None, &pairs, &vec![Place { file: "a".into(), line: 1 }; rows.len()]);
        (event.system, event.notices.iter().map(|notice| notice.place.is_some()).collect())
    }

    #[test]
    fn a_second_cycle_in_progress_is_a_round_robin_that_lacks_no_game() {
        let rows = ["2w1 3w1 4b0 2b0", "1b0 4w1 3b0 1w1", "4w1 1b0 2w1 4b0", "3b0 2b0 1w1 3w1"];
        assert_eq!(settled(&rows), (System::RoundRobin, vec![false]));
        assert_eq!(settled(&rows.map(|row| &row[..7])), (System::Swiss, vec![]));
    }
}
