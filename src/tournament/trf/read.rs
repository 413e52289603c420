//! From a report to its event.

use std::sync::Arc;

use foldhash::HashMap;

use super::line::{self, Fault, Player, column_of};
use crate::pgn::Date;
use crate::tournament::checks;
use crate::tournament::event::{Entry, Event, Place, System};
use crate::tournament::pairing::MOST_ENTRIES;

/// Before the numbers of a team's players.
pub(super) const TEAM_NAME: usize = 32;

fn at(line: u64, (column, cause): Fault) -> String {
    format!("line {line}, column {column}: {cause}")
}

/// An error has its line and column.
pub(crate) fn read(file: &str, text: &str) -> Result<Event, String> {
    let (mut event, mut system, file) = (Event::default(), None, Arc::<str>::from(file));
    let (mut players, mut places, mut by_number, mut teams) = (Vec::new(), Vec::new(), HashMap::default(), Vec::new());
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}').replace("\r\n", "\n");
    for (number, text) in (1..).zip(text.split(['\n', '\r'])) {
        let (code, rest) = text.split_at_checked(3).unwrap_or_default();
        match code {
            "012" => event.about.name = rest.trim().into(),
            "022" => event.about.site = rest.trim().into(),
            "042" => event.about.start = date(rest),
            "122" => event.about.time_control = rest.trim().into(),
            "092" => system = named_system(rest),
            "013" => teams.push((number, rest)),
            "001" => {
                let player = line::player(text).map_err(|fault| at(number, fault))?;
                if by_number.insert(player.number, players.len()).is_some() {
                    return Err(at(number, (5, format!("the number {} is taken by an earlier line", player.number))));
                }
                players.push(player);
                places.push(Place { file: Arc::clone(&file), line: number });
            }
            _ if text.trim_start().starts_with("001 ") => {
                return Err(at(number, (1, "a player's line must start with 001".into())));
            }
            _ => {}
        }
    }
    let index =
        |number: usize| by_number.get(&number).copied().ok_or_else(|| format!("no player has the number {number}"));
    for (line, rest) in teams {
        let (name, members) = rest.split_at(rest.char_indices().nth(1 + TEAM_NAME).map_or(rest.len(), |(at, _)| at));
        for member in members.split_whitespace() {
            let member = member.parse().map_err(|_| format!("`{member}` is no player's number")).and_then(index);
            players[member.map_err(|cause| at(line, (5 + TEAM_NAME, cause)))?].entrant.team = name.trim().into();
        }
    }
    fill(&mut event, players, &places, index)?;
    let pairs = checked_pairs(&mut event, &places);
    checks::settle_system(&mut event, system, &pairs, &places);
    Ok(event)
}

/// `2024/09/01` or `28. 07. 2005`; the standard also has `24/09/01`.
fn date(text: &str) -> Option<Date> {
    let forms = [text.trim().to_string(), text.replace(' ', ""), format!("20{}", text.trim())];
    forms.iter().find_map(|form| Date::parse(form.as_bytes())).filter(|date| date.year > 0 && date.exists())
}

fn named_system(text: &str) -> Option<System> {
    let words = [("swiss", System::Swiss), ("robin", System::RoundRobin)];
    words.into_iter().find(|(word, _)| text.to_ascii_lowercase().contains(word)).map(|(_, system)| system)
}

/// Byes that are entered for rounds still to come do not count.
fn fill(
    event: &mut Event,
    players: Vec<Player>,
    places: &[Place],
    index: impl Fn(usize) -> Result<usize, String>,
) -> Result<(), String> {
    let last_paired = |player: &Player| player.entries.iter().rposition(|entry| entry.opponent.is_some());
    let rounds = players.iter().filter_map(last_paired).max().map_or(0, |last| last + 1);
    if rounds * players.len() > MOST_ENTRIES {
        return Err("the report has too many players and rounds".into());
    }
    for (Player { number, entrant, mut entries, unfinished }, place) in players.into_iter().zip(places) {
        entries.resize(rounds, Entry::default());
        for (round, entry) in entries.iter_mut().enumerate() {
            let opponent = |other| {
                if other == number {
                    Err("the player's own number stands for the opponent".into())
                } else {
                    index(other)
                }
            };
            entry.opponent =
                entry.opponent.map(opponent).transpose().map_err(|cause| at(place.line, (column_of(round), cause)))?;
        }
        for round in unfinished {
            event.warn(
                place,
                format!("{}: the game of round {} is not finished, and is left out", entrant.name, round + 1),
            );
        }
        event.entrants.push(entrant);
        event.entries.push(entries);
    }
    Ok(())
}

/// Each pairing once. Both lines must tell it alike.
fn checked_pairs(event: &mut Event, places: &[Place]) -> Vec<[usize; 2]> {
    let (mut pairs, rounds) = (Vec::new(), event.rounds());
    for (player, round) in (0..places.len()).flat_map(|player| (0..rounds).map(move |round| (player, round))) {
        let ours = event.entries[player][round];
        let Some(opponent) = ours.opponent else { continue };
        let theirs = event.entries[opponent][round];
        let fault = match theirs.opponent {
            Some(other) if other != player => "plays twice in that round",
            None => "has no game in that round",
            _ if opponent < player => continue,
            _ if ours.points + theirs.points > 1.0 || ours.is_played != theirs.is_played => "has another result",
            _ if ours.color.is_some() && ours.color == theirs.color => "has the same colour",
            _ => "",
        };
        pairs.extend((theirs.opponent == Some(player)).then_some([player, opponent]));
        if !fault.is_empty() {
            let [name, other] = [player, opponent].map(|entrant| &event.entrants[entrant].name);
            let line = places[opponent].line;
            event.warn(
                &places[player],
                format!(
                    "{name} meets {other} in round {}, who by line {line} {fault}; each line counts as written",
                    round + 1
                ),
            );
        }
    }
    pairs
}
