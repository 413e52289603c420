//! The players of some games, numbered in the order in which they come.

use foldhash::HashMap;
use smallvec::SmallVec;

use super::Name;

/// A name stands for one player, unless FIDE ids show namesakes. Two spellings with one id and a word in common are one
/// player too; without that word, the id is taken for a slip.
#[derive(Default)]
pub(crate) struct Roll {
    /// Each player's first spelling, and id.
    players: Vec<(Box<str>, Option<u32>)>,
    by_name: HashMap<Box<str>, SmallVec<[u32; 2]>>,
    by_id: HashMap<u32, u32>,
}

impl Roll {
    /// Gives the player's number.
    pub fn enter(&mut self, name: &str, fide_id: Option<u32>) -> u32 {
        let may_be = |&player: &u32| self.fide_id(player).zip(fide_id).is_none_or(|(known, id)| known == id);
        let namesakes = self.by_name.get(name).map_or(&[][..], SmallVec::as_slice);
        let is_like = |&player: &u32| namesakes.contains(&player) || Name::new(name).shares_word(self.name(player));
        let with_id = fide_id.and_then(|id| self.by_id.get(&id)).copied().filter(is_like);
        let Some(player) = with_id.or_else(|| namesakes.iter().copied().find(may_be)) else {
            return self.add(name, fide_id);
        };
        if !namesakes.contains(&player) {
            self.by_name.entry(name.into()).or_default().push(player);
        }
        self.set_id(player, fide_id);
        player
    }

    /// Adds a player who is known to be none of those so far.
    pub fn add(&mut self, name: &str, fide_id: Option<u32>) -> u32 {
        let player = self.players.len() as u32;
        self.players.push((name.into(), None));
        self.by_name.entry(name.into()).or_default().push(player);
        self.set_id(player, fide_id);
        player
    }

    fn set_id(&mut self, player: u32, fide_id: Option<u32>) {
        if let Some(id) = fide_id.filter(|_| self.fide_id(player).is_none()) {
            self.players[player as usize].1 = fide_id;
            self.by_id.entry(id).or_insert(player);
        }
    }

    pub fn len(&self) -> usize {
        self.players.len()
    }

    pub fn name(&self, player: u32) -> &str {
        &self.players[player as usize].0
    }

    pub fn fide_id(&self, player: u32) -> Option<u32> {
        self.players[player as usize].1
    }

    pub fn has_namesake(&self, player: u32) -> bool {
        self.by_name[self.name(player)].len() > 1
    }
}

#[cfg(test)]
mod tests {
    use super::Roll;

    fn numbers<const N: usize>(mentions: [(&str, Option<u32>); N]) -> [u32; N] {
        let mut roll = Roll::default();
        mentions.map(|(name, id)| roll.enter(name, id))
    }

    #[test]
    fn ids_part_namesakes_and_join_spellings() {
        assert_eq!(
            numbers([("Xu, Yi", None), ("Xu, Yi", Some(1)), ("Xu, Yi", Some(2)), ("Xu, Yi", Some(1))]),
            [0, 0, 1, 0]
        );
        assert_eq!(
            numbers([("Xu, Yi", Some(1)), ("Yi Xu", Some(1)), ("Yi Xu", None), ("Li, An", Some(1))]),
            [0, 0, 0, 1]
        );
    }
}
