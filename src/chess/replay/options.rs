//! How games are to be read.

use crate::chess::notation::Language;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    pub main_line: bool,
    pub pedantic: bool,
    /// Castling rights are read as in Chess960 even where no tag says so.
    pub chess960: bool,
    /// `None` reads English, and another language where only that makes the game legal.
    pub language: Option<&'static Language>,
}

impl Options {
    /// The options under which a game's text is read again as it was, with all its variations.
    pub fn that_read(game: &crate::chess::game::Game) -> Self {
        Self { language: Some(game.language), chess960: !game.start.castles_classically(), ..Self::default() }
    }
}
