//! What the selector has found out about the games that it hands on.

use crate::chess::game::{Game, Snapshot};
use crate::chess::rules::Color;
use crate::query::expression::Plies;

/// What a command wants to know of the query's matches in a game, beyond that there is one.
#[derive(Clone, Copy, PartialEq, Default)]
pub(crate) enum Matches {
    #[default]
    Nothing,
    Sides,
    Plies,
}

/// The facts about one game. Each is there only if the command has asked for it.
#[derive(Clone, Default)]
pub(crate) struct Mark {
    /// Where the query holds, and for which sides. Without a query, that is everywhere and for both.
    pub plies: Option<Plies>,
    pub sides: Option<[bool; 2]>,
    /// The game's place among all that were compared as possible duplicates.
    pub serial: Option<u32>,
    pub is_duplicate: bool,
    /// The game before the command's edits.
    pub unedited: Option<Box<Snapshot>>,
}

static BLANK: Mark = Mark { plies: None, sides: None, serial: None, is_duplicate: false, unedited: None };

impl Mark {
    pub(super) fn is_blank(&self) -> bool {
        self.plies.is_none()
            && self.sides.is_none()
            && self.serial.is_none()
            && !self.is_duplicate
            && self.unedited.is_none()
    }

    pub fn matching_plies(&self, game: &Game) -> Plies {
        self.plies.clone().unwrap_or_else(|| Plies::all(game.line.len() + 1))
    }

    pub fn matches_side(&self, side: Color) -> bool {
        self.sides.is_none_or(|sides| sides[side as usize])
    }
}

/// The marks of some games, in their order. Those past the end are blank, so most runs need none.
#[derive(Clone, Copy)]
pub(crate) struct Marks<'a>(pub &'a [Mark]);

impl<'a> Marks<'a> {
    pub fn of(self, index: usize) -> &'a Mark {
        self.0.get(index).unwrap_or(&BLANK)
    }

    /// The marks without those of the first few games.
    pub fn after(self, games: usize) -> Self {
        Self(self.0.get(games..).unwrap_or_default())
    }

    /// The marks never end, so that they can be zipped with their games.
    pub fn iter(self) -> impl Iterator<Item = &'a Mark> {
        self.0.iter().chain(std::iter::repeat(&BLANK))
    }
}
