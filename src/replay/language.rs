//! Which language a game's letters are in, and other readings of a game that fails.

use super::Options;
use super::lines::{self, Purpose, Replayed};
use crate::game::{Code, Finding};
use crate::notation::{Language, San};
use crate::pgn::{Kind, Syntax};
use crate::rules::{Bitboard, Color, Position};
use crate::text::{listed, shortened};

/// Replays the game in the given language, or else in English, or else in the one other reading that is legal.
pub(super) fn read_moves(
    text: &str,
    syntax: &Syntax,
    start: &Position,
    options: &Options,
) -> (Replayed, &'static Language) {
    let language = options.language.unwrap_or(Language::ENGLISH);
    let mut replayed = lines::play(text, syntax, start, language, options, Purpose::Judge);
    let Some(error) = replayed.findings.iter().position(|finding| finding.code.is_bad_move()) else {
        return (replayed, language);
    };
    let mut readings: Vec<(Replayed, &'static Language)> = Vec::new();
    let mut furthest = (replayed.plies.len(), language);
    for other in Language::all().filter(|&other| options.language.is_none() && is_plausible(syntax, other)) {
        let trial = lines::play(text, syntax, start, other, options, Purpose::Trial);
        if trial.errors > 0 {
            // A slip in a German game is explained in German, if that reading gets clearly further.
            furthest = if trial.plies.len() > furthest.0 + 3 { (trial.plies.len(), other) } else { furthest };
        } else if readings.iter().all(|(reading, _)| reading.digest != trial.digest) {
            readings.push((trial, other));
        }
    }
    let finding = &mut replayed.findings[error];
    if readings.len() > 1 {
        let names = listed(readings.iter().map(|(_, language)| language.name), "and in");
        let flags = listed(readings.iter().map(|(_, language)| format!("`--language {}`", language.code)), "or");
        let message = format!("the game is legal in {names}, with different moves: give {flags}");
        *finding = Finding { ply: finding.ply, ..Finding::new(Code::AmbiguousLanguage, finding.span, message) };
    } else if let Some(reading) = readings.pop() {
        return reading;
    } else if furthest.1 != language {
        return (lines::play(text, syntax, start, furthest.1, options, Purpose::Judge), furthest.1);
    } else if let Some(wrong_side) = wrong_side(text, syntax, start, language, finding) {
        *finding = wrong_side;
    }
    (replayed, language)
}

/// Whether the letters speak for a language: it knows them all, and one is not English, or two mean something else
/// in English. One illegal `Rd2` is a slip, not a French king.
fn is_plausible(syntax: &Syntax, language: &Language) -> bool {
    let mut evidence = 0;
    for letter in syntax.main_moves().flat_map(|(written, _)| written).flat_map(|written: San| written.letters()) {
        evidence += match (language.role(letter), Language::ENGLISH.role(letter)) {
            (None, Some(_)) if letter.char().is_lowercase() => 0,
            (None, _) => return false,
            (_, None) => 2,
            (theirs, english) => usize::from(theirs != english),
        };
    }
    evidence >= 2
}

/// A first move that fails only because the FEN gives the move to the other side.
fn wrong_side(
    text: &str,
    syntax: &Syntax,
    start: &Position,
    language: &'static Language,
    error: &Finding,
) -> Option<Finding> {
    let passed = start.with_turn_passed();
    if error.ply != Some(1) || error.in_variation || *start == Position::START || !passed.is_playable() {
        return None;
    }
    let trial = lines::play(
        text,
        syntax,
        &passed,
        language,
        &Options { main_line: true, ..Options::default() },
        Purpose::Trial,
    );
    let first = syntax.main_line().find(|token| matches!(token.kind, Kind::Number { .. } | Kind::Move(_)))?;
    let numbered_so = matches!(first.kind, Kind::Number { black, .. } if black == (passed.turn == Color::Black));
    let message = format!(
        "the FEN gives {} the move, but {} is a move of {}",
        start.turn,
        shortened(error.span.text(text), 24),
        passed.turn
    );
    let finding = Finding::new(Code::WrongSideToMove, error.span, message).at_ply(1).showing(start, Bitboard::EMPTY);
    let fits = trial.errors == 0 && trial.plies.len() >= 2 || numbered_so && !trial.plies.is_empty();
    fits.then(|| finding.help(format!("write `{}` as the FEN's second field", passed.turn.pick('w', 'b'))))
}
