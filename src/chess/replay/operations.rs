//! The EPD operations that bear on a position: its counters, and moves that must be legal in it.

use super::Options;
use super::reason::{self, History};
use crate::chess::game::{Code, Finding, Game};
use crate::chess::notation::{Language, San, epd};
use crate::chess::pgn::{Kind, Span, Tag, reader};
use crate::chess::rules::Position;

pub(super) fn read_counters(game: &mut Game) {
    let counter = |name| game.header().named(name)?.trim().parse().ok().filter(|&count: &u32| count < 1 << 30);
    let (clock, number) = (counter("hmvc"), counter("fmvn"));
    game.start.clock = clock.unwrap_or(game.start.clock);
    game.start.fullmove = number.unwrap_or(game.start.fullmove).max(1);
}

pub(super) fn review_moves(game: &Game, options: &Options) -> Vec<Finding> {
    let language = options.language.unwrap_or(Language::ENGLISH);
    let operations = game.tags.iter().filter(|_| game.origin.heading.is_none());
    let review = |tag: &Tag| first_illegal(&game.text, tag.name.text(&game.text), tag.value, &game.start, language);
    operations.filter_map(review).collect()
}

/// Whether an operation or a column of this name leaves a row's position and result as they are.
pub(crate) fn is_comment(name: &[u8]) -> bool {
    ["FEN", "Result", "Variant", "hmvc", "fmvn"].iter().all(|other| !name.eq_ignore_ascii_case(other.as_bytes()))
}

/// Reviews one operation, whose operands stand in `text`. The moves of `pv` follow each other, and those of the others
/// are alternatives.
pub(super) fn first_illegal(
    text: &str,
    name: &str,
    operands: Span,
    start: &Position,
    language: &'static Language,
) -> Option<Finding> {
    epd::has_legal_moves(name.as_bytes()).then_some(())?;
    let moves = reader::moves(text.as_bytes(), operands).tokens.into_iter().filter_map(|token| match token.kind {
        Kind::Move(written) => Some((written, token.span)),
        _ => None::<(San, Span)>,
    });
    let mut position = *start;
    for (written, span) in moves {
        match written.resolve(&position, language) {
            Some(played) if name == "pv" => position.play(played),
            Some(_) => {}
            None => {
                let history = History { start: &position, plies: &[], now: &position };
                let error = reason::bad_move(&history, Some(written), span.text(text), span, language);
                return Some(Finding {
                    code: Code::IllegalOperand,
                    message: format!("in `{name}`, {}", error.message),
                    ..error
                });
            }
        }
    }
    None
}
