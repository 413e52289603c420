//! Findings about how a game ended.

use super::ending::{Contradiction, contradiction, early_end, has_automatic_draws, win_after_draw};
use super::variant;
use crate::chess::game::{Code, Finding, Game};
use crate::chess::notation::write;
use crate::chess::pgn::{Key, Span, Syntax};
use crate::chess::rules::{Bitboard, Role};
use crate::support::text::counted;

pub(super) fn wrong_result(game: &Game, span: impl Fn() -> Span) -> Option<Finding> {
    let (last, result) = (&game.last, game.result.text());
    let wrong = |fact: String, article| {
        Finding::new(Code::WrongResult, span(), format!("the result is {result}, but {fact}")).article(article)
    };
    let Some(contradiction) = contradiction(last, game.mate, game.result) else {
        let draw = win_after_draw(&game.start, &game.line, last, game.result);
        let (fact, article) = draw.filter(|_| has_automatic_draws(game.header().date()))?;
        return Some(wrong(fact.into(), article).showing(last, Bitboard::EMPTY));
    };
    let finding = match contradiction {
        Contradiction::Checkmate => wrong(format!("{} is checkmated", last.turn), "5.1.1"),
        Contradiction::Stalemate => wrong(format!("{} is stalemated", last.turn), "5.2.1"),
        Contradiction::Variant(ending) => wrong(variant::fact(last, ending), ""),
        Contradiction::Dead => wrong("neither side can ever mate".into(), "5.2.2"),
        Contradiction::CannotMate(winner) => Finding::new(
            Code::WinnerCannotMate,
            span(),
            format!("the result is {result}, but {winner} can never mate, so the game is a draw"),
        )
        .article(article_of_loss(game)),
    };
    Some(finding.showing(last, last.pieces(last.turn, Role::King) | last.checkers()))
}

pub(super) fn play_after_end(game: &Game, syntax: &Syntax) -> Option<Finding> {
    let end = early_end(&game.start, &game.line, &game.last, game.header().date())?;
    let (_, span) = syntax.main_moves().nth(end.plies)?;
    let (next, extra) = (write::numbered(&end.position, game.line[end.plies].played()), game.line.len() - end.plies);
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

/// The article on resigning or the one on the flag, if the tags say which applies.
fn article_of_loss(game: &Game) -> &'static str {
    let cause = game.header().raw(Key::Termination).unwrap_or_default().to_ascii_lowercase();
    match () {
        () if cause.ends_with("resignation") || cause.ends_with("resigns") => "5.1.2",
        () if cause.ends_with("time") || cause.starts_with("time") => "6.9",
        () => Code::WinnerCannotMate.entry().article,
    }
}
