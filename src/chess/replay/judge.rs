//! The verdict on one game.

use super::language::read_moves;
use super::outcome::{play_after_end, wrong_result};
use super::{Options, descriptive, header, lines, operations, pedantic, start};
use crate::chess::game::{Code, Finding, Game, Kind, Setup, Verdict, WrittenMove};
use crate::chess::notation::{Language, San, Shape};
use crate::chess::pgn::{self, Damage, Header, Key, Marker, Span, Syntax, Tag, reader};
use crate::chess::rules::Color;

/// Gives a game, which has its text, all that needs no board: tags, result and damage.
pub(crate) fn frame(game: &mut Game, syntax: &Syntax) {
    game.tags.clone_from(&syntax.tags);
    if syntax.has_heading {
        read_heading(game, syntax.tokens[0].span);
    }
    game.result = header::result(game.header(), syntax.marker()).0;
    game.marker = syntax.result.map_or(game.result, |(written, _)| written);
    game.damage = syntax.damage.map(|(damage, _)| damage);
    game.ends_abruptly = syntax.ends_abruptly;
    let can_be_copied = game.kind == Kind::Game && game.damage.is_none() && !syntax.has_heading;
    game.movetext = syntax.result.filter(|_| can_be_copied).and_then(|(_, result)| {
        let start = syntax.tokens.first().map_or(result.start, |first| first.span.start.min(result.start));
        syntax.tags.last().is_none_or(|last| last.value.end <= start).then_some(Span { start, end: game.length as u32 })
    });
}

fn read_heading(game: &mut Game, heading: Span) {
    let named = pgn::heading::tags(heading.text(&game.text));
    for (key, value) in named {
        let name = game.store(key.name());
        game.tags.push(Tag { key, name, value, escaped: false });
    }
}

/// Judges a game that has its [`frame`].
pub(crate) fn judge(game: &mut Game, syntax: &Syntax, options: &Options) {
    let unjudged = (syntax.may_nest && game.kind == Kind::Game).then(|| game.clone());
    judge_as_parsed(game, syntax, options);
    if let Some(mut second) = unjudged.filter(|_| game.verdict == Verdict::Invalid) {
        let nested = reader::reparse(second.original().as_bytes(), true);
        frame(&mut second, &nested);
        judge_as_parsed(&mut second, &nested, options);
        if second.verdict == Verdict::Valid {
            *game = second;
        }
    }
}

/// The tags that the tuned path has found something odd in.
#[derive(Clone, Copy)]
pub(crate) struct Odd {
    pub start: bool,
    pub date: bool,
}

/// Adds the findings of a game that has its text and tags, and whose lines the tuned path has proved: all moves are
/// legal, their marks and numbers true, none follows the end, and no tag stands twice.
pub(crate) fn review_proved(game: &mut Game, marker: Marker, odd: Odd, options: &Options) {
    game.findings.reserve_exact(1);
    if let Some(&fen) = game.header().find(Key::Fen).filter(|_| odd.start) {
        let rules = game.header().ruleset(options.rules).unwrap_or_default();
        start::from_fen(game.text.as_bytes(), fen.value, rules, false, &mut game.findings);
    }
    review_end(game, marker);
    if odd.date {
        header::review_dates(Header { text: &game.text, tags: &game.tags }, &mut game.findings);
    }
    game.findings.sort_by_key(|finding| finding.span.start);
}

/// The one game that a text holds.
pub(crate) fn read<'a>(text: &'a str, options: &Options) -> Game<'a> {
    let syntax = reader::reparse(text.as_bytes(), false);
    let mut game = Game::empty();
    game.set_text(text.into());
    frame(&mut game, &syntax);
    judge(&mut game, &syntax, options);
    game
}

#[cfg(test)]
pub(crate) fn game(text: &str) -> Game<'_> {
    read(text, &Options::default())
}

/// Adds moves to the main line of a valid game, up to the first error, which points into `text`.
pub(crate) fn play_on(game: &mut Game, text: &str, options: &Options) -> Option<Finding> {
    let syntax = reader::moves(text.as_bytes(), Span::new(0..text.len()));
    let (replayed, _) = read_moves(text, &syntax, &game.last, &Options { main_line: true, ..*options });
    game.line.extend(replayed.plies);
    game.plies = game.line.len() as u32;
    game.last = replayed.last;
    game.mate = game.last.is_checkmate();
    replayed.findings.into_iter().find(Finding::is_error)
}

