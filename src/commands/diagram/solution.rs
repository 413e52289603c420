//! The solution that a worksheet prints for a diagram.

use std::borrow::Cow;

use crate::chess::game::{Game, Kind};
use crate::chess::notation::{Language, Notation, write};
use crate::query::classify::motif::Line;
use crate::query::classify::solution::BestPlay;
use crate::query::classify::{annotation, puzzle};
use crate::render::diagram::{Phrase, Stop};
use crate::support::text::printable;

/// A row's `bm`, the best line that the game knows, or whatever else a row states. A puzzle's source follows it.
pub(super) fn text(game: &Game, stop: &Stop, language: &'static Language) -> Option<String> {
    let is_at_start = stop.is_main && stop.ply() == puzzle::lead_in(game);
    let best = best_moves(game, language).filter(|_| is_at_start);
    let moves = best.or_else(|| best_play(game, stop, is_at_start, language)).or_else(|| stated(game, language))?;
    let source = game.header().named("Source").filter(|source| puzzle::is_puzzle(game) && !source.is_empty());
    Some(printable(&(moves + &source.map(|source| format!(" ({source})")).unwrap_or_default())).into())
}

/// The line of a puzzle or a study is given whole. Any other ends where its point is made.
fn best_play(game: &Game, stop: &Stop, is_at_start: bool, language: &'static Language) -> Option<String> {
    let notes = annotation::main_line(game);
    let later_notes = notes.get(stop.ply()..).filter(|_| stop.is_main).unwrap_or_default();
    let mut play = BestPlay::new(game.nodes.get(stop.next_node..)?, &game.text, later_notes);
    let start = stop.figure.position;
    if !is_at_start || game.has_usual_start() {
        let lead_in = stop.figure.last_move.map(|played| (stop.before, played));
        play.cut(|moves| Line::new(lead_in, start, moves.iter().copied()));
    }
    let notation = Notation::San(language);
    if play.moves.is_empty() {
        return Some(format!("{} {}", Phrase::Not.of(language), write::line_in(notation, &start, [play.error?])));
    }
    Some(write::line_in(notation, &start, play.moves))
}

fn operation<'a>(game: &'a Game, name: &str) -> Option<Cow<'a, str>> {
    game.header().named(name).filter(|value| game.kind == Kind::Row && !value.is_empty())
}

fn translated(moves: &str, between: &str, language: &'static Language) -> String {
    let word = |word: &str| {
        let mut text = String::new();
        Notation::San(language).translate(word, Language::ENGLISH, &mut text);
        text
    };
    moves.split_whitespace().map(word).collect::<Vec<_>>().join(between)
}

/// The moves of `bm`. If there is one and `pv` starts with it, that line is given.
fn best_moves(game: &Game, language: &'static Language) -> Option<String> {
    let best = operation(game, "bm")?;
    Some(match operation(game, "pv").filter(|line| line.split_whitespace().next() == Some(&best)) {
        Some(line) => translated(&line, " ", language),
        None => translated(&best, &format!(" {} ", Phrase::Or.of(language)), language),
    })
}

fn stated(game: &Game, language: &'static Language) -> Option<String> {
    let moves = |name| operation(game, name).map(|moves| translated(&moves, " ", language));
    moves("pv").or_else(|| moves("solution")).or_else(|| Some(format!("{} {}", Phrase::Not.of(language), moves("am")?)))
}
