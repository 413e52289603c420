//! The matches of a team event.

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::event::{Entrant, Remark};
use super::record::{Play, Record};

/// One record for the games of a round between two teams, and remarks on the games that are left out or doubtful.
pub(crate) fn matches(games: &[Record]) -> (Vec<Record>, Vec<Remark>) {
    let (mut matches, mut remarks) = (IndexMap::<_, Record, RandomState>::default(), Vec::new());
    for game in games {
        let mut warn = |text: &str| {
            remarks.push(Remark { place: Some(game.place.clone()), text: format!("{}: {text}", game.pairing()) })
        };
        let teams = game.sides.each_ref().map(|side| side.team.as_str());
        if let Some(fault) = &game.fault {
            warn(&format!("{fault}; the result counts as written"));
        }
        let Some(points) = game.points else {
            warn("the game is not finished, and is left out");
            continue;
        };
        if teams.contains(&"") {
            warn("the game lacks a team's name, and is left out");
            continue;
        }
        let sides = teams.map(|team| Entrant { name: team.into(), ..Entrant::default() });
        let unplayed = || Record { sides, game_points: [0.0; 2], play: Play::Forfeit, fault: None, ..game.clone() };
        let key =
            (game.round, game.date.filter(|_| game.round.is_none()), teams[0].min(teams[1]), teams[0].max(teams[1]));
        let record = matches.entry(key).or_insert_with(unplayed);
        let white = usize::from(record.sides[0].name != teams[0]);
        record.game_points[white] += points[0];
        record.game_points[1 - white] += points[1];
        if game.play != Play::Forfeit {
            record.play = game.play;
        }
    }
    for record in matches.values_mut() {
        let [first, second] = record.game_points;
        record.points =
            Some([first - second, second - first].map(|lead| if lead == 0.0 { 1.0 } else { 1.0 + lead.signum() }));
    }
    (matches.into_values().collect(), remarks)
}
