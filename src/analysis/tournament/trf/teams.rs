//! From a report to the event of its teams.

use foldhash::HashMap;

use super::report::{Report, located};
use super::squads::{Squad, Unplayed};
use crate::analysis::tournament::event::{Entrant, Event, Place, System};
use crate::analysis::tournament::pairing::{MOST_ENTRIES, build};
use crate::analysis::tournament::record::{Play, Record};
use crate::analysis::tournament::scoring::{RoundResult, Scoring};
use crate::analysis::tournament::teams::{matches, most_boards};

/// A round from 1, and a team's name.
type Seat = (usize, String);

impl Report {
    /// A `scoring` takes the place of the report's own match points.
    pub fn of_teams(&self, system: Option<System>, scoring: Option<Scoring>) -> Result<Event, String> {
        let Some(Squad { place, .. }) = self.teams.squads().first() else {
            let file = self.players.first().map_or("", |player| &player.place.file);
            return Err(format!("{file}: this event has no teams; --teams needs a report's lines 310 or 013"));
        };
        let (played, notices) = matches(&self.games());
        let game_scoring = self.event.scoring.times(self.teams.boards.unwrap_or_else(|| most_boards(&played)));
        let records = self.with_unplayed(played, &game_scoring)?;
        let (mut event, _) = build(&records, system.or(self.system), true).map_err(|cause| located(place, &cause))?;
        // A report's rounds are complete, so nothing had to be assumed of its byes and forfeits.
        event.notices.retain(|notice| notice.place.is_some());
        event
            .notices
            .extend(notices.into_iter().chain(self.event.notices.iter().filter(|it| it.place.is_some()).cloned()));
        event.game_scoring = game_scoring;
        event.primary = self.primary;
        event.stated_tiebreaks.clone_from(&self.tiebreaks);
        event.score_by(scoring.unwrap_or_else(|| self.match_scoring()));
        let mut event = self.with_assignments(&event)?;
        for (squad, ours) in self.other_totals(&event).into_iter().filter(|_| scoring.is_none()) {
            let text = format!(
                "{} has other totals here than the results make, {} and {}, which count",
                squad.name, ours[0], ours[1]
            );
            event.warn(&squad.place, text);
        }
        Ok(event)
    }

    fn match_scoring(&self) -> Scoring {
        let (values, games) = (&self.teams.match_values, &self.event.scoring);
        let mut scoring = values.scoring(Scoring::OF_MATCHES);
        // Unless a line says otherwise, a bye that is no win on the boards is none in the match.
        let is_drawn =
            games.points(RoundResult::AllocatedBye, None) < games.win() && !values.has(RoundResult::AllocatedBye);
        if let Some(points) = self.teams.allocated_bye[0].or(is_drawn.then(|| scoring.draw())) {
            scoring.set(RoundResult::AllocatedBye, None, points);
        }
        scoring
    }

    fn squad(&self, number: usize) -> Result<&Squad, String> {
        self.teams
            .squads()
            .iter()
            .find(|squad| squad.number == number)
            .ok_or_else(|| format!("no team has the number {number}"))
    }

    /// The record of nobody, who did nothing in a round that counts from 1.
    fn blank(&self, place: &Place, round: usize) -> Record {
        Record {
            place: place.clone(),
            about: self.event.about.clone(),
            date: None,
            round: Some(round as u32),
            sides: Default::default(),
            results: Some(Default::default()),
            game_points: [0.0; 2],
            board: [0; 2],
            board_points: Default::default(),
            play: Play::Forfeit,
            fault: None,
        }
    }

    /// The board of each player in a round that counts from 1. It follows the team's list unless a line gives the order.
    fn boards(&self, round: usize) -> Vec<u32> {
        let mut boards = vec![u32::MAX; self.players.len()];
        for squad in self.teams.squads() {
            let order = self.teams.line_ups.get(&[round, squad.number]).unwrap_or(&squad.members);
            for (&number, board) in order.iter().zip(0..) {
                if let Ok(player) = self.player(number) {
                    boards[player] = board;
                }
            }
        }
        boards
    }

