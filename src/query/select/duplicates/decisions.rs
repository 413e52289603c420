//! Which games are kept, and for which each of the others was dropped.

use std::cmp::Ordering;
use std::io;

use super::merit::Merit;
use super::occasion::{Difference, Occasion, differ, either};
use crate::chess::game::Game;

/// Which of two copies stays.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub(crate) enum Keep {
    /// The first, unless a later one is the whole of a game that it cuts short
    #[default]
    First,
    /// The whole game, then a valid one, then one with more notes; it gets the tags that only the others have
    Best,
}

/// How a game is like an earlier one.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Why {
    SameGame,
    SameMoves,
    /// The game's line is the start of the other's, or goes on from the other's end.
    Shorter,
    Longer,
    FewPlies,
    OnePlayer,
}

/// What must agree between all copies of a game.
#[derive(Clone, Copy, Default)]
pub(super) struct Facts {
    pub occasion: Occasion,
    /// Zero for one that is not known.
    pub fide_ids: [u32; 2],
}

struct Decision {
    game: u64,
    /// The game that it was dropped for, or itself.
    heir: u32,
    why: Why,
    merit: Merit,
    /// All that any copy tells of a game that is kept.
    facts: Facts,
}

/// An earlier game that one is like, and why both are kept.
#[derive(Clone, Copy)]
pub(super) struct Lookalike {
    pub earlier: u32,
    pub why: Why,
    pub difference: Difference,
}

/// What was decided about each game, by the games' serial numbers.
#[derive(Default)]
pub(crate) struct Decisions {
    games: Vec<Decision>,
    /// Each file with the serial number of its first game.
    files: Vec<(u32, String)>,
    /// The games that only look like copies, by the serial number of the later game.
    lookalikes: Vec<(u32, Lookalike)>,
}

/// A game and one that was kept, each by its file and number.
pub(crate) struct Pair<'a> {
    pub place: (&'a str, u64),
    pub kept: (&'a str, u64),
    pub why: &'static str,
    /// What the kept game is better in, or what makes the two different games.
    pub kept_for: &'static str,
    pub is_dropped: bool,
}

impl Why {
    fn text(self) -> &'static str {
        match self {
            Self::SameGame => "same players and moves",
            Self::SameMoves => "same moves",
            Self::Shorter | Self::Longer => "same players, and one is cut short",
            Self::FewPlies => "same players, and at most two plies differ",
            Self::OnePlayer => "same moves, and one player",
        }
    }
}

impl Facts {
    fn joined(self, other: Self) -> Result<Self, Difference> {
        let occasion = self.occasion.joined(other.occasion)?;
        if (0..2).any(|side| differ(self.fide_ids[side], other.fide_ids[side])) {
            return Err(Difference::FideId);
        }
        Ok(Self { occasion, fide_ids: [0, 1].map(|side| either(self.fide_ids[side], other.fide_ids[side])) })
    }
}

impl Keep {
    /// Whether a later copy should take the place of an earlier. `None` if both should stay.
    fn prefers(self, later: Merit, earlier: Merit) -> Option<bool> {
        let is_better = later.against(earlier)?.0 == Ordering::Greater;
        Some(is_better && (self == Self::Best || later.plies > earlier.plies))
    }
}

impl Decisions {
    /// Gives the game's serial number.
    pub(super) fn add(&mut self, game: &Game, merit: Merit, facts: Facts) -> io::Result<u32> {
        let serial =
            u32::try_from(self.games.len()).map_err(|_| io::Error::other("there are too many games to compare"))?;
        if self.files.last().is_none_or(|(_, name)| *name != game.origin.name) {
            self.files.push((serial, game.origin.name.clone()));
        }
        self.games.push(Decision { game: game.place.game, heir: serial, why: Why::SameGame, merit, facts });
        Ok(serial)
    }

    fn decision(&self, serial: u32) -> &Decision {
        &self.games[serial as usize]
    }

    fn serials(&self) -> std::ops::Range<u32> {
        0..self.games.len() as u32
    }

    pub fn is_kept(&self, serial: u32) -> bool {
        self.decision(serial).heir == serial
    }

    pub fn kept(&self) -> u64 {
        self.serials().filter(|&serial| self.is_kept(serial)).count() as u64
    }

