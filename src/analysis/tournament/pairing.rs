//! From the records of an event's games to its cross-table.

use foldhash::HashMap;

use super::checks;
use super::event::{About, Entrant, EntrantRound, Event, Place, System};
use super::record::{Play, Record};
use super::rounds::{Booking, Seat, seat};
use super::scoring::Scoring;
use crate::chess::rules::Color;
use crate::query::classify::Roll;
use crate::support::text::{counted, thousands};

/// Entrants times rounds.
pub(super) const MOST_ENTRIES: usize = 5_000_000;

/// The entrants who have been met so far, with all that their games tell of them.
#[derive(Default)]
struct Entrants {
    roll: Roll,
    all: Vec<Entrant>,
    first_games: Vec<Place>,
}

impl Entrants {
    fn enter(&mut self, side: &Entrant, place: &Place) -> Option<usize> {
        if side.name.is_empty() {
            return None;
        }
        let known = self.roll.enter(&side.name, side.fide_id) as usize;
        if known == self.all.len() {
            self.all.push(side.clone());
            self.first_games.push(place.clone());
        }
        let entrant = &mut self.all[known];
        entrant.rating = entrant.rating.or(side.rating);
        entrant.fide_id = entrant.fide_id.or(side.fide_id);
        for (ours, theirs) in [
            (&mut entrant.title, &side.title),
            (&mut entrant.federation, &side.federation),
            (&mut entrant.team, &side.team),
        ] {
            if ours.is_empty() {
                ours.clone_from(theirs);
            }
        }
        Some(known)
    }
}

/// Builds an event, and gives the place of each entrant's first game. Without a system, the pairings decide it.
pub(crate) fn build(
    records: &[Record],
    system: Option<System>,
    is_of_teams: bool,
) -> Result<(Event, Vec<Place>), String> {
    let mut event = Event { about: about(records), is_of_teams, ..Event::default() };
    let (mut entrants, mut pairs, mut counting, mut bookings) =
        (Entrants::default(), Vec::new(), Vec::new(), Vec::new());
    let mut earlier = HashMap::default();
    for record in records {
        let players = record.sides.each_ref().map(|side| entrants.enter(side, &record.place));
        let same_pairing: &mut Vec<&Record> = earlier.entry((record.round, players)).or_default();
        let copy = same_pairing
            .iter()
            .take(8)
            .find(|other| record.round.is_some() && (other.play, other.results) == (record.play, record.results));
        let left_out = match (record.results, copy) {
            _ if players[0] == players[1] => Some("the game has no two players".into()),
            (None, _) => Some("the game is not finished".into()),
            (_, Some(copy)) => Some(format!("the game is a copy of that at {}:{}", copy.place.file, copy.place.line)),
            _ => None,
        };
        if let ([Some(white), Some(black)], true) = (players, left_out.is_none() || record.results.is_none()) {
            pairs.extend((white != black).then_some([white, black]));
        }
        if let Some(cause) = left_out {
            event.warn(&record.place, format!("{}: {cause}, and is left out", record.pairing()));
            continue;
        }
        if let Some(fault) = &record.fault {
            event.warn(&record.place, format!("{}: {fault}; the result counts as written", record.pairing()));
        }
        same_pairing.push(record);
        counting.push(record);
        bookings.push(Booking { round: record.round, players });
    }
    event.entrants = entrants.all;
    fill(&mut event, &counting, &bookings)?;
    event.score_by(if is_of_teams { Scoring::OF_MATCHES } else { Scoring::OF_GAMES });
    checks::settle_system(&mut event, system, &pairs, &entrants.first_games);
    checks::say_assumptions(&mut event, &counting);
    Ok((event, entrants.first_games))
}

fn about(records: &[Record]) -> About {
    let first = |text: fn(&About) -> &String| {
        records.iter().map(|record| text(&record.about)).find(|text| !text.is_empty()).cloned()
    };
    About {
        name: first(|about| &about.name).unwrap_or_default(),
        site: first(|about| &about.site).unwrap_or_default(),
        start: records.iter().filter_map(|record| record.about.start.or(record.date)).min(),
        time_control: first(|about| &about.time_control).unwrap_or_default(),
    }
}

/// Whether each round is a small match, as between engines: a third of many games are further ones of their two players.
fn has_return_games(bookings: &[Booking], seats: &[Seat]) -> bool {
    let mut clashes = bookings
        .iter()
        .zip(seats)
        .filter_map(|(booking, seat)| Some((booking.players, bookings[seat.clash?.1].players)));
    bookings.len() >= 8
        && 3 * clashes.clone().count() >= bookings.len()
        && clashes.all(|(ours, [white, black])| ours == [white, black] || ours == [black, white])
}

fn fill(event: &mut Event, records: &[&Record], bookings: &[Booking]) -> Result<(), String> {
    let (seats, rounds) = seat(bookings);
    if rounds * event.entrants.len() > MOST_ENTRIES {
        let size = [(event.entrants.len(), "player"), (rounds, "round")]
            .map(|(count, noun)| counted(count as u64, noun))
            .join(" in ");
        return Err(format!(
            "{size} are over the limit of {} entries; `arbiter elo` rates such games",
            thousands(MOST_ENTRIES as u64)
        ));
    }
    event.entries = vec![vec![EntrantRound::default(); rounds]; event.entrants.len()];
    let has_return_games = has_return_games(bookings, &seats);
    if has_return_games {
        event.assume("Players meet several times in a round, so each of those games counts as a round".into());
    }
    for ((record, booking), &Seat { column, moved_to, clash }) in records.iter().zip(bookings).zip(&seats) {
        for (side, player) in booking.players.into_iter().enumerate().filter_map(|(side, player)| Some((side, player?)))
        {
            let opponent = booking.players[1 - side];
            let is_played = opponent.is_some() && record.play != Play::Forfeit;
            let result = record.results.unwrap_or_default()[side];
            if !record.board_points[side].is_empty() {
                event.boards.insert([player, column], record.board_points[side].clone());
            }
            event.entries[player][column] = EntrantRound {
                opponent,
                color: opponent.map(|_| Color::BOTH[side]),
                is_played,
                is_rated: is_played,
                result: if is_played { result } else { result.unplayed(opponent.is_some()) },
                points: 0.0,
                game_points: record.game_points[side],
            };
        }
        let decision =
            moved_to.map_or("a further round".into(), |round| format!("round {round}, in which both are free"));
        if let Some(((player, other), round)) = clash.zip(record.round).filter(|_| !has_return_games) {
            let (name, Place { file, line }) = (&event.entrants[player].name, &records[other].place);
            event.warn(
                &record.place,
                format!("{name} plays twice in round {round}, also at {file}:{line}; this game counts in {decision}"),
            );
        } else if moved_to.is_some() && clash.is_none() {
            event.warn(&record.place, format!("{}: the game has no round, and counts in {decision}", record.pairing()));
        }
    }
    Ok(())
}
