//! Finds the groups of short keys, such as pieces and squares, sooner than their hash table does. Without it,
//! `stats --per move --by piece` takes 35% more instructions.

use super::group::Groups;
use crate::support::text::{Short, slot_of};

const SLOT_BITS: u32 = 10;

/// By a key's slot, where the groups of two keys were last found. Those are only guesses, so they hold for any groups.
pub(super) struct Recent(Box<[[u32; 2]; 1 << SLOT_BITS]>);

impl Default for Recent {
    fn default() -> Self {
        Self(Box::new([[0; 2]; _]))
    }
}

impl Recent {
    /// The index of a key's group, which `look_up` gives where the guesses are wrong.
    #[inline(always)]
    pub fn index_of(&mut self, groups: &mut Groups, key: Short, look_up: impl FnOnce(&mut Groups) -> usize) -> usize {
        let guesses = &mut self.0[slot_of(key.bits(), SLOT_BITS)];
        for guess in guesses.map(|guess| guess as usize) {
            if groups.get_index(guess).is_some_and(|(known, _)| Short::new(known) == Some(key)) {
                return guess;
            }
        }
        let index = look_up(groups);
        *guesses = [index as u32, guesses[0]];
        index
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guess_from_other_groups_does_no_harm() {
        let mut recent = Recent::default();
        for keys in [["e4", "knight", "d4", "e4"], ["d4", "e4", "", "d4"]] {
            let mut groups = Groups::default();
            assert_eq!(
                keys.map(|key| recent.index_of(&mut groups, Short::new(key).unwrap(), |groups| groups
                    .insert_full(key.into(), <_>::default())
                    .0)),
                [0, 1, 2, 0]
            );
        }
    }

    #[test]
    fn two_keys_of_one_slot_are_each_looked_up_once() {
        let keys = ["rook", "king"].map(|key| Short::new(key).unwrap());
        assert_eq!(slot_of(keys[0].bits(), SLOT_BITS), slot_of(keys[1].bits(), SLOT_BITS));
        let (mut recent, mut groups, mut looks) = (Recent::default(), Groups::default(), 0);
        for key in keys.repeat(3) {
            recent.index_of(&mut groups, key, |groups| {
                looks += 1;
                groups.insert_full(key.as_str().into(), <_>::default()).0
            });
        }
        assert_eq!(looks, 2);
    }
}
