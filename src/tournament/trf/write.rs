//! From an event to its report.

use std::collections::BTreeMap;

use super::read::TEAM_NAME;
use crate::text::printable;
use crate::tournament::event::{Entry, Event, System};
use crate::tournament::ranking::Ranked;

const MOST_PLAYERS: usize = 9999;

/// The players are numbered by their ratings, as a starting list is.
pub(crate) fn write(event: &Event, ranking: &[Ranked]) -> Result<String, &'static str> {
    if ranking.len() > MOST_PLAYERS {
        return Err("a TRF holds at most 9,999 players");
    }
    let mut order = ranking.to_vec();
    order.sort_by_key(|ranked| (std::cmp::Reverse(event.entrants[ranked.entrant].rating.unwrap_or(0)), ranked.entrant));
    let mut numbers = vec![0; order.len()];
    for (ranked, number) in order.iter().zip(1..) {
        numbers[ranked.entrant] = number;
    }
    let (mut text, mut teams) = (heading(event), BTreeMap::<&str, String>::new());
    for &Ranked { entrant: index, rank, .. } in &order {
        let (entrant, number) = (&event.entrants[index], numbers[index]);
        let [title, name, federation] =
            [&entrant.title, &entrant.name, &entrant.federation].map(|text| printable(text));
        let [rating, id] =
            [entrant.rating, entrant.fide_id].map(|number| number.map(|number| number.to_string()).unwrap_or_default());
        let points = format!("{:.1}", event.points(index));
        text += &format!(
            "001 {number:4}  {title:>3.3} {name:33.33} {rating:>4} {federation:3.3} {id:>11} {:10} {points:>4.4} {rank:4}",
            ""
        );
        text.extend(event.entries[index].iter().map(|entry| round(entry, &numbers)));
        text.push('\n');
        if !entrant.team.is_empty() {
            *teams.entry(&entrant.team).or_default() += &format!(" {number:4}");
        }
    }
    text.extend(
        teams.iter().map(|(name, members)| format!("013 {:TEAM_NAME$.TEAM_NAME$}{}\n", printable(name), &members[1..])),
    );
    Ok(text)
}

fn heading(event: &Event) -> String {
    let about = &event.about;
    let system = if event.system == System::Swiss { "Individual: Swiss-System" } else { "Individual: Round Robin" };
    let lines = [
        ("012", if about.name.is_empty() { "?".into() } else { about.name.clone() }),
        ("022", about.site.clone()),
        ("042", about.start.map(|start| start.standard().replace('.', "/")).unwrap_or_default()),
        ("062", event.entrants.len().to_string()),
        ("092", system.into()),
        ("122", about.time_control.clone()),
    ];
    lines
        .iter()
        .filter(|(_, text)| !text.is_empty())
        .map(|(code, text)| format!("{code} {}\n", printable(text)))
        .collect()
}

fn round(entry: &Entry, numbers: &[usize]) -> String {
    let codes = match entry.opponent {
        None => ['Z', 'H', 'U'],
        Some(_) if entry.is_rated => ['0', '=', '1'],
        Some(_) if entry.is_played => ['L', 'D', 'W'],
        Some(_) => ['-', 'H', '+'],
    };
    let opponent = entry.opponent.map_or("0000".into(), |opponent| numbers[opponent].to_string());
    format!(
        "  {opponent:>4} {} {}",
        entry.color.map_or('-', |color| color.pick('w', 'b')),
        codes[(2.0 * entry.points) as usize]
    )
}
