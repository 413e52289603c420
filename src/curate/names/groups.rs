//! Spellings joined into people, as far as nothing speaks against it.

use super::census::{Census, Id};

/// A group is known by one of its spellings, its head.
pub(super) struct Groups {
    heads: Vec<u32>,
    groups: Vec<Group>,
}

#[derive(Default)]
pub(super) struct Group {
    pub members: Vec<u32>,
    pub games: u64,
    pub id: Id,
    opponents: Vec<u32>,
}

impl Groups {
    /// Each spelling by itself.
    pub fn new(census: &Census) -> Self {
        let alone = (0..).zip(census.spellings.values());
        let mut groups: Vec<Group> = alone
            .map(|(place, usage)| Group {
                members: vec![place],
                games: usage.games,
                id: usage.id,
                opponents: Vec::new(),
            })
            .collect();
        for &[first, second] in &census.meetings {
            groups[first as usize].opponents.push(second);
            groups[second as usize].opponents.push(first);
        }
        Self { heads: (0..groups.len() as u32).collect(), groups }
    }

    pub fn head(&self, spelling: u32) -> u32 {
        self.heads[spelling as usize]
    }

    pub fn of(&self, spelling: u32) -> &Group {
        &self.groups[self.head(spelling) as usize]
    }

    /// Joins the groups of two spellings, unless they have different ids or played each other. Says whether they are one.
    pub fn join(&mut self, first: u32, second: u32) -> bool {
        let mut heads = [self.head(first), self.head(second)];
        heads.sort_by_key(|&head| self.of(head).members.len() + self.of(head).opponents.len());
        let [small, large] = heads;
        let id = self.of(small).id.joined(self.of(large).id);
        if small == large
            || id == Id::Several
            || self.of(small).opponents.iter().any(|&other| self.head(other) == large)
        {
            return small == large;
        }
        let joining = std::mem::take(&mut self.groups[small as usize]);
        for &member in &joining.members {
            self.heads[member as usize] = large;
        }
        let group = &mut self.groups[large as usize];
        group.members.extend(joining.members);
        group.opponents.extend(joining.opponents);
        group.games += joining.games;
        group.id = id;
        true
    }
}
