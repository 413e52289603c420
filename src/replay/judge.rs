//! The verdict on one game.

use super::ending::{Contradiction, contradiction, early_end};
use super::lines::{self, Replayed};
use super::{Code, Finding, Severity, header, pedantic, start};
use crate::notation::{Language, San, Shape, write};
use crate::pgn::{Damage, Game, Header, Key, Kind, Outcome, Span, Variant, reader};
use crate::rules::{Bitboard, CannotMate, Color, End, Ply, Position};
use crate::text::{counted, listed, shortened};

/// What the judge makes of a game.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Verdict {
    /// Every move, variations included, is legal. There may be warnings.
    Valid,
    /// The game has an error.
    Invalid,
    /// The game is of a variant other than chess and Chess960.
    Unsupported,
}

impl Verdict {
    pub(crate) const NAMES: [&str; 3] = ["valid", "invalid", "unsupported"];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// What is known of a game's start position.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Setup {
    Playable,
    /// It can be drawn, but not played.
    Impossible,
    Unknown,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    pub main_line: bool,
    pub pedantic: bool,
    /// Castling rights are read as in Chess960 even where no tag says so.
    pub chess960: bool,
    /// `None` reads English, and another language where only that makes the game legal.
    pub language: Option<&'static Language>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Judgement {
    pub verdict: Verdict,
    pub setup: Setup,
    pub start: Position,
    /// The last position that the main line legally reached, and the half-moves up to it.
    pub last: Position,
    pub plies: u32,
    /// Those half-moves. The tuned path fills this in only for jobs that ask.
    pub line: Vec<Ply>,
    pub mate: bool,
    pub result: Outcome,
    pub language: &'static Language,
    /// Comments were read as holding pairs of braces.
    pub nested: bool,
    pub findings: Vec<Finding>,
}

impl Judgement {
    /// A valid game in English, from the usual start and without moves.
    pub fn unplayed(result: Outcome) -> Self {
        Self {
            verdict: Verdict::Valid,
            setup: Setup::Playable,
            start: Position::START,
            last: Position::START,
            plies: 0,
            line: Vec::new(),
            mate: false,
            result,
            language: Language::ENGLISH,
            nested: false,
            findings: Vec::new(),
        }
    }

    /// Needs the main line.
    pub fn end(&self) -> End {
        match self.setup {
            Setup::Playable if self.mate => End::Checkmate,
            Setup::Playable => End::of(&self.start, &self.line, &self.last),
            _ => End::None,
        }
    }

    pub fn cannot_mate(&self) -> Option<CannotMate> {
        (self.setup == Setup::Playable).then(|| CannotMate::of(&self.last))
    }

    pub fn first_error(&self) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.code.severity() == Severity::Error)
    }

    /// Each position of the main line, from the start to the last.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        let later = self.line.iter().scan(self.start, |position, ply| {
            position.play(ply.played());
            Some(*position)
        });
        [self.start].into_iter().chain(later)
    }
}

/// Judges a game whose `text` is UTF-8.
pub(crate) fn judge(text: &[u8], game: &Game, options: &Options) -> Judgement {
    let first = judge_as_parsed(text, game, options);
    if first.verdict == Verdict::Invalid && game.may_nest {
        let second = judge_as_parsed(text, &reader::reparse(text, true), options);
        if second.verdict == Verdict::Valid {
            return Judgement { nested: true, ..second };
        }
    }
    first
}

fn judge_as_parsed(text: &[u8], game: &Game, options: &Options) -> Judgement {
    let header = Header { text, tags: &game.tags };
    let (result, result_span) = header::result(header, game);
    let mut judged = Judgement::unplayed(result);
    let variant = header.raw(Key::Variant).map_or(Variant::Chess, Variant::from_tag);
    let has_drop = || game.main_moves().any(|(written, _)| written.is_some_and(|it| it.shape == Shape::Drop));
    if variant == Variant::Other || has_drop() {
        return Judgement { verdict: Verdict::Unsupported, setup: Setup::Unknown, ..judged };
    }
    if let Some(fen) = header.find(Key::Fen).filter(|_| game.is_position() || header.known(Key::Fen).is_some()) {
        (judged.start, judged.setup) = start::from_fen(
            text,
            fen.value,
            variant == Variant::Chess960 || options.chess960,
            game.is_position(),
            &mut judged.findings,
        );
        judged.last = judged.start;
    }
    judged.findings.extend(game.damage.map(|(damage, span)| header::damage(damage, span, text)));
    let options = &Options {
        // What follows a variation left open is no variation, and would only raise false errors.
        main_line: options.main_line || matches!(game.damage, Some((Damage::OpenVariation | Damage::TooDeep, _))),
        pedantic: options.pedantic && !game.is_position(),
        ..*options
    };
    if judged.setup == Setup::Playable {
        let (replayed, language) = read_moves(text, game, &judged.start, options);
        let complete = game.damage.is_none()
            && !replayed.findings.iter().any(|it| it.code.severity() == Severity::Error && !it.in_variation);
        judged.findings.extend(replayed.findings);
        judged = Judgement {
            last: replayed.last,
            plies: replayed.plies.len() as u32,
            line: replayed.plies,
            language,
            ..judged
        };
        judged.mate = judged.last.is_checkmate();
        if complete && !game.is_position() {
            header::review_totals(header, game, judged.line.len(), &mut judged.findings);
            let endings = [wrong_result(&judged, result_span), play_after_end(&judged, header, game)];
            judged.findings.extend(endings.into_iter().flatten());
        }
    }
    if !game.is_position() {
        header::review_tags(header, &mut judged.findings);
    }
    if options.pedantic {
        judged.findings.extend(pedantic::form(text, game));
    }
    judged.findings.sort_by_key(|finding| finding.span.start);
    judged.verdict = if judged.first_error().is_some() { Verdict::Invalid } else { Verdict::Valid };
    judged
}

