//! A game that a decoder has played with the rules engine, and whose text nobody wants.
//!
//! Writing the moves and reading them again would take as long as decoding them. So the judge first looks only at the
//! tags and the ending, and a game in which it finds anything is then written and read whole.

use super::ending::early_end;
use super::judge::review_end;
use super::{header, start};
use crate::chess::game::Game;
use crate::chess::pgn::{Key, Marker, Outcome, Ruleset, Span, Tag};
use crate::chess::rules::{Ply, Position};

/// A game all of whose moves are legal, and none a pass.
pub(crate) struct Played {
    pub tags: Vec<Tag>,
    pub result: Outcome,
    pub start: Position,
    /// The main line. Its plies lack what only their notation needs.
    pub line: Vec<Ply>,
    pub last: Position,
}

/// Gives a game, which has the text of its tags, its positions and its result. `None` if there may be a finding.
pub(crate) fn judge_played(game: &mut Game, played: Played, usual: Ruleset) -> Option<()> {
    game.tags = played.tags;
    game.result = played.result;
    game.marker = played.result.marker();
    game.start = played.start;
    game.plies = played.line.len() as u32;
    game.line = played.line;
    game.last = played.last;
    game.mate = game.last.is_checkmate();
    let rules = game.header().ruleset(usual).filter(|rules| rules.variant.is_chess())?;
    if let Some(&fen) = game.header().find(Key::Fen) {
        let (start, _) = start::from_fen(game.text.as_bytes(), fen.value, rules, false, &mut game.findings);
        (start == game.start && game.findings.is_empty()).then_some(())?;
    }
    review_end(game, Marker::Written(game.marker, Span::default()));
    let mut findings = header::repeated_tags(game.header());
    header::review_dates(game.header(), &mut findings);
    let goes_on = early_end(&game.start, &game.line, &game.last, None).is_some();
    (game.findings.is_empty() && findings.is_empty() && !goes_on).then_some(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::replay::game;

    #[test]
    fn a_played_game_passes_exactly_where_the_judge_finds_nothing() {
        let tags = ["[Event \"?\"]", "[PlyCount \"3\"]", "[Date \"2023.02.29\"]", "[A \"1\"][a \"2\"]"];
        let bare = "[FEN \"4k3/8/8/8/8/8/4r3/4K3 w - - 0 1\"] 1. Kxe2";
        let endings =
            ["1. f3 e5 2. g4 Qh4# 0-1", "1. f3 e5 2. g4 Qh4# 1-0", &format!("{bare} *"), &format!("{bare} Kd8 *")];
        let mut passed = 0;
        for text in tags.iter().flat_map(|tag| endings.map(|ending| format!("{tag} {ending}"))) {
            let whole = game(&text);
            let Game { tags, result, start, line, last, .. } = whole.clone();
            let mut bare = Game { text: text.as_str().into(), ..Game::empty() };
            let passes =
                judge_played(&mut bare, Played { tags, result, start, line, last }, Ruleset::default()).is_some();
            assert_eq!(passes, whole.findings.is_empty(), "{text}");
            passed += usize::from(passes);
        }
        assert_eq!(passed, 2);
    }
}
