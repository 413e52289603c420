//! From a report to its event.

use std::sync::Arc;

use foldhash::HashMap;

use super::line::{self, Fault, Player, column_of};
use super::points::{Assignment, Values};
use super::report::{Listed, Report};
use super::squads::{Squad, TeamLines, Unplayed};
use crate::analysis::tournament::checks;
use crate::analysis::tournament::event::{Basis, EntrantRound, Event, Place, System};
use crate::analysis::tournament::pairing::MOST_ENTRIES;
use crate::analysis::tournament::scoring::{RoundResult, Scoring};
use crate::chess::pgn::Date;

/// Lines about pairings and totals, which bear on no ranking, among the codes from 200 to 399.
const HARMLESS: [&str; 3] = ["222", "250", "260"];

fn at(line: u64, (column, cause): Fault) -> String {
    format!("line {line}, column {column}: {cause}")
}

/// An error has its line and column.
pub(crate) fn read(file: &str, text: &str) -> Result<Report, String> {
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}').replace("\r\n", "\n").replace('\r', "\n");
    let mut reader = Reader {
        report: Report {
            event: Event::default(),
            system: None,
            primary: Basis::default(),
            tiebreaks: None,
            teams: TeamLines::default(),
            assignments: Vec::new(),
            players: Vec::new(),
            by_number: HashMap::default(),
            text: String::new(),
        },
        values: Values::default(),
        has_full_order: false,
    };
    let file = Arc::<str>::from(file);
    for (number, line) in (1..).zip(text.lines()) {
        reader.line(line, Place { file: Arc::clone(&file), line: number }).map_err(|fault| at(number, fault))?;
    }
    let mut report = Report { text, ..reader.report };
    report.event.scoring = reader.values.scoring(Scoring::OF_GAMES);
    name_teams(&mut report)?;
    link_opponents(&mut report)?;
    if !report.has_teams() {
        enter_byes(&mut report)?;
    }
    report.event.score_by(report.event.scoring);
    let places: Vec<Place> = report.players.iter().map(|player| player.place.clone()).collect();
    let pairs = checked_pairs(&mut report.event, &places);
    leave_out_unfinished(&mut report);
    checks::settle_system(&mut report.event, report.system, &pairs, &places);
    Ok(report)
}

struct Reader {
    /// The report so far. Its opponents are still numbers, and its rows as long as their lines.
    report: Report,
    values: Values,
    /// Line 212 has been read, which outweighs line 202.
    has_full_order: bool,
}

impl Reader {
    fn line(&mut self, text: &str, place: Place) -> Result<(), Fault> {
        if text.trim_start().starts_with("001 ") && !text.starts_with("001") {
            return Err((1, "a player's line must start with 001".into()));
        }
        let Some((code, rest)) = text.split_at_checked(3) else { return Ok(()) };
        // A ruler of digits is no line of the format.
        if rest.starts_with(|c: char| c.is_ascii_digit()) && code != "001" {
            return Ok(());
        }
        let Report { event: Event { about, .. }, system, .. } = &mut self.report;
        match code {
            "012" => about.name = rest.trim().into(),
            "022" => about.site = rest.trim().into(),
            "042" => about.start = date(rest),
            "122" => about.time_control = rest.trim().into(),
            "092" => *system = system.or(named_system(rest)),
            "192" => {
                *system = named_system(rest).or(*system);
                if rest.contains("_GP") && !rest.contains("_MP_GP") {
                    self.report.primary = Basis::GamePoints;
                }
            }
            "001" => self.player(line::player(text)?, place)?,
            "162" | "XXS" => self.values.read(rest).map_err(|cause| (5, cause))?,
            _ if code.starts_with("BB") && code != "BBB" && rest.starts_with(' ') => {
                self.values.read(text).map_err(|cause| (1, cause))?
            }
            "202" | "212" => self.tiebreaks(code == "212", rest, place),
            "299" => self.report.assignments.push(Assignment::read(text, place).map_err(|cause| (5, cause))?),
            _ => {
                let is_read = self.report.teams.read(code, text, place)?;
                if !is_read && matches!(code.parse(), Ok(200..400)) && !HARMLESS.contains(&code) {
                    return Err((1, format!("lines {code} are not known, and may bear on the ranking")));
                }
            }
        }
        Ok(())
    }

    fn player(&mut self, Player { number, entrant, entries, points, line }: Player, place: Place) -> Result<(), Fault> {
        let report = &mut self.report;
        if report.by_number.insert(number, report.players.len()).is_some() {
            return Err((5, format!("the number {number} is taken by an earlier line")));
        }
        report.event.entrants.push(entrant);
        report.event.entries.push(entries);
        report.players.push(Listed { place, line, points, points_to_come: 0.0 });
        Ok(())
    }

