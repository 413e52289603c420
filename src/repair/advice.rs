//! What to tell the user about a game with a bad move, and the text with the repair applied.

use super::evidence::{Evidence, FALSE_MARK};
use super::search::{Edit, Reading, search};
use crate::classify::termination;
use crate::game::{Code, Finding, Game, Kind};
use crate::notation::{Notation, write};
use crate::rules::Position;
use crate::text::{listed, shortened};

/// Longer games are not searched.
const LONGEST: usize = 2000;

pub(crate) enum Advice {
    /// Nothing should be put in the move's place, as when it was really played. The text says why.
    Leave(&'static str),
    Repair(Repair),
}

pub(crate) struct Repair {
    pub suggestion: Suggestion,
    /// Each edit in words.
    pub changes: Vec<String>,
    /// The game's text with the edits made, each with the original in a comment.
    pub text: String,
    /// The moves that stay as they are, from the first edit on.
    others: usize,
}

/// What was probably played instead.
pub(crate) struct Suggestion {
    pub text: String,
    pub ply: u32,
    pub certain: bool,
}

impl Advice {
    pub fn suggestion(&self) -> Option<&Suggestion> {
        if let Self::Repair(repair) = self { Some(&repair.suggestion) } else { None }
    }

    pub fn help(&self) -> String {
        match self {
            Self::Leave(reason) => reason.to_string(),
            Self::Repair(Repair { suggestion, changes, others, .. }) => {
                let with = if changes.len() == 1 { "it" } else { "these" };
                let rest = match others {
                    0 => String::new(),
                    1 => format!("; with {with} the other move is legal"),
                    _ => format!("; with {with} the other {others} moves are legal"),
                };
                format!(
                    "{}{rest}{}",
                    changes.join(", and "),
                    if suggestion.certain { "" } else { " (other readings fit too)" }
                )
            }
        }
    }
}

/// The main line's bad move and the advice on it, if there is any.
pub(crate) fn advise<'a>(game: &'a Game) -> Option<(&'a Finding, Advice)> {
    let error = game.findings.iter().find(|finding| finding.code.is_bad_move() && !finding.in_variation)?;

    // Where the judge has advice, the fault is not in the move.
    if error.help.is_some() || game.damage.is_some() || game.kind == Kind::Row || game.written.len() > LONGEST {
        return None;
    }
    let evidence = Evidence::new(game);
    let failed = game.line.len();
    if game.ends_abruptly && error.code == Code::UnreadableMove && failed + 1 == evidence.entries.len() {
        return Some((error, Advice::Leave("the input ends here, so the game may be cut off")));
    }
    let termination = termination::of(game.header());
    if termination == "illegal-move" || termination == "rules-infraction" && failed + 1 == evidence.entries.len() {
        return Some((error, Advice::Leave("the Termination tag says that an illegal move was really played")));
    }
    let is_signal = evidence.is_signal(&evidence.entries[failed..]);
    if let Some(later) = fits_as_played(&evidence, &game.last, failed).filter(|_| !is_signal) {
        let reason = match later {
            0 => "this last move breaks only a rule of check or castling, so it may really have been played",
            _ => {
                "this move was probably played as written: it breaks only a rule of check or castling, and the rest of the game fits it"
            }
        };
        return Some((error, Advice::Leave(reason)));
    }
    let (reading, certain) = search(&evidence, &game.start)?;
    Some((error, Advice::Repair(describe(game, &evidence, &reading, certain)?)))
}

/// The number of later moves, if the bad move breaks only a rule of check or castling and they all fit it.
fn fits_as_played(evidence: &Evidence, position: &Position, failed: usize) -> Option<usize> {
    let (entry, later) = evidence.entries.get(failed..)?.split_first()?;
    let forced = position.forced(entry.written?.intent(evidence.language)?)?;
    let mut position = position.after(forced);
    let mut misfit = evidence.misfit(entry, forced, &position);
    for entry in later {
        let king = position.king(!position.turn);
        misfit += evidence.play(entry, &mut position).filter(|(played, _)| played.to() != king)?.1;
    }
    (misfit < FALSE_MARK).then_some(later.len())
}

fn describe(game: &Game, evidence: &Evidence, reading: &Reading, certain: bool) -> Option<Repair> {
    let source = game.original();
    let (mut changes, mut text, mut copied, mut suggestion) = (Vec::new(), String::new(), 0, None);
    for edit in &reading.edits {
        let mut position = game.start;
        for &played in &reading.moves[..edit.ply] {
            position.play(played);
        }
        let entries = &evidence.entries[edit.at..edit.at + edit.removed];
        let written: Vec<_> = entries.iter().map(|entry| shortened(&source[entry.span.range()], 24)).collect();
        let spelt = spell(&position, edit, Notation::San(evidence.language));
        let (old, new, number) = (written.join(" "), spelt.join(" "), write::number(&position));
        let adverb = if certain { "probably" } else { "perhaps" };
        let (change, note) = match (edit.removed, edit.moves.len()) {
            (0, _) => (format!("{number}{new} was {adverb} left out"), format!("{new} was not in the record")),
            (1, 0) if entries[0].written.is_none() => {
                (format!("`{old}` is {adverb} no move at all"), format!("the record also had {old}"))
            }
            (_, 0) => (format!("{number}{old} was {adverb} never played"), format!("the record also had {old}")),
            (1, _) | (_, 1) => (format!("{number}{old} was {adverb} {new}"), format!("the record had {old}")),
            _ => (
                format!("{number}{} were {adverb} swapped", listed([&written[0], &written[edit.removed - 1]], "and")),
                format!("the record had {old}"),
            ),
        };
        changes.push(change);
        suggestion.get_or_insert(Suggestion { text: new.clone(), ply: edit.ply as u32 + 1, certain });
        if entries.is_empty() {
            let start = evidence.entries[edit.at].span.start as usize;
            text.extend([&source[copied..start], &new, " {arbiter: ", &note, "} "]);
            copied = start;
        }
        for (index, entry) in entries.iter().enumerate() {
            text.extend([&source[copied..entry.span.start as usize], spelt.get(index).map_or("", String::as_str), " "]);
            text.extend(
                (index + 1 == entries.len()).then(|| format!("{{arbiter: {}}} ", note.replace(['{', '}'], ""))),
            );
            copied = entry.span.end as usize;
        }
    }
    text.push_str(&source[copied..]);
    let edited: usize = reading.edits.iter().map(|edit| edit.moves.len()).sum();
    Some(Repair { suggestion: suggestion?, changes, text, others: reading.moves.len() - reading.edits[0].ply - edited })
}

fn spell(start: &Position, edit: &Edit, notation: Notation) -> Vec<String> {
    let mut position = *start;
    let spell = |&played| {
        let text = notation.spell(&position, played);
        position.play(played);
        text
    };
    edit.moves.iter().map(spell).collect()
}