    /// Each game, each round in which a player scored against nobody, and each board that a team left empty.
    fn games(&self) -> Vec<Record> {
        let event = &self.event;
        let boards: Vec<Vec<u32>> = (1..=event.rounds()).map(|round| self.boards(round)).collect();
        let record = |round: usize, players: &[usize]| {
            let mut record = self.blank(&self.players[players[0]].place, round + 1);
            let mut results = [RoundResult::default(); 2];
            for (side, &player) in players.iter().enumerate() {
                let entry = event.entries[player][round];
                record.sides[side] = event.entrants[player].clone();
                record.game_points[side] = entry.points;
                record.board[side] = boards[round][player];
                record.play = if entry.is_played { Play::Moves(0) } else { Play::Forfeit };
                results[side] = entry.result;
            }
            Record { results: Some(results), ..record }
        };
        let mut games: Vec<Record> = event.pairings().map(|(round, players)| record(round, &players)).collect();
        for (player, entries) in event.entries.iter().enumerate() {
            let unopposed =
                entries.iter().enumerate().filter(|(_, entry)| entry.opponent.is_none() && entry.result.score() > 0.0);
            games.extend(unopposed.map(|(round, _)| record(round, &[player])));
        }
        games.extend(self.teams.squads().iter().flat_map(|squad| self.empty_boards(squad)));
        games
    }

    fn empty_boards(&self, squad: &Squad) -> Vec<Record> {
        let mut records = Vec::new();
        for round in 1..=self.event.rounds() {
            let order = self.teams.line_ups.get(&[round, squad.number]).into_iter().flatten();
            for (_, board) in order.zip(0..).filter(|&(&number, _)| number == 0) {
                let sides = [Entrant { team: self.teams.name(squad), ..Entrant::default() }, Entrant::default()];
                records.push(Record { sides, board: [board, 0], ..self.blank(&squad.place, round) });
            }
        }
        records
    }

    /// Adds the byes and forfeits that lines of their own give, and a bye without a point for each round that is left.
    fn with_unplayed(&self, mut records: Vec<Record>, game_scoring: &Scoring) -> Result<Vec<Record>, String> {
        let forfeits = self.teams.unplayed.iter().filter(|unplayed| unplayed.sides.len() == 2);
        let last =
            forfeits.max_by_key(|unplayed| unplayed.round).filter(|unplayed| unplayed.round > self.event.rounds());
        let rounds = last.map_or(self.event.rounds(), |unplayed| unplayed.round);
        if rounds.saturating_mul(self.teams.squads().len()) > MOST_ENTRIES {
            let place = last.map_or(&self.teams.squads()[0].place, |unplayed| &unplayed.place);
            return Err(located(place, "the report has too many teams and rounds"));
        }
        let mut taken: HashMap<Seat, usize> = records
            .iter()
            .enumerate()
            .flat_map(|(index, record)| seats(record).map(move |seat| (seat, index)))
            .collect();
        let mut replaced = Vec::new();
        for unplayed in self.teams.unplayed.iter().filter(|unplayed| (1..=rounds).contains(&unplayed.round)) {
            let own = |seat: &Seat| taken.get(seat).map(|&index| &records[index]);
            let record =
                self.record_of(unplayed, game_scoring, own).map_err(|cause| located(&unplayed.place, &cause))?;
            replaced.extend(seats(&record).filter_map(|seat| taken.insert(seat, records.len())));
            records.push(record);
        }
        let summarised: HashMap<[usize; 2], &Unplayed> =
            self.teams.summarised_byes.iter().map(|bye| ([bye.round, bye.sides[0].0], bye)).collect();
        for squad in self.teams.squads() {
            let name = self.teams.name(squad);
            for round in (1..=rounds).filter(|&round| !taken.contains_key(&(round, name.clone()))) {
                let sides = [Entrant { name: name.clone(), ..Entrant::default() }, Entrant::default()];
                records.push(match summarised.get(&[round, squad.number]) {
                    Some(bye) => self.record_of(bye, game_scoring, |_| None)?,
                    None => Record { sides, ..self.blank(&squad.place, round) },
                });
            }
        }
        replaced.sort_unstable();
        let kept = records.into_iter().enumerate().filter(|(index, _)| replaced.binary_search(index).is_err());
        Ok(kept.map(|(_, record)| record).collect())
    }

