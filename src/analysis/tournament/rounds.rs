//! The columns of a cross-table, in each of which a player has at most one game.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

/// With more games than one in so many in doubt, that is how the event was played or recorded, and no slip.
const FEW: usize = 5;

/// A game's round as written, and its players, of whom a bye has one.
pub(super) struct Booking {
    pub round: Option<u32>,
    pub players: [Option<usize>; 2],
}

/// Where a game goes.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) struct Seat {
    pub column: usize,
    /// The round that it is counted in, if it has been moved there.
    pub moved_to: Option<u32>,
    /// A player who has an earlier game in its round, and that game.
    pub clash: Option<(usize, usize)>,
}

/// A round, with those that are not known last, and which of a player's games in it.
type Column = (u64, usize);

/// Gives each game its round, and the number of columns. One of a few games whose round is taken or not known goes to a
/// round in which both its players are free. Any other gets a further column.
pub(super) fn seat(games: &[Booking]) -> (Vec<Seat>, usize) {
    let (mut booked, mut columns, mut seats) =
        (HashMap::<_, (usize, usize)>::default(), Vec::<Column>::new(), Vec::new());
    for (index, game) in games.iter().enumerate() {
        let (round, players) = (game.round.map_or(u64::MAX, u64::from), game.players.into_iter().flatten());
        let earlier = players.clone().filter_map(|player| Some((*booked.get(&(player, round))?, player))).max();
        let turn = earlier.map_or(0, |((turn, _), _)| turn + 1);
        booked.extend(players.map(|player| ((player, round), (turn, index))));
        columns.push((round, turn));
        let clash = earlier.filter(|_| game.round.is_some()).map(|((_, game), player)| (player, game));
        seats.push(Seat { column: 0, moved_to: None, clash });
    }
    let is_doubtful = |&(round, turn): &Column| round == u64::MAX || turn > 0;
    let doubtful: Vec<usize> = (0..games.len()).filter(|&index| is_doubtful(&columns[index])).collect();
    if doubtful.len() <= games.len().div_ceil(FEW) {
        let sure = || games.iter().zip(&columns).filter(|(_, column)| !is_doubtful(column));
        let mut rounds: Vec<u32> = sure().filter_map(|(game, _)| game.round).collect();
        rounds.sort_unstable();
        rounds.dedup();
        let mut taken: HashSet<_> =
            sure().flat_map(|(game, _)| game.players.map(|player| (player, game.round))).collect();
        for index in doubtful {
            let wanted = |round| {
                games[index].players.into_iter().filter(Option::is_some).map(move |player| (player, Some(round)))
            };
            if let Some(&round) = rounds.iter().find(|&&round| wanted(round).all(|seat| !taken.contains(&seat))) {
                taken.extend(wanted(round));
                columns[index] = (round.into(), 0);
                seats[index].moved_to = Some(round);
            }
        }
    }
    let mut numbers: BTreeMap<Column, usize> = columns.iter().map(|&column| (column, 0)).collect();
    for (number, slot) in numbers.values_mut().enumerate() {
        *slot = number;
    }
    for (seat, column) in seats.iter_mut().zip(&columns) {
        seat.column = numbers[column];
    }
    (seats, numbers.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn columns(games: &[(u32, usize, usize)]) -> Vec<usize> {
        let booking = |&(round, white, black): &(u32, usize, usize)| Booking {
            round: (round > 0).then_some(round),
            players: [Some(white), Some(black)],
        };
        seat(&games.iter().map(booking).collect::<Vec<_>>()).0.iter().map(|seat| seat.column).collect()
    }

    #[test]
    fn a_game_with_a_mistyped_or_no_round_goes_where_both_are_free() {
        for written in [2, 0] {
            assert_eq!(
                columns(&[(1, 0, 1), (1, 2, 3), (2, 0, 2), (2, 1, 3), (7, 0, 3), (written, 1, 2)]),
                [0, 0, 1, 1, 2, 2]
            );
        }
    }

    #[test]
    fn rounds_of_two_games_get_two_columns() {
        assert_eq!(columns(&[(1, 0, 1), (1, 1, 0), (2, 0, 2), (2, 2, 0)]), [0, 1, 2, 3]);
    }
}