    /// The game that is kept of all copies of one.
    fn keeper(&self, mut serial: u32) -> u32 {
        while !self.is_kept(serial) {
            serial = self.decision(serial).heir;
        }
        serial
    }

    /// What shows that two games are not one, by all that is known of them and their copies.
    pub(super) fn difference(&self, ours: u32, theirs: u32) -> Option<Difference> {
        let [ours, theirs] = [ours, theirs].map(|serial| self.decision(self.keeper(serial)).facts);
        ours.joined(theirs).err()
    }

    /// Drops a new game for one of the earlier ones that it is a copy of. If it is better than all and `may_replace`,
    /// those are dropped for it. Gives one beside which it stays for its length alone.
    pub(super) fn settle(
        &mut self,
        new: u32,
        copies: &[(u32, Why)],
        keep: Keep,
        may_replace: bool,
    ) -> Option<Lookalike> {
        let plies = |serial: u32| self.decision(serial).merit.plies;
        // What only goes on from a stump that was dropped may be another game than the one that was kept.
        let rivals: Vec<(u32, Why, Option<bool>)> = copies
            .iter()
            .filter(|&&(copy, why)| why != Why::Longer || plies(self.keeper(copy)) <= plies(copy))
            .map(|&(copy, why)| (self.keeper(copy), why))
            .map(|(rival, why)| (rival, why, keep.prefers(self.decision(new).merit, self.decision(rival).merit)))
            .collect();
        if let Some(&(better, why, _)) = rivals.iter().find(|&&(.., is_preferred)| is_preferred == Some(false)) {
            self.drop_for(new, better, why);
            return None;
        }
        let mut lookalike = None;
        for (index, &(rival, why, is_preferred)) in rivals.iter().enumerate() {
            if is_preferred.is_none() || !may_replace {
                lookalike.get_or_insert(Lookalike { earlier: rival, why, difference: Difference::Length });
            // A stump may be the start of several games, and is a copy of only one.
            } else if self.is_kept(rival) && (index == 0 || why != Why::Shorter) {
                self.drop_for(rival, new, why);
            }
        }
        lookalike
    }

    /// Does nothing if the two cannot be one game.
    fn drop_for(&mut self, dropped: u32, heir: u32, why: Why) {
        let Ok(facts) = self.decision(heir).facts.joined(self.decision(dropped).facts) else { return };
        self.games[heir as usize].facts = facts;
        self.games[dropped as usize].heir = heir;
        self.games[dropped as usize].why = why;
    }

    pub(super) fn note(&mut self, serial: u32, lookalike: Lookalike) {
        self.lookalikes.push((serial, lookalike));
    }

    /// A game's file, and its number there.
    pub fn place(&self, serial: u32) -> (&str, u64) {
        let (_, file) = &self.files[self.files.partition_point(|&(first, _)| first <= serial) - 1];
        (file, self.decision(serial).game)
    }

    /// The serial numbers of each game that was kept and of one that was dropped for it, in the order of the dropped.
    pub fn copies(&self) -> impl Iterator<Item = [u32; 2]> {
        self.serials().filter(|&serial| !self.is_kept(serial)).map(|serial| [self.keeper(serial), serial])
    }

    /// The games that were dropped, and then the likely copies that were kept, each in input order.
    pub fn pairs(&self, keep: Keep) -> impl Iterator<Item = Pair<'_>> {
        let dropped = self.copies().map(move |[keeper, serial]| {
            let advantage = self.decision(keeper).merit.against(self.decision(serial).merit);
            let was_weighed = keep == Keep::Best || keeper > serial;
            Pair {
                place: self.place(serial),
                kept: self.place(keeper),
                why: self.decision(serial).why.text(),
                kept_for: advantage.filter(|_| was_weighed).map_or("first", |(_, reason)| reason),
                is_dropped: true,
            }
        });
        let kept = self.lookalikes.iter().filter_map(|&(serial, Lookalike { earlier, why, difference })| {
            let [later, earlier] = [serial, earlier].map(|serial| self.keeper(serial));
            (later != earlier).then(|| Pair {
                place: self.place(later),
                kept: self.place(earlier),
                why: why.text(),
                kept_for: difference.text(),
                is_dropped: false,
            })
        });
        dropped.chain(kept)
    }
}
