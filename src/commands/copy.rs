//! What the commands that pass games and rows on have in common.

use std::io;

use crate::chess::game::{Game, Verdict};
use crate::chess::pgn::{Damage, Item, limits, reader};
use crate::chess::replay::{self, Options};
use crate::run::pipeline::Problem;

/// Why a game cannot be written, if it was too large to be held.
pub(super) fn loss(game: &Game) -> Option<Problem> {
    let cause =
        || format!("game {} at line {} is over the size limit, and was left out", game.place.game, game.place.line);
    game.is_partial().then(|| Problem { name: game.origin.name.clone(), cause: cause() })
}

/// Refuses PGN that arbiter would not read back, since an edit or a merge has taken it past a limit.
pub(super) fn within_limits(game: &Game, text: &str) -> io::Result<()> {
    /// No limit can be passed in fewer bytes.
    const SURELY_FINE: usize = 2 * limits::NESTING;
    let is_over = |damage| {
        matches!(
            damage,
            Damage::TooLarge | Damage::TooManyTokens | Damage::TooDeep | Damage::TooManyTags | Damage::LongTag
        )
    };
    if text.len() < SURELY_FINE || game.damage.is_some() {
        return Ok(());
    }
    match reader::next(text.as_bytes(), true) {
        Some((Item::Game(syntax), _)) if syntax.damage.is_some_and(|(damage, _)| is_over(damage)) => {
            let subject = match &*game.origin.name {
                "" => "the merged game".into(),
                name => format!("{name}: game {} at line {}", game.place.game, game.place.line),
            };
            Err(io::Error::other(format!("{subject} would be over the limits of one game, and could not be read back")))
        }
        _ => Ok(()),
    }
}

/// Refuses the text of a valid game that an edit has made invalid.
pub(super) fn still_valid(game: &Game, text: &str) -> io::Result<()> {
    let edited = replay::read(text.trim_end(), &Options { language: None, ..Options::that_read(game) });
    match edited.first_error().filter(|_| game.verdict == Verdict::Valid) {
        Some(error) => {
            let Game { origin, place, .. } = game;
            let subject = format!("{}: game {} at line {}", origin.name, place.game, place.line);
            Err(io::Error::other(format!("{subject} would be invalid with these tags: {}", error.message)))
        }
        None => Ok(()),
    }
}

/// The table that some copied rows come from.
#[derive(Clone, PartialEq)]
pub(crate) struct Table {
    pub(super) file: String,
    pub(super) heading: String,
}

impl Table {
    pub(super) fn of(game: &Game) -> Option<Self> {
        Some(Self { heading: game.origin.heading.clone()?, file: game.origin.name.clone() })
    }
}

/// Keeps one output's rows under their own heading.
#[derive(Default)]
pub(crate) struct Headings(Option<Table>);

impl Headings {
    /// What must be written before rows of this table. One with other columns than the first is refused.
    pub fn lead(&mut self, table: Option<&Table>) -> io::Result<String> {
        match (&self.0, table) {
            (None, Some(table)) => {
                self.0 = Some(table.clone());
                Ok(if table.heading.is_empty() { String::new() } else { format!("{}\n", table.heading) })
            }
            (Some(first), Some(table)) if !first.heading.eq_ignore_ascii_case(&table.heading) => {
                Err(io::Error::other(format!(
                    "{} has other columns than {}, so their rows cannot share a heading: run them apart, or give `filter --format pgn`",
                    table.file, first.file
                )))
            }
            _ => Ok(String::new()),
        }
    }
}
