//! A position with its solution.

use super::motif::{self, Line};
use super::phase;
use crate::chess::game::{Game, Kind, Verdict};
use crate::chess::notation::San;
use crate::chess::pgn::Key;

/// A Lichess puzzle has the position before the opponent's move, and that move and the solution in UCI.
fn is_lichess_puzzle(game: &Game) -> bool {
    let Some(moves) = game.header().named("Moves") else { return false };
    let is_uci = |word: &str| {
        matches!(word.as_bytes(), [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', b'1'..=b'8', ..])
            && San::from_word(word.as_bytes()).is_some()
    };
    let words: Vec<&str> = moves.split_whitespace().collect();
    let looks_like_one = game.kind == Kind::Row && words.len().is_multiple_of(2) && words.iter().copied().all(is_uci);
    !words.is_empty() && (has_id(game) || looks_like_one)
}

fn has_id(game: &Game) -> bool {
    game.header().named("PuzzleId").is_some() && game.header().known(Key::Fen).is_some()
}

/// Whether a game or a row says that it is a puzzle.
pub(crate) fn is_puzzle(game: &Game) -> bool {
    has_id(game) || is_lichess_puzzle(game)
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

/// The motifs of a solution with its length and its phase, in the order and by the names of Lichess's themes.
pub(crate) fn all_themes(solution: &Line) -> String {
    let length = match solution.moves.len().div_ceil(2) {
        ..=1 => "oneMove",
        2 => "short",
        3 => "long",
        _ => "veryLong",
    };
    let motifs = motif::find(solution).into_iter().map(|found| found.motif.name());
    let mut names: Vec<&str> = motifs.chain([length, phase::of(&solution.positions[0])]).collect();
    names.sort_unstable();
    names.join(" ")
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
