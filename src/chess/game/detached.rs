//! A game that has outlived its block.

use std::sync::Arc;

use super::{Game, Origin};

/// Unlike the result of [`Game::into_owned`], it still knows its input.
pub(crate) struct Detached {
    origin: Arc<Origin>,
    game: Game<'static>,
}

impl Detached {
    /// `origin` is a copy of the game's own, which many games can share.
    pub fn new(game: &Game, origin: &Arc<Origin>) -> Self {
        Self { origin: Arc::clone(origin), game: game.clone().into_owned() }
    }

    pub fn is_chess(&self) -> bool {
        self.game.is_chess()
    }

    pub fn to_game(&self) -> Game<'_> {
        Game { origin: &self.origin, ..self.game.clone() }
    }
}
