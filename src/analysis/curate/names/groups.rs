//! Spellings joined into people, as far as nothing speaks against it.

use foldhash::HashMap;

use super::census::{Census, Id, Meeting};
use super::likeness::are_alike;
use super::years::Years;

/// A group is known by one of its spellings, its head.
pub(super) struct Groups<'a> {
    census: &'a Census,
    heads: Vec<u32>,
    groups: Vec<Group>,
}

#[derive(Default)]
pub(super) struct Group {
    pub members: Vec<u32>,
    pub games: u64,
    pub id: Id,
    /// The years of the games. Only people have careers.
    years: Option<Years>,
    opponents: Vec<u32>,
    /// The opponent in each round. It is `None` where one spelling has several, as in a file whose rounds are all 1.
    rounds: HashMap<u32, Option<u32>>,
}

/// What shows that two spellings are two people.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum Obstacle {
    OtherIds,
    Opponents,
    Careers,
    TwoBoards,
}

impl Obstacle {
    pub fn text(self) -> &'static str {
        match self {
            Self::OtherIds => "their FIDE ids differ",
            Self::Opponents => "they played each other",
            Self::Careers => "their games are decades apart",
            Self::TwoBoards => "they sat at two boards in one round",
        }
    }
}

impl<'a> Groups<'a> {
    /// Each spelling by itself.
    pub fn new(census: &'a Census, are_people: bool) -> Self {
        let alone = (0..).zip(census.spellings.values());
        let mut groups: Vec<Group> = alone
            .map(|(place, usage)| Group {
                members: vec![place],
                games: usage.games,
                id: usage.id,
                years: usage.years.filter(|_| are_people),
                ..Group::default()
            })
            .collect();
        for &Meeting { players: [first, second], round } in &census.meetings {
            for (player, opponent) in [(first, second), (second, first)] {
                let group = &mut groups[player as usize];
                group.opponents.push(opponent);
                if let Some(round) = round {
                    group.rounds.entry(round).and_modify(|known| *known = None).or_insert(Some(opponent));
                }
            }
        }
        Self { census, heads: (0..groups.len() as u32).collect(), groups }
    }

    pub fn head(&self, spelling: u32) -> u32 {
        self.heads[spelling as usize]
    }

    pub fn of(&self, spelling: u32) -> &Group {
        &self.groups[self.head(spelling) as usize]
    }

    /// Joins the groups of two spellings, unless something speaks against it.
    pub fn join(&mut self, first: u32, second: u32) -> Result<(), Obstacle> {
        let mut heads = [self.head(first), self.head(second)];
        heads.sort_by_key(|&head| self.of(head).members.len() + self.of(head).opponents.len());
        let [small, large] = heads;
        if small == large {
            return Ok(());
        }
        if let Some(obstacle) = self.obstacle(small, large) {
            return Err(obstacle);
        }
        let joining = std::mem::take(&mut self.groups[small as usize]);
        for &member in &joining.members {
            self.heads[member as usize] = large;
        }
        let group = &mut self.groups[large as usize];
        group.members.extend(joining.members);
        group.opponents.extend(joining.opponents);
        for (round, opponent) in joining.rounds {
            group.rounds.entry(round).or_insert(opponent);
        }
        group.games += joining.games;
        group.id = group.id.joined(joining.id);
        group.years = Years::joined(group.years, joining.years);
        Ok(())
    }

    /// Between the groups of two heads. One FIDE id outweighs dates and rounds, which are often wrong.
    fn obstacle(&self, small: u32, large: u32) -> Option<Obstacle> {
        let (ours, theirs) = (self.of(small), self.of(large));
        if ours.id.joined(theirs.id) == Id::Several {
            Some(Obstacle::OtherIds)
        } else if ours.opponents.iter().any(|&other| self.head(other) == large) {
            Some(Obstacle::Opponents)
        } else if ours.id != Id::None && ours.id == theirs.id {
            None
        } else if ours.years.zip(theirs.years).is_some_and(|(ours, theirs)| !ours.are_one_career(theirs)) {
            Some(Obstacle::Careers)
        } else {
            self.sat_at_two_boards(ours, theirs).then_some(Obstacle::TwoBoards)
        }
    }

    /// Two copies of one game also share a round, but there the opponents are one too.
    fn sat_at_two_boards(&self, ours: &Group, theirs: &Group) -> bool {
        let mut opponents =
            ours.rounds.iter().filter_map(|(round, &opponent)| Some([opponent?, (*theirs.rounds.get(round)?)?]));
        opponents.any(|[first, second]| {
            self.head(first) != self.head(second) && !are_alike(self.census.name(first), self.census.name(second))
        })
    }
}
