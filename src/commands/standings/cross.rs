//! The cells of a cross-table: against each other entrant in a round robin, and by round in a Swiss.

use crate::analysis::tournament::{EntrantRound, Event, Ranked, RoundResult, System};
use crate::render::publish::table::OWN_CELL;

pub(super) fn headings(event: &Event) -> Vec<String> {
    match event.system {
        System::RoundRobin => (1..=event.entrants.len()).map(|number| number.to_string()).collect(),
        System::Swiss => (1..=event.rounds()).map(|round| format!("R{round}")).collect(),
    }
}

/// Each entrant's row.
fn numbers(ranking: &[Ranked]) -> Vec<usize> {
    let mut numbers = vec![0; ranking.len()];
    for (index, ranked) in ranking.iter().enumerate() {
        numbers[ranked.entrant] = index;
    }
    numbers
}

/// For the headings and then each row: the row of the opponent whom each cell is about.
pub(super) fn opponents(event: &Event, ranking: &[Ranked]) -> Vec<Vec<Option<usize>>> {
    if event.system == System::RoundRobin {
        return vec![(0..ranking.len()).map(Some).collect(); 1 + ranking.len()];
    }
    let numbers = numbers(ranking);
    let row =
        |ranked: &Ranked| event.entries[ranked.entrant].iter().map(|entry| Some(numbers[entry.opponent?])).collect();
    [Vec::new()].into_iter().chain(ranking.iter().map(row)).collect()
}

/// The rows of a cross-table, in the order of the ranking.
pub(super) fn rows(event: &Event, ranking: &[Ranked]) -> Vec<Vec<String>> {
    let numbers = numbers(ranking);
    let row = |(own, ranked): (usize, &Ranked)| {
        let entries = &event.entries[ranked.entrant];
        if event.system == System::Swiss {
            return entries.iter().map(|entry| round(event, entry, &numbers)).collect();
        }
        let mut cells = vec![Vec::new(); ranking.len()];
        cells[own].push(OWN_CELL.into());
        for (entry, opponent) in entries.iter().filter_map(|entry| Some((entry, entry.opponent?))) {
            cells[numbers[opponent]].push(result(event, entry));
        }
        cells.iter().map(|results| results.join(" ")).collect()
    };
    ranking.iter().enumerate().map(row).collect()
}

/// `2½`, or `0.3`.
pub(super) fn with_half(points: f64) -> String {
    match (points.trunc(), points.fract()) {
        (0.0, 0.5) => "½".into(),
        (whole, 0.5) => format!("{whole}½"),
        _ => points.to_string(),
    }
}

fn result(event: &Event, entry: &EntrantRound) -> String {
    match entry.result {
        _ if event.is_of_teams => with_half(entry.game_points),
        RoundResult::ForfeitWin => "+".into(),
        RoundResult::ForfeitLoss => "-".into(),
        _ => with_half(entry.points),
    }
}

fn round(event: &Event, entry: &EntrantRound, numbers: &[usize]) -> String {
    let color = entry.color.filter(|_| !event.is_of_teams).map_or(':', |color| color.pick('w', 'b'));
    match entry.opponent {
        Some(opponent) => format!("{}{color}{}", numbers[opponent] + 1, result(event, entry)),
        None if entry.game_points > 0.0 => format!("bye {}", with_half(entry.game_points)),
        None => String::new(),
    }
}

pub(super) fn legend(event: &Event) -> &'static str {
    match (event.system, event.is_of_teams) {
        (System::RoundRobin, false) => "Each cell has the results against that number; + and - are forfeits.",
        (System::RoundRobin, true) => "Each cell has the game points against that number.",
        (System::Swiss, false) => {
            "Each round has the opponent's number, the colour and the result; + and - are forfeits."
        }
        (System::Swiss, true) => "Each round has the opponent's number and the game points against it.",
    }
}
