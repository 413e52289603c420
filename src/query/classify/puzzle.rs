//! A position with its solution.

use super::motif::{self, Line};
use crate::chess::game::{Game, Kind, Verdict};
use crate::chess::notation::San;
use crate::chess::pgn::Key;

/// A Lichess puzzle has the position before the opponent's move, and that move and the solution in UCI.
fn is_lichess_puzzle(game: &Game) -> bool {
    let Some(moves) = game.header().named("Moves").filter(|_| game.kind == Kind::Row) else { return false };
    let is_uci = |word: &str| {
        matches!(word.as_bytes(), [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', b'1'..=b'8', ..])
            && San::from_word(word.as_bytes()).is_some()
    };
    let words: Vec<&str> = moves.split_whitespace().collect();
    !words.is_empty()
        && (game.header().named("PuzzleId").is_some() || words.len().is_multiple_of(2) && words.into_iter().all(is_uci))
}

/// The plies of a puzzle's line before the solver's first move.
pub(crate) fn lead_in(game: &Game) -> usize {
    is_lichess_puzzle(game).into()
}

/// The names of the motifs in a puzzle's solution. A game from the usual start is no puzzle.
pub(crate) fn themes(game: &Game) -> Option<String> {
    game.header().known(Key::Fen).filter(|_| game.verdict == Verdict::Valid)?;
    let lead = game.moves().take(lead_in(game)).next();
    let start = lead.map_or(game.start, |played| game.start.after(played));
    motif::names(&motif::find(&Line::new(
        lead.map(|played| (game.start, played)),
        start,
        game.moves().skip(lead_in(game)),
    )))
}

#[cfg(test)]
mod tests {
    use crate::chess::replay::game;

    #[test]
    fn only_a_game_from_a_position_of_its_own_has_themes() {
        let themes = |text| super::themes(&game(text));
        assert_eq!(
            themes("[FEN \"6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1\"] 1. Ra8# *").unwrap(),
            "backRankMate mate mateIn1"
        );
        assert_eq!(themes("1. f3 e5 2. g4 Qh4# *"), None);
    }
}
