//! Finds the groups of short keys, such as pieces and squares, sooner than their hash table does. Without it,
//! `stats --per move --by piece` takes 35% more instructions.

use crate::support::text::{Short, slot_of};

const SLOT_BITS: u32 = 9;

/// By a key's slot, the last two keys with the indices of their groups. It serves one set of groups, while that only grows.
#[derive(Default)]
pub(super) struct Recent(Vec<[Option<(Short, u32)>; 2]>);

impl Recent {
    /// The index of a key's group, which `look_up` gives unless the key is recent.
    #[inline(always)]
    pub fn index_of(&mut self, key: Short, look_up: impl FnOnce() -> usize) -> usize {
        let slot = slot_of(key.bits(), SLOT_BITS);
        for &(known, index) in self.0.get(slot).into_iter().flatten().flatten() {
            if known == key {
                return index as usize;
            }
        }
        let index = look_up();
        self.0.resize(1 << SLOT_BITS, [None; 2]);
        self.0[slot] = [Some((key, index as u32)), self.0[slot][0]];
        index
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_keys_of_one_slot_are_each_looked_up_once() {
        let keys = ["rook", "king"].map(|key| Short::new(key).unwrap());
        assert_eq!(slot_of(keys[0].bits(), SLOT_BITS), slot_of(keys[1].bits(), SLOT_BITS));
        let (mut recent, mut looks) = (Recent::default(), 0);
        for (index, key) in keys.into_iter().enumerate().cycle().take(6) {
            let look_up = || {
                looks += 1;
                index
            };
            assert_eq!(recent.index_of(key, look_up), index);
        }
        assert_eq!(looks, 2);
    }
}
