//! `we play Bxh7+`.

use super::plies::Plies;
use super::squares::{Side, mirrored_for};
use crate::chess::game::Game;
use crate::chess::notation::{Language, Mark, San};
use crate::chess::rules::{Bitboard, Color, Intent, MoveKind, Role, Square, Step, Wing};

#[derive(Clone, Copy, Debug)]
enum Pattern {
    Step(Step),
    Castle(Wing),
    Drop(Role, Square),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Play {
    pub side: Side,
    pattern: Pattern,
    capture: bool,
    mark: Mark,
}

impl Play {
    pub fn new(side: Side, written: &str) -> Option<Self> {
        let san = San::from_word(written.as_bytes())?;
        let pattern = match san.intent(Language::ENGLISH)? {
            Intent::Step(step) => Pattern::Step(step),
            Intent::Castle(wing) => Pattern::Castle(wing),
            Intent::Drop(role, to) => Pattern::Drop(role, to),
            Intent::FileCapture { .. } | Intent::Pass => return None,
        };
        Some(Self { side, pattern, capture: san.capture, mark: san.mark })
    }

    /// The plies among the `wanted` ones that this move led to.
    pub fn plies(&self, game: &Game, wanted: &Plies, us: Color) -> Plies {
        let target = match self.pattern {
            Pattern::Step(Step { to, .. }) | Pattern::Drop(_, to) => mirrored_for(us, to.bit()),
            Pattern::Castle(_) => Bitboard::EMPTY,
        };
        let mut found = wanted.emptied();
        let first = usize::from(self.side.color(us) != game.start.turn);
        for index in (first..game.line.len()).step_by(2) {
            let played = game.line[index].played();
            let may_fit = target.has(played.to()) || played.kind() == MoveKind::Castle;
            if may_fit && wanted.has(index + 1) && self.led_to(game, index + 1, us) {
                found.insert(index + 1);
            }
        }
        found
    }

    /// Whether this is the move that led to a position.
    #[inline(always)]
    pub fn led_to(&self, game: &Game, ply: usize, us: Color) -> bool {
        let Some(last) = game.line.get(ply.wrapping_sub(1)) else { return false };
        let played = last.played();
        let has = |squares: Bitboard, square| mirrored_for(us, squares).has(square);
        let is_move = match self.pattern {
            Pattern::Castle(wing) => played.wing() == Some(wing),
            Pattern::Drop(role, to) => played.is_drop() && played.role() == role && has(to.bit(), played.to()),
            Pattern::Step(Step { role, from, to, promotion }) => {
                has(to.bit(), played.landing())
                    && has(from, played.from())
                    && role.is_none_or(|role| role == played.role() && (role != Role::King || played.wing().is_none()))
                    && promotion.is_none_or(|role| played.promotion() == Some(role))
                    && played.from() != played.to()
            }
        };
        is_move
            && (ply % 2 == 1) == (self.side.color(us) == game.start.turn)
            && (played.is_capture() || !self.capture)
            && match self.mark {
                Mark::None => true,
                Mark::Check => last.gives_check(),
                Mark::Mate => game.mate && ply == game.line.len(),
            }
    }
}
