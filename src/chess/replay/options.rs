//! How games are to be read.

use crate::chess::notation::Language;
use crate::chess::pgn::Ruleset;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    pub main_line: bool,
    pub pedantic: bool,
    /// The rules of games that name none. Chess960's castling rights hold even for those that do.
    pub rules: Ruleset,
    /// `None` reads English, and another language where only that makes the game legal.
    pub language: Option<&'static Language>,
}

impl Options {
    /// The options under which a game's text is read again as it was, with all its variations.
    pub fn that_read(game: &crate::chess::game::Game) -> Self {
        let rules = Ruleset { variant: game.start.variant, is_chess960: !game.start.castles_classically() };
        Self { language: Some(game.language), rules, ..Self::default() }
    }
}