    /// `own` gives what the players' lines make of a team's round. Its game points count, if there are any.
    fn record_of<'a>(
        &self,
        unplayed: &Unplayed,
        game_scoring: &Scoring,
        own: impl Fn(&Seat) -> Option<&'a Record>,
    ) -> Result<Record, String> {
        let mut record = self.blank(&unplayed.place, unplayed.round);
        let mut results = [RoundResult::default(); 2];
        let names: Vec<String> = unplayed
            .sides
            .iter()
            .map(|&(number, _)| Ok(self.teams.name(self.squad(number)?)))
            .collect::<Result<_, String>>()?;
        for (side, (name, &(_, result))) in names.iter().zip(&unplayed.sides).enumerate() {
            let own = own(&(unplayed.round, name.clone()));
            let has_stranger = |own: &Record| seats(own).any(|(_, other)| !names.contains(&other));
            if own.is_some_and(|own| own.play != Play::Forfeit || has_stranger(own)) {
                return Err(format!("by other lines, {name} has played a match in round {}", unplayed.round));
            }
            let on_boards = own.map(|own| own.game_points[usize::from(own.sides[0].name != *name)]);
            let stated = self.teams.allocated_bye[1].filter(|_| result == RoundResult::AllocatedBye);
            let points = stated.or(on_boards.filter(|&points| points > 0.0));
            record.sides[side].name.clone_from(name);
            record.game_points[side] = points.unwrap_or(game_scoring.points(result, None));
            results[side] = result;
        }
        Ok(Record { results: Some(results), ..record })
    }

    /// Applies the lines 299. Where the report's own totals show that those for kinds of result were not in force, as
    /// in FIDE's sample, only bonuses and penalties count.
    fn with_assignments(&self, event: &Event) -> Result<Event, String> {
        let applied = |only_bonuses: bool| {
            let mut assigned = event.clone();
            for assignment in self.assignments.iter().filter(|it| !only_bonuses || it.result.is_none()) {
                let index =
                    |number| self.team_index(event, self.squad(number)?).ok_or_else(|| "the team has no round".into());
                assignment.apply(&mut assigned, index).map_err(|cause| located(&assignment.place, &cause))?;
            }
            Ok::<_, String>(assigned)
        };
        let has_totals = self.teams.squads().iter().all(|squad| !squad.totals.contains(&None));
        let fits = |event: &Event| has_totals && self.other_totals(event).is_empty();
        let (with_all, mut with_bonuses) = (applied(false), applied(true)?);
        if with_all.as_ref().is_ok_and(fits) || !fits(&with_bonuses) {
            return with_all;
        }
        for assignment in self.assignments.iter().filter(|it| it.result.is_some()) {
            with_bonuses.warn(
                &assignment.place,
                "the teams' totals are right only without this line, so it is left out".into(),
            );
        }
        Ok(with_bonuses)
    }

    fn team_index(&self, event: &Event, squad: &Squad) -> Option<usize> {
        let name = self.teams.name(squad);
        event.entrants.iter().position(|team| team.name == name)
    }

    /// The teams whose lines have other match points or game points than the event, with those of the event.
    fn other_totals(&self, event: &Event) -> Vec<(&Squad, [f64; 2])> {
        let other = |squad| {
            let team = self.team_index(event, squad)?;
            let ours = [event.points(team), event.game_points(team)];
            let differs = (0..2).any(|kind| squad.totals[kind].is_some_and(|theirs| theirs != ours[kind]));
            differs.then_some((squad, ours))
        };
        self.teams.squads().iter().filter_map(other).collect()
    }
}

fn seats(record: &Record) -> impl Iterator<Item = Seat> {
    let named = record.sides.iter().filter(|side| !side.name.is_empty());
    named.map(|side| (record.round.unwrap_or(0) as usize, side.name.clone()))
}
