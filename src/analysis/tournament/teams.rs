//! The matches of a team event.

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::event::{Entrant, Event, Notice, Place, System, exact};
use super::pairing::build;
use super::record::{Play, Record};
use super::scoring::{RoundResult, Scoring};
use crate::chess::pgn::Date;

/// A round, or where that is not known, a day.
type Occasion = (Option<u32>, Option<Date>);

/// A match or a team's bye, and the games of each side in it.
struct Match<'a> {
    teams: [&'a str; 2],
    /// Each with the side that the team has in it.
    games: [Vec<(&'a Record, usize)>; 2],
}

/// Builds an event of teams, and gives the place of each team's first game.
pub(crate) fn build_of_teams(games: &[Record], system: Option<System>) -> Result<(Event, Vec<Place>), String> {
    if games.iter().all(|game| game.sides.iter().all(|side| side.team.is_empty())) {
        return Err("this event has no teams; --teams needs the tags WhiteTeam and BlackTeam".into());
    }
    let (records, notices) = matches(games);
    let (mut event, places) = build(&records, system, true)?;
    event.game_scoring = Scoring::OF_GAMES.times(most_boards(&records));
    event.notices.extend(notices);
    Ok((event, places))
}

pub(super) fn most_boards(matches: &[Record]) -> usize {
    matches.iter().flat_map(|record| &record.board_points).map(Vec::len).max().unwrap_or(1)
}

fn occasion(game: &Record) -> Occasion {
    (game.round, game.date.filter(|_| game.round.is_none()))
}

/// A side's team, which is empty for a side that has neither a player nor a team.
fn team(side: &Entrant) -> &str {
    if side.name.is_empty() && side.team.eq_ignore_ascii_case("bye") { "" } else { &side.team }
}

/// One record for the games of a round between two teams, and one for those of a team that met none. Also gives notices
/// on the games that are left out or doubtful.
pub(super) fn matches(games: &[Record]) -> (Vec<Record>, Vec<Notice>) {
    let mut notices = Vec::new();
    let counting: Vec<&Record> = games.iter().filter(|game| counts(game, &mut notices)).collect();
    let (paired, unopposed): (Vec<_>, Vec<_>) =
        counting.into_iter().partition(|game| !game.sides.each_ref().map(team).contains(&""));
    let mut matches = IndexMap::<(Occasion, &str, &str), Match, RandomState>::default();
    let mut seats = HashMap::<(Occasion, &str), usize>::default();
    for game in paired.into_iter().chain(unopposed) {
        let teams = game.sides.each_ref().map(team);
        let (lesser, greater) = (teams[0].min(teams[1]), teams[0].max(teams[1]));
        // A board against nobody belongs to the match that its team has in that round.
        let seat = seats.get(&(occasion(game), greater)).copied().filter(|_| lesser.is_empty());
        let index = seat.unwrap_or_else(|| {
            let entry = matches.entry((occasion(game), lesser, greater));
            let index = entry.index();
            entry.or_insert(Match { teams, games: Default::default() });
            index
        });
        for (side, name) in teams.into_iter().enumerate().filter(|(_, name)| !name.is_empty()) {
            seats.entry((occasion(game), name)).or_insert(index);
            let found = &mut matches[index];
            found.games[usize::from(found.teams[0] != name)].push((game, side));
        }
    }
    (matches.into_values().filter_map(Match::record).collect(), notices)
}

fn counts(game: &Record, notices: &mut Vec<Notice>) -> bool {
    let mut warn = |text: &str| {
        notices.push(Notice { place: Some(game.place.clone()), text: format!("{}: {text}", game.pairing()) })
    };
    if let Some(fault) = &game.fault {
        warn(&format!("{fault}; the result counts as written"));
    }
    let [white, black] = game.sides.each_ref().map(team);
    let lacks_team = game.sides.iter().any(|side| !side.name.is_empty() && side.team.is_empty());
    let cause = match game.results {
        None => "the game is not finished",
        _ if lacks_team || white.is_empty() && black.is_empty() => "the game lacks a team's name",
        _ if white == black => "both players are of one team",
        _ => return true,
    };
    warn(&format!("{cause}, and is left out"));
    false
}

impl Match<'_> {
    fn record(mut self) -> Option<Record> {
        let &(first, _) = self.games.iter().flatten().next()?;
        let played = self.games.iter().flatten().map(|(game, _)| game.play).find(|&play| play != Play::Forfeit);
        for games in &mut self.games {
            games.sort_by_key(|&(game, side)| game.board[side]);
        }
        let board_points: [Vec<f64>; 2] =
            self.games.each_ref().map(|games| games.iter().map(|&(game, side)| game.game_points[side]).collect());
        let game_points = board_points.each_ref().map(|points| exact(points.iter().sum()));
        let best = self.games.each_ref().map(|games| best_result(games));
        let results = match self.teams {
            ["", _] | [_, ""] => best,
            // Neither team came.
            _ if best.iter().all(|result| result.score() == 0.0) => [RoundResult::Loss; 2],
            _ => [game_points[0] - game_points[1], game_points[1] - game_points[0]].map(RoundResult::of_lead),
        };
        Some(Record {
            sides: self.teams.map(|team| Entrant { name: team.into(), ..Entrant::default() }),
            results: Some(results),
            game_points,
            board_points,
            play: played.unwrap_or(Play::Forfeit),
            fault: None,
            ..first.clone()
        })
    }
}

fn best_result(games: &[(&Record, usize)]) -> RoundResult {
    let results = games.iter().filter_map(|&(game, side)| Some(game.results?[side]));
    results.max_by(|a, b| a.score().total_cmp(&b.score())).unwrap_or_default()
}