/// Replays the game in the given language, or else in English, or else in the one other reading that is legal.
fn read_moves(text: &[u8], game: &Game, start: &Position, options: &Options) -> (Replayed, &'static Language) {
    let language = options.language.unwrap_or(Language::ENGLISH);
    let mut replayed = lines::play(text, game, start, language, options, true);
    let Some(error) = replayed.findings.iter().position(|finding| finding.code.is_bad_move()) else {
        return (replayed, language);
    };
    let mut readings: Vec<(Replayed, &'static Language)> = Vec::new();
    let mut furthest = (replayed.plies.len(), language);
    for other in Language::all().filter(|&other| options.language.is_none() && is_plausible(game, other)) {
        let trial = lines::play(text, game, start, other, options, false);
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
        return (lines::play(text, game, start, furthest.1, options, true), furthest.1);
    } else if let Some(wrong_side) = wrong_side(text, game, start, language, finding) {
        *finding = wrong_side;
    }
    (replayed, language)
}

/// Whether the letters speak for a language: it knows them all, and one is not English, or two mean something else
/// in English. One illegal `Rd2` is a slip, not a French king.
fn is_plausible(game: &Game, language: &Language) -> bool {
    let mut evidence = 0;
    for letter in game.main_moves().flat_map(|(written, _)| written).flat_map(|written: San| written.letters()) {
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
    text: &[u8],
    game: &Game,
    start: &Position,
    language: &'static Language,
    error: &Finding,
) -> Option<Finding> {
    let passed = start.with_turn_passed();
    if error.ply != Some(1) || error.in_variation || *start == Position::START || !passed.is_playable() {
        return None;
    }
    let trial = lines::play(text, game, &passed, language, &Options { main_line: true, ..Options::default() }, false);
    let first = game.main_line().find(|token| matches!(token.kind, Kind::Number { .. } | Kind::Move(_)))?;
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

fn wrong_result(judged: &Judgement, span: Span) -> Option<Finding> {
    let (last, result) = (&judged.last, judged.result.text());
    let wrong = |fact: String, article| {
        Finding::new(Code::WrongResult, span, format!("the result is {result}, but {fact}")).article(article)
    };
    let finding = match contradiction(last, judged.mate, judged.result)? {
        Contradiction::Checkmate => wrong(format!("{} is checkmated", last.turn), "5.1.1"),
        Contradiction::Stalemate => wrong(format!("{} is stalemated", last.turn), "5.2.1"),
        Contradiction::Dead => wrong("neither side can ever mate".into(), "5.2.2"),
        Contradiction::CannotMate(winner) => Finding::new(
            Code::WinnerCannotMate,
            span,
            format!("the result is {result}, but {winner} can never mate, so the game is a draw"),
        ),
    };
    Some(finding.showing(last, last.king(last.turn).bit() | last.checkers()))
}

fn play_after_end(judged: &Judgement, header: Header, game: &Game) -> Option<Finding> {
    let end = early_end(&judged.start, &judged.line, &judged.last, header.date())?;
    let (_, span) = game.main_moves().nth(end.plies)?;
    let (next, extra) =
        (write::numbered(&end.position, judged.line[end.plies].played()), judged.line.len() - end.plies);
    let message = format!(
        "the game was drawn before {next}, as {}; the record goes on for {}",
        end.cause,
        counted(extra as u64, "half-move")
    );
    Some(
        Finding::new(Code::PlayAfterEnd, span, message)
            .article(end.article)
            .at_ply(end.plies + 1)
            .showing(&end.position, Bitboard::EMPTY),
    )
}