fn judge_as_parsed(game: &mut Game, syntax: &Syntax, options: &Options) {
    let is_drop = |written: San| matches!(written.shape, Shape::Drop { .. });
    let has_drop = || syntax.main_moves().any(|(written, _)| written.is_some_and(is_drop));
    let Some(rules) = game.header().ruleset(options.rules).filter(|rules| !(rules.variant.is_chess() && has_drop()))
    else {
        game.verdict = Verdict::Unsupported;
        game.setup = Setup::Unknown;
        return leave_unplayed(game, syntax);
    };
    game.start = rules.variant.start();
    game.last = game.start;
    let is_row = game.kind == Kind::Row;
    if let Some(&fen) = game.header().find(Key::Fen).filter(|_| is_row || game.header().known(Key::Fen).is_some()) {
        (game.start, game.setup) = start::from_fen(game.text.as_bytes(), fen.value, rules, is_row, &mut game.findings);
        if is_row {
            operations::read_counters(game);
        }
        game.last = game.start;
    }
    game.findings.extend(syntax.damage.map(|(damage, span)| header::damage(damage, span, &game.text)));
    let options = Options {
        // What follows a variation left open is no variation, and would only raise false errors.
        main_line: options.main_line || matches!(game.damage, Some(Damage::OpenVariation | Damage::TooDeep)),
        pedantic: options.pedantic && !is_row,
        ..*options
    };
    if game.setup == Setup::Playable {
        play(game, syntax, &options);
        if is_row {
            let findings = operations::review_moves(game, &options);
            game.findings.extend(findings);
        }
    } else {
        leave_unplayed(game, syntax);
    }
    if !is_row {
        let header = Header { text: &game.text, tags: &game.tags };
        game.findings.extend(header::repeated_tags(header));
        header::review_dates(header, &mut game.findings);
    }
    if options.pedantic {
        game.findings.extend(pedantic::form(&game.text, syntax));
    }
    game.findings.sort_by_key(|finding| finding.span.start);
    game.verdict = if game.first_error().is_some() { Verdict::Invalid } else { Verdict::Valid };
}

fn play(game: &mut Game, syntax: &Syntax, options: &Options) {
    match descriptive::translate(&game.text, syntax, &game.start) {
        Some(translated) => {
            play_algebraic(game, &translated, &Options { language: Some(Language::DESCRIPTIVE), ..*options })
        }
        None => play_algebraic(game, syntax, options),
    }
}

fn play_algebraic(game: &mut Game, syntax: &Syntax, options: &Options) {
    let (replayed, language) = read_moves(&game.text, syntax, &game.start, options);
    let stopped = replayed.findings.iter().any(|finding| finding.is_error() && !finding.in_variation);
    game.findings.extend(replayed.findings);
    game.language = language;
    game.nodes = replayed.nodes;
    game.plies = replayed.plies.len() as u32;
    game.line = replayed.plies;
    game.last = replayed.last;
    game.mate = game.last.is_checkmate();
    if stopped || game.findings.iter().any(|finding| finding.code == Code::WrongMoveNumber) {
        game.written = as_written(game, syntax);
    }
    if stopped {
        find_cause(game);
    } else if game.damage.is_none() && game.kind == Kind::Game {
        review_end(game, syntax.marker());
        game.findings.extend(play_after_end(game, syntax));
    }
}

/// Holds the tags and the result against a main line that is legal to its end.
pub(super) fn review_end(game: &mut Game, marker: Marker) {
    header::review_totals(Header { text: &game.text, tags: &game.tags }, marker, game.plies, &mut game.findings);
    game.findings.extend(wrong_result(game, || header::result(game.header(), marker).1));
}

/// Blames what is behind a bad move in the main line, where that is not the move itself.
fn find_cause(game: &mut Game) {
    let is_bad = |finding: &Finding| finding.code.is_bad_move() && !finding.in_variation;
    let Some(error) = game.findings.iter().position(is_bad) else { return };
    let is_open = |finding: &Finding| finding.code == Code::MovesInComment && !finding.in_variation;
    if let Some(comment) = game.findings[..error].iter().rposition(is_open) {
        game.findings.truncate(comment + 1);
        game.findings[comment].code = Code::UnclosedComment;
        game.damage = Some(Damage::OpenComment);
        game.movetext = None;
    } else if game.header().names_chess960() && game.header().known(Key::Fen).is_none() {
        game.findings[error].help =
            Some("this game of Chess960 has no FEN tag, so its start position is not known".into());
    }
}

/// Leaves a game's moves unplayed. Without a position to play them in, moves keep their text and their numbers.
fn leave_unplayed(game: &mut Game, syntax: &Syntax) {
    game.nodes = lines::unplayed(&game.text, syntax);
    let first = syntax.main_line().find(|token| matches!(token.kind, pgn::Kind::Number { .. } | pgn::Kind::Move(_)));
    if let (Setup::Unknown, Some(pgn::Kind::Number { value, black })) = (game.setup, first.map(|token| token.kind)) {
        game.start.fullmove = value;
        game.start.turn = if black { Color::Black } else { Color::White };
    }
}

/// The main line of any game as it stands in the text.
pub(crate) fn written_moves(game: &Game) -> Vec<WrittenMove> {
    as_written(game, &reader::reparse(game.original().as_bytes(), false))
}

fn as_written(game: &Game, syntax: &Syntax) -> Vec<WrittenMove> {
    let mut moves = Vec::with_capacity(syntax.tokens.len());
    // Twice the move number, and one more for Black.
    let mut next = 2 * i64::from(game.start.fullmove) + game.start.turn as i64;
    let mut skipped = 0;
    for token in syntax.main_line() {
        let san = match token.kind {
            pgn::Kind::Number { value, black } => {
                skipped = 2 * i64::from(value) + i64::from(black) - next;
                next += skipped;
                continue;
            }
            pgn::Kind::Move(written) => Some(written),
            pgn::Kind::Described | pgn::Kind::Unreadable => None,
            _ => continue,
        };
        moves.push(WrittenMove { san, span: token.span, skipped: std::mem::take(&mut skipped) });
        next += 1;
    }
    moves
}