    /// Line 212 starts with the points that rank first, and line 202 has only what follows them.
    fn tiebreaks(&mut self, is_full_order: bool, list: &str, place: Place) {
        let mut names: Vec<String> = list.split([',', ' ']).filter(|name| !name.is_empty()).map(String::from).collect();
        if names.is_empty() || self.has_full_order && !is_full_order {
            return;
        }
        match names[0].to_ascii_uppercase().as_str() {
            "PTS" => drop(names.remove(0)),
            first @ ("MPTS" | "PTS:MP" | "GPTS" | "PTS:GP") if is_full_order => {
                self.report.primary = if first.contains("GP") { Basis::GamePoints } else { Basis::MatchPoints };
                names.remove(0);
            }
            // No such order is known, and the ranking will say so.
            _ if is_full_order => names[0] += " before the points",
            _ => {}
        }
        self.has_full_order |= is_full_order;
        self.report.tiebreaks = Some((place, names));
    }
}

/// `2024/09/01` or `28. 07. 2005`; the standard also has `24/09/01`.
fn date(text: &str) -> Option<Date> {
    let forms = [text.trim().to_string(), text.replace(' ', ""), format!("20{}", text.trim())];
    forms.iter().find_map(|form| Date::parse(form.as_bytes())).filter(|date| date.year > 0 && date.exists())
}

fn named_system(text: &str) -> Option<System> {
    let text = text.to_ascii_lowercase();
    let has_any = |words: &str| words.split(' ').any(|word| text.contains(word));
    match (has_any("swiss dutch dubov burstein baku"), has_any("robin berger")) {
        (true, _) => Some(System::Swiss),
        (_, true) => Some(System::RoundRobin),
        _ => None,
    }
}

fn name_teams(report: &mut Report) -> Result<(), String> {
    for squad @ Squad { place, members, .. } in report.teams.squads() {
        let name = report.teams.name(squad);
        for &member in members.iter().filter(|&&member| member > 0) {
            let player = report.player(member).map_err(|cause| format!("line {}: {cause}", place.line))?;
            report.event.entrants[player].team.clone_from(&name);
        }
    }
    Ok(())
}

/// Makes all rows as long as the longest, and turns the opponents' numbers into their places.
fn link_opponents(report: &mut Report) -> Result<(), String> {
    let mut rows = std::mem::take(&mut report.event.entries);
    let rounds = rows.iter().map(Vec::len).max().unwrap_or(0);
    if rounds * rows.len() > MOST_ENTRIES {
        return Err("the report has too many players and rounds".into());
    }
    for (player, entries) in rows.iter_mut().enumerate() {
        entries.resize(rounds, EntrantRound::default());
        for (round, entry) in entries.iter_mut().enumerate() {
            let fault = |cause| at(report.players[player].place.line, (column_of(round), cause));
            entry.opponent = entry.opponent.map(|number| report.player(number)).transpose().map_err(fault)?;
            if entry.opponent == Some(player) {
                return Err(fault("the player's own number stands for the opponent".into()));
            }
        }
    }
    report.event.entries = rows;
    Ok(())
}

/// Enters the byes of lines 240 and 320 that the players' own lines lack.
fn enter_byes(report: &mut Report) -> Result<(), String> {
    for Unplayed { place, round, sides } in &report.teams.unplayed {
        let located = |cause: String| format!("line {}: {cause}", place.line);
        let [(number, result)] = sides[..] else {
            return Err(located("a match is forfeited, but no team is listed".into()));
        };
        let player = report.player(number).map_err(located)?;
        let entry = report.event.entries[player].get_mut(round.wrapping_sub(1));
        if let Some(entry) = entry.filter(|entry| entry.opponent.is_none() && entry.result.score() == 0.0) {
            entry.result = result;
        }
    }
    Ok(())
}

/// Leaves out unfinished games, and drops the rounds in which no game has ended, with the byes that are already entered
/// for them.
fn leave_out_unfinished(Report { event, players, .. }: &mut Report) {
    for (player, listed) in players.iter().enumerate() {
        for round in 0..event.rounds() {
            let entry = &mut event.entries[player][round];
            if entry.result == RoundResult::Unfinished && entry.opponent.take().is_some() {
                let name = &event.entrants[player].name;
                event.warn(
                    &listed.place,
                    format!("{name}: the game of round {} is not finished, and is left out", round + 1),
                );
            }
        }
    }
    let last_paired = |entries: &Vec<EntrantRound>| entries.iter().rposition(|entry| entry.opponent.is_some());
    let rounds = event.entries.iter().filter_map(last_paired).max().map_or(0, |last| last + 1);
    for (entries, listed) in event.entries.iter_mut().zip(players) {
        listed.points_to_come = entries.drain(rounds..).map(|entry| entry.points).sum();
    }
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
            _ if ours.result.score() + theirs.result.score() > 1.0 || ours.is_played != theirs.is_played => {
                "has another result"
            }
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
