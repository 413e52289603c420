//! Who can be compared with whom. Ratings are finite only within a group of which every part has taken points off the
//! rest: a strongly connected component, found here by Kosaraju's two searches.

use super::pool::Pairing;

/// The group of each player, by one of its members.
pub(super) fn groups(players: usize, pairings: &[Pairing]) -> Vec<u32> {
    let (mut scored_against, mut conceded_to) = (vec![Vec::new(); players], vec![Vec::new(); players]);
    for &Pairing { players: [white, black], games, points, .. } in pairings {
        for (scorer, other, _) in
            [(white, black, points), (black, white, games - points)].into_iter().filter(|it| it.2 > 0.0)
        {
            scored_against[scorer as usize].push(other);
            conceded_to[other as usize].push(scorer);
        }
    }
    let (mut is_met, mut finished) = (vec![false; players], Vec::new());
    for player in 0..players as u32 {
        search(player, &scored_against, &mut is_met, |player| finished.push(player));
    }
    let (mut is_met, mut groups) = (vec![false; players], vec![0; players]);
    for &head in finished.iter().rev() {
        search(head, &conceded_to, &mut is_met, |player| groups[player as usize] = head);
    }
    groups
}

/// Depth first, through those who have not been met.
fn search(start: u32, links: &[Vec<u32>], is_met: &mut [bool], mut finish: impl FnMut(u32)) {
    let mut meet = |player: u32| {
        (!std::mem::replace(&mut is_met[player as usize], true)).then(|| (player, links[player as usize].iter()))
    };
    let mut path = Vec::from_iter(meet(start));
    while let Some((player, rest)) = path.last_mut() {
        match rest.find_map(|&next| meet(next)) {
            Some(next) => path.push(next),
            None => {
                finish(*player);
                path.pop();
            }
        }
    }
}
