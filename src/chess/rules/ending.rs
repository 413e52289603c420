//! Articles 5 and 9: the ways in which a position ends the game.

use foldhash::HashMap;

use super::{Bitboard, Color, Ply, Position, Role};

/// After each of some quiet plies, the squares that have been emptied or filled. Equal positions have equal sets.
pub(super) fn changed_squares<'a>(quiet: impl Iterator<Item = &'a Ply>) -> impl Iterator<Item = Bitboard> {
    quiet.scan(Bitboard::EMPTY, |changed, ply| {
        let (left, entered) = ply.played().footprint(Color::White);
        *changed ^= left ^ entered;
        Some(*changed)
    })
}

/// Whether a position could stand five times during some quiet plies. This needs no board.
pub(crate) fn may_stand_five_times(quiet: &[Ply]) -> bool {
    let mut sets: Vec<u64> = changed_squares(quiet.iter()).map(|squares| squares.0).chain([0]).collect();
    sets.sort_unstable();
    sets.windows(5).any(|run| run[0] == run[4])
}

/// Counts how often each position of a game has stood.
#[derive(Default)]
pub(crate) struct Repetitions(HashMap<Position, u32>);

impl Repetitions {
    /// Notes the next position, and says how many times it has now stood.
    pub fn visit(&mut self, position: &Position) -> u32 {
        if position.clock == 0 {
            self.0.clear();
        }
        let count = self.0.entry(position.identity()).or_default();
        *count += 1;
        *count
    }
}

impl Position {
    /// Article 9.2.3: equal for two positions exactly when they count as the same.
    pub fn identity(&self) -> Self {
        Self { en_passant: self.legal_en_passant(), clock: 0, fullmove: 1, ..*self }
    }

    /// Article 5.1.1.
    pub fn is_checkmate(&self) -> bool {
        self.is_checkmate_inline()
    }

    /// As [`Self::is_checkmate`], but to be compiled with a caller's instruction set.
    #[inline(always)]
    pub fn is_checkmate_inline(&self) -> bool {
        self.checkers().any() && !self.has_moves_inline(1) && self.ending().is_none()
    }

    /// Article 5.2.2, by material alone. It is a rule of chess only.
    #[inline]
    pub fn insufficient_material(&self) -> bool {
        // The first test is implied by the second, and settles nearly every position sooner.
        (self.role(Role::Pawn) | self.straight_movers()).is_empty()
            && self.variant.is_chess()
            && Color::BOTH.into_iter().all(|color| self.lacks_mating_material(color))
    }

    /// Whether a side could not mate with its pieces wherever they stood, even with the other side's help.
    #[inline]
    pub fn lacks_mating_material(&self, color: Color) -> bool {
        let (ours, theirs) = (self.side(color) & !self.role(Role::King), self.side(!color) & !self.role(Role::King));
        let bishops = self.role(Role::Bishop);
        if ours.is_empty() {
            true
        } else if ours == ours & self.role(Role::Knight) {
            // A lone knight needs a piece beside the king that does not take it in turn; a queen always can.
            !ours.several() && (theirs & !self.role(Role::Queen)).is_empty()
        } else {
            // Against bishops of one colour, a rook or queen that takes a flight square can always step between.
            let one_colour = (bishops & Bitboard::DARK).is_empty() || (bishops & !Bitboard::DARK).is_empty();
            ours == ours & bishops
                && one_colour
                && (theirs & (self.role(Role::Pawn) | self.role(Role::Knight))).is_empty()
        }
    }
}
