//! Every spelling in an archive, with what tells its bearer from others.

use foldhash::HashSet;
use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::years::Years;

/// A name in one game.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mention<'a> {
    pub name: &'a str,
    pub fide_id: Option<u32>,
    pub year: Option<u16>,
    /// The name is an account on a site, where names that differ by a letter are different people.
    pub is_account: bool,
}

#[derive(Clone, Copy, PartialEq, Default)]
pub(super) enum Id {
    #[default]
    None,
    One(u32),
    /// Several people are spelt so.
    Several,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub games: u64,
    pub id: Id,
    pub years: Option<Years>,
    pub is_account: bool,
}

/// Two spellings that played each other, by their places among all.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Meeting {
    pub players: [u32; 2],
    /// A hash of the event and its round, where those are known.
    pub round: Option<u32>,
}

#[derive(Default)]
pub(crate) struct Census {
    /// The spellings, in the order of their first games.
    pub(super) spellings: IndexMap<Box<str>, Usage, RandomState>,
    pub(super) meetings: HashSet<Meeting>,
}

impl Id {
    pub fn joined(self, other: Self) -> Self {
        match (self, other) {
            (Self::None, only) | (only, Self::None) => only,
            _ if self == other => self,
            _ => Self::Several,
        }
    }
}

impl Census {
    pub fn len(&self) -> usize {
        self.spellings.len()
    }

    /// Gives its place.
    pub fn add(&mut self, mention: Mention) -> u32 {
        let id = mention.fide_id.map_or(Id::None, Id::One);
        let years = mention.year.map(Years::of);
        self.add_usage(mention.name.trim(), Usage { games: 1, id, years, is_account: mention.is_account })
    }

    fn add_usage(&mut self, name: &str, usage: Usage) -> u32 {
        let place = self
            .spellings
            .get_index_of(name)
            .unwrap_or_else(|| self.spellings.insert_full(name.into(), Usage::default()).0);
        let known = &mut self.spellings[place];
        known.games += usage.games;
        known.id = known.id.joined(usage.id);
        known.years = Years::joined(known.years, usage.years);
        known.is_account |= usage.is_account;
        place as u32
    }

    /// `round` tells one round of one event from all others.
    pub fn add_meeting(&mut self, [white, black]: [u32; 2], round: Option<u32>) {
        self.meetings.insert(Meeting { players: [white.min(black), white.max(black)], round });
    }

    pub(super) fn name(&self, spelling: u32) -> &str {
        self.spellings.get_index(spelling as usize).map_or("", |(name, _)| name)
    }

    /// Adds the census of later games.
    pub fn absorb(&mut self, later: &Self) {
        let places: Vec<u32> = later.spellings.iter().map(|(name, &usage)| self.add_usage(name, usage)).collect();
        for meeting in &later.meetings {
            self.add_meeting(meeting.players.map(|place| places[place as usize]), meeting.round);
        }
    }
}
