//! From an event to its report.

use std::collections::BTreeMap;

use super::line::{code_of, standing};
use super::points;
use super::report::Report;
use super::squads::TEAM_NAME;
use crate::analysis::tournament::event::{EntrantRound, Event, System};
use crate::analysis::tournament::ranking::Ranked;
use crate::analysis::tournament::scoring::Scoring;
use crate::analysis::tournament::tiebreak::Tiebreak;
use crate::support::text::printable;

const MOST_PLAYERS: usize = 9999;

impl Report {
    /// The report as it was read, with the points and ranks of `event`, which is that of its players. Lines that other
    /// settings have outdated are replaced.
    pub fn rewritten(&self, event: &Event, ranking: &[Ranked], tiebreaks: &[Tiebreak]) -> String {
        let line_of = |ranked: &Ranked| {
            let listed = &self.players[ranked.entrant];
            (listed.place.line, listed.line.with_standing(event.points(ranked.entrant), ranked.rank))
        };
        let players: BTreeMap<u64, String> = ranking.iter().map(line_of).collect();
        let (mut outdated, mut added) = (Vec::new(), Vec::new());
        if event.system != self.event.system {
            outdated.extend(["092", "192"]);
            added.push(format!("092 {}", system_name(event)));
        }
        if event.scoring != self.event.scoring {
            outdated.extend(["162", "XXS", "BBW", "BBD", "BBL", "BBZ", "BBF", "BBU"]);
            added.push(points::line_of(&event.scoring));
        }
        if event.stated_tiebreaks.is_some() && Tiebreak::of(event).as_deref() != Ok(tiebreaks) {
            outdated.extend(["202", "212"]);
            let names: Vec<String> = tiebreaks.iter().map(|tiebreak| tiebreak.to_string().replace('-', "/")).collect();
            added.push(format!("202 {}", names.join(",")));
        }
        let mut lines = Vec::new();
        for (number, line) in (1..).zip(self.text.lines()) {
            match players.get(&number) {
                Some(player) => lines.extend(added.drain(..).chain([player.clone()])),
                None if outdated.iter().any(|code| line.starts_with(code)) => {}
                None => lines.push(line.trim_end().into()),
            }
        }
        lines.iter().map(|line| format!("{}\n", printable(line))).collect()
    }
}

fn system_name(event: &Event) -> &'static str {
    if event.system == System::Swiss { "Individual: Swiss-System" } else { "Individual: Round Robin" }
}

/// Writes a report of an event from games. The players are numbered by their ratings, as a starting list is.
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
        let standing = standing(event.points(index), rank);
        text += &format!(
            "001 {number:4}  {title:>3.3} {name:33.33} {rating:>4} {federation:3.3} {id:>11} {:10} {standing}",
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
    // The players of a round robin of teams do not all meet, so their pairings do not tell its system.
    let has_teams = event.entrants.iter().any(|entrant| !entrant.team.is_empty());
    let system = if has_teams && event.system == System::Swiss { "" } else { system_name(event) };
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
        .chain((event.scoring != Scoring::OF_GAMES).then(|| points::line_of(&event.scoring) + "\n"))
        .collect()
}

fn round(entry: &EntrantRound, numbers: &[usize]) -> String {
    let opponent = entry.opponent.map_or("0000".into(), |opponent| numbers[opponent].to_string());
    format!("  {opponent:>4} {} {}", entry.color.map_or('-', |color| color.pick('w', 'b')), code_of(entry.result))
}
