//! Finds the groups of short keys, such as pieces and squares, sooner than their hash table does.

use super::group::Groups;
use crate::text::{Short, slot_of};

const SLOT_BITS: u32 = 10;

/// By a key's slot, where its group was last found. That is only a guess, so it holds for any groups.
pub(super) struct Recent(Box<[u32; 1 << SLOT_BITS]>);

impl Default for Recent {
    fn default() -> Self {
        Self(Box::new([0; _]))
    }
}

impl Recent {
    /// The index of a key's group, which `look_up` gives where the guess is wrong.
    #[inline(always)]
    pub fn index_of(&mut self, groups: &mut Groups, key: Short, look_up: impl FnOnce(&mut Groups) -> usize) -> usize {
        let guess = &mut self.0[slot_of(key.bits(), SLOT_BITS)];
        if groups.get_index(*guess as usize).is_none_or(|(known, _)| Short::new(known) != Some(key)) {
            *guess = look_up(groups) as u32;
        }
        *guess as usize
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
}
