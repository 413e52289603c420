//! Which language a game's letters are in, and other readings of a game that fails.

use super::Options;
use super::lines::{self, Purpose, Replayed};
use crate::chess::game::{Code, Finding};
use crate::chess::notation::{Language, Letter};
use crate::chess::pgn::{Kind, Syntax};
use crate::chess::rules::{Bitboard, Color, Position, Role};
use crate::support::text::{listed, shortened};

/// The [`evidence`] from which a language is tried. One illegal `Rd2` is a slip, not a French king.
const ENOUGH: usize = 2;
/// The evidence that outweighs a letter which the language lacks.
const AMPLE: usize = 8;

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
    let mut likeliest: Option<(usize, usize, &'static Language)> = None;
    let letters = count_letters(syntax);
    for other in Language::all().filter(|_| options.language.is_none()) {
        let evidence = evidence(&letters, other);
        if evidence < ENOUGH {
            continue;
        }
        let trial = lines::play(text, syntax, start, other, options, Purpose::Trial);
        if trial.errors > 0 {
            // A slip in a German game is explained in German, if that reading gets clearly further or the letters are plain.
            let is_plain = evidence >= AMPLE && has_foreign_letter(&letters);
            let is_better = trial.plies.len() > replayed.plies.len() + 3 || is_plain;
            if is_better && likeliest.is_none_or(|(plies, most, _)| (trial.plies.len(), evidence) > (plies, most)) {
                likeliest = Some((trial.plies.len(), evidence, other));
            }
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
    } else if let Some((.., other)) = likeliest {
        return (lines::play(text, syntax, start, other, options, Purpose::Judge), other);
    } else if let Some(wrong_side) = wrong_side(text, syntax, start, language, finding) {
        *finding = wrong_side;
    }
    (replayed, language)
}

/// How [`read_moves`] takes a game that is legal in some language.
pub(crate) struct Claim {
    /// The first language that reads the game in the same way.
    pub language: &'static Language,
    /// The languages that have all of this one's letters and give some another meaning. The game must fail in each.
    pub rivals: Vec<&'static Language>,
}

impl Claim {
    /// The claim for a game that has this language's letters of just these pieces, and in its main line one that
    /// English lacks.
    pub fn new(language: &'static Language, roles: impl Iterator<Item = Role>) -> Self {
        let letters: Vec<Letter> = roles.filter_map(|role| language.letter(role)).collect();
        let knows = |other: &&Language| letters.iter().all(|&letter| other.role(letter).is_some());
        let agrees = |other: &&Language| letters.iter().all(|&letter| other.role(letter) == language.role(letter));
        let (same, rivals): (Vec<_>, Vec<_>) = Language::all().filter(knows).partition(agrees);
        Self { language: same.first().copied().unwrap_or(language), rivals }
    }
}

/// Each letter of the main line, and how often it stands there.
fn count_letters(syntax: &Syntax) -> Vec<(Letter, usize)> {
    let mut counts: Vec<(Letter, usize)> = Vec::new();
    let mut count = |letter: Letter| match counts.iter_mut().find(|(known, _)| *known == letter) {
        Some((_, count)) => *count += 1,
        None => counts.push((letter, 1)),
    };
    for token in syntax.main_line() {
        if let Kind::Move(written) = token.kind {
            written.letters().for_each(&mut count);
        }
    }
    // The commonest first, which rules out most languages at once.
    counts.sort_unstable_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}

fn has_foreign_letter(letters: &[(Letter, usize)]) -> bool {
    letters.iter().any(|&(letter, _)| Language::ENGLISH.role(letter).is_none())
}

/// How strongly the letters speak for a language: 2 for each that is not English, and 1 for each that means something
/// else in English. Letters that it lacks are taken for slips, as long as they are few.
fn evidence(letters: &[(Letter, usize)], language: &Language) -> usize {
    let (mut evidence, mut slips) = (0, 0);
    let most = 2 * letters.iter().map(|&(_, count)| count).sum::<usize>();
    for &(letter, count) in letters {
        if AMPLE * slips > most {
            break;
        }
        match (language.role(letter), Language::ENGLISH.role(letter)) {
            (None, Some(_)) if letter.char().is_lowercase() => {}
            (None, _) => slips += count,
            (_, None) => evidence += 2 * count,
            (theirs, english) => evidence += count * usize::from(theirs != english),
        }
    }
    if AMPLE * slips <= evidence { evidence } else { 0 }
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

#[cfg(test)]
mod tests {
    use crate::chess::replay::game;

    #[test]
    fn one_slip_does_not_hide_the_language() {
        for moves in ["e4 e5 Sf3 Sc6 Lb5 a6 La4 Sf6 Nc3 Le7 *", "e4 e5 Nf3 Sc6 Lb5 a6 La4 Sf6 Sc3 Le7 *"] {
            assert_eq!(game(moves).language.code, "de", "{moves}");
        }
        assert_eq!(game("e4 e5 Nf3 Nc6 Lb5 a6 Ba4 Nf6 *").language.code, "en");
    }
}
