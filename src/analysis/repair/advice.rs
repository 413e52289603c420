//! What to tell the user about a game with a bad move.

use super::decode::{Effort, LONGEST_GAP, decode};
use super::glance::{Replacement, replacement};
use super::mending::{Repair, RepairMode};
use super::played::really_played;
use super::search::STRETCH;
use super::sheet::Sheet;
use crate::chess::game::{Code, Finding, Game, Kind};
use crate::query::classify::termination;
use crate::support::text::counted;

/// Longer games are not searched.
pub(super) const LONGEST: usize = 2000;
/// The changes that one line of help spells out.
const SHOWN: usize = 4;

pub(crate) enum Advice<'a> {
    /// Nothing should be put in the move's place, as when it was really played. The text says why.
    Leave(String),
    Repair(Box<Repair<'a>>),
    /// What a look at the bad move alone has found.
    Replace(Replacement),
}

/// What was probably played instead.
pub(crate) struct Suggestion {
    pub text: String,
    pub ply: u32,
    pub certain: bool,
}

impl Advice<'_> {
    pub fn suggestion(&self) -> Option<Suggestion> {
        let repair = match self {
            Self::Leave(_) => return None,
            Self::Replace(Replacement { new, ply, .. }) => {
                return Some(Suggestion { text: new.clone(), ply: *ply, certain: false });
            }
            Self::Repair(repair) => repair,
        };
        let first = repair.spoken().next()?;
        let text = repair.comparison().new_words(first).join(" ");
        Some(Suggestion { text, ply: first.plies.start as u32 + 1, certain: first.is_certain })
    }

    pub fn help(&self) -> Option<String> {
        let repair = match self {
            Self::Leave(reason) => return Some(reason.clone()),
            Self::Replace(Replacement { old, new, .. }) => {
                return Some(format!(
                    "{old} was perhaps {new}; with it the rest is legal (earlier slips were not sought)"
                ));
            }
            Self::Repair(repair) => repair,
        };
        let Some(first) = repair.spoken().next() else { return repair.stop.clone() };
        let mut sentences = repair.sentences(RepairMode::Guess);
        let with = if sentences.len() == 1 { "it" } else { "these" };
        if sentences.len() > SHOWN + 1 {
            let more = sentences.split_off(SHOWN).len();
            sentences.push(format!("{more} more slips follow"));
        }
        let changed: usize = repair.spoken().map(|change| change.plies.len()).sum();
        let rest = match (&repair.stop, repair.reading.turns.len() - first.plies.start - changed) {
            (Some(stop), _) => format!("; {stop}"),
            (_, 0) => String::new(),
            (_, 1) => format!("; with {with} the other move is legal"),
            (_, others) => format!("; with {with} the other {others} moves are legal"),
        };
        let doubt = if repair.is_certain() { "" } else { " (other readings fit too)" };
        Some(format!("{}{rest}{doubt}", sentences.join(", and ")))
    }
}

/// The main line's bad move and the advice on it, if there is any.
pub(crate) fn advise<'a>(game: &'a Game, effort: Effort) -> Option<(&'a Finding, Advice<'a>)> {
    advise_by(game, |sheet| {
        let reading = decode([&sheet, &Sheet::EMPTY], &game.start, effort);
        Some(Advice::Repair(Box::new(Repair::new(sheet, reading))))
    })
}

/// Advises without a search, in about the time that it takes to read the game.
pub(crate) fn advise_at_a_glance<'a>(game: &'a Game) -> Option<(&'a Finding, Advice<'a>)> {
    advise_by(game, |sheet| replacement(&sheet, game.line.len(), &game.last).map(Advice::Replace))
}

fn advise_by<'a>(
    game: &'a Game,
    seek: impl FnOnce(Sheet<'a>) -> Option<Advice<'a>>,
) -> Option<(&'a Finding, Advice<'a>)> {
    let error = game.bad_move()?;
    // Where the judge has advice, the fault is not in the move.
    if error.help.is_some() || game.damage.is_some() || game.kind == Kind::Row || game.written.len() > LONGEST {
        return None;
    }
    let sheet = Sheet::new(game, &game.written);
    if let Some(reason) = reason_to_leave(game, &sheet, error) {
        return Some((error, Advice::Leave(reason)));
    }
    Some((error, seek(sheet)?))
}

fn reason_to_leave(game: &Game, sheet: &Sheet, error: &Finding) -> Option<String> {
    let failed = game.line.len();
    let is_last = failed + 1 == sheet.entries.len();
    if game.ends_abruptly && error.code == Code::UnreadableMove && is_last {
        return Some("the input ends here, so the game may be cut off".into());
    }
    let termination = termination::of(game.header());
    if termination == "illegal-move" || termination == "rules-infraction" && is_last {
        return Some("the Termination tag says that an illegal move was really played".into());
    }
    let lately = sheet.entries.iter().take(failed + 1).rev().take(STRETCH / 2);
    if let Some(skipped) = lately.map(|entry| entry.skipped).find(|&skipped| skipped > LONGEST_GAP.into()) {
        return Some(format!(
            "the numbers skip {} before this, which is too many to guess",
            counted(skipped as u64 / 2, "move")
        ));
    }
    really_played(sheet, failed, game.last)
}
