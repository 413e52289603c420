//! Which games are kept, and for which each of the others was dropped.

use std::io;

use super::merit::Merit;
use crate::game::Game;

/// How a game is like an earlier one.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Why {
    SameGame,
    SameMoves,
    /// Its line is the start of the other's, or goes on from the other's end.
    Shorter,
    Longer,
    FewPlies,
    OnePlayer,
}

/// The year and a hash of the online address, with zero for what is not known.
#[derive(Clone, Copy, Default, Hash)]
pub(super) struct Occasion {
    pub year: u16,
    pub address: u32,
}

struct Fate {
    game: u64,
    /// The game that it was dropped for, or itself.
    heir: u32,
    why: Why,
    merit: Merit,
    /// Of a game that is kept: all that any of its copies tells.
    occasion: Occasion,
}

/// By the games' serial numbers.
#[derive(Default)]
pub(crate) struct Fates {
    games: Vec<Fate>,
    /// Each file with the serial number of its first game.
    files: Vec<(u32, String)>,
}

/// A game that was dropped and the one that was kept, each by its file and number.
pub(crate) struct Dropped<'a> {
    pub place: (&'a str, u64),
    pub kept: (&'a str, u64),
    pub why: &'static str,
    pub kept_for: &'static str,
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

impl Occasion {
    fn fits(self, other: Self) -> bool {
        let agree = |ours: u32, theirs: u32| ours == 0 || theirs == 0 || ours == theirs;
        agree(self.year.into(), other.year.into()) && agree(self.address, other.address)
    }

    fn joined(self, other: Self) -> Self {
        Self { year: self.year.max(other.year), address: self.address.max(other.address) }
    }
}

impl Fates {
    /// Gives the game's serial number.
    pub(super) fn add(&mut self, game: &Game, merit: Merit, occasion: Occasion) -> io::Result<u32> {
        let serial =
            u32::try_from(self.games.len()).map_err(|_| io::Error::other("there are too many games to compare"))?;
        if self.files.last().is_none_or(|(_, name)| *name != game.origin.name) {
            self.files.push((serial, game.origin.name.clone()));
        }
        self.games.push(Fate { game: game.place.game, heir: serial, why: Why::SameGame, merit, occasion });
        Ok(serial)
    }

    fn fate(&self, serial: u32) -> &Fate {
        &self.games[serial as usize]
    }

    pub fn is_kept(&self, serial: u32) -> bool {
        self.fate(serial).heir == serial
    }

    pub fn kept(&self) -> u64 {
        (0..self.games.len() as u32).filter(|&serial| self.is_kept(serial)).count() as u64
    }

    /// The game that is kept of all copies of one.
    fn keeper(&self, mut serial: u32) -> u32 {
        while !self.is_kept(serial) {
            serial = self.fate(serial).heir;
        }
        serial
    }

    /// Whether two games may be one, by all that is known of when and where they were played.
    pub(super) fn may_be_one(&self, ours: u32, theirs: u32) -> bool {
        let [ours, theirs] = [ours, theirs].map(|serial| self.fate(self.keeper(serial)).occasion);
        ours.fits(theirs)
    }

    /// Drops a new game for one of the earlier ones that it is like, or those for it if it is better than all.
    pub(super) fn settle(&mut self, new: u32, copies: &[(u32, Why)]) {
        // What only goes on from a stump that was dropped may be another game than the one that was kept.
        let copies: Vec<(u32, Why)> = copies
            .iter()
            .filter(|&&(copy, why)| why != Why::Longer || self.is_kept(copy))
            .map(|&(copy, why)| (self.keeper(copy), why))
            .collect();
        if let Some(&(better, why)) = copies.iter().find(|&&(copy, _)| self.fate(copy).merit >= self.fate(new).merit) {
            return self.drop_for(new, better, why);
        }
        for (index, &(copy, why)) in copies.iter().enumerate() {
            // A stump may be the start of several games, and is a copy of only one.
            if self.is_kept(copy) && (index == 0 || why != Why::Shorter) && self.may_be_one(new, copy) {
                self.drop_for(copy, new, why);
            }
        }
    }

    fn drop_for(&mut self, dropped: u32, heir: u32, why: Why) {
        let fate = &mut self.games[dropped as usize];
        fate.heir = heir;
        fate.why = why;
        let occasion = fate.occasion;
        let heir = &mut self.games[heir as usize];
        heir.occasion = heir.occasion.joined(occasion);
    }

    fn place(&self, serial: u32) -> (&str, u64) {
        let (_, file) = &self.files[self.files.partition_point(|&(first, _)| first <= serial) - 1];
        (file, self.fate(serial).game)
    }

    /// In input order.
    pub fn dropped(&self) -> impl Iterator<Item = Dropped<'_>> {
        (0..self.games.len() as u32).filter(|&serial| !self.is_kept(serial)).map(|serial| {
            let (fate, keeper) = (self.fate(serial), self.keeper(serial));
            Dropped {
                place: self.place(serial),
                kept: self.place(keeper),
                why: fate.why.text(),
                kept_for: self.fate(keeper).merit.advantage(fate.merit),
            }
        })
    }
}
