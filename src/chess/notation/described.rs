//! A move in descriptive notation, and how well a legal move answers to it.

use super::Mark;
use crate::chess::rules::{Bitboard, Color, Move, Position, Rank, Role, Square, Wing};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Described {
    pub(super) action: Action,
    pub mark: Mark,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Action {
    Step { mover: Man, to: Place, victim: Option<Man>, promotion: Option<Role> },
    Castle(Option<Wing>),
}

/// A piece or pawn.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) struct Man {
    pub role: Role,
    /// The `Q` of `QR`.
    pub wing: Option<Wing>,
    pub place: Place,
}

/// Some squares. The rank is counted from the mover's side.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) struct Place {
    pub files: Bitboard,
    pub rank: Option<Rank>,
}

impl Place {
    pub const ANY: Self = Self { files: Bitboard::ALL, rank: None };

    fn misprints(self, square: Square, mover: Color) -> u8 {
        u8::from(!self.files.has(square)) + u8::from(self.rank.is_some_and(|rank| mover.rank(rank) != square.rank()))
    }
}

impl Man {
    pub fn new(role: Role) -> Self {
        Self { role, wing: None, place: Place::ANY }
    }

    pub fn at(self, place: Option<Place>) -> Self {
        Self { place: place.unwrap_or(self.place), ..self }
    }

    fn misprints(self, role: Role, square: Square, mover: Color) -> u8 {
        u8::from(self.role != role) + self.place.misprints(square, mover).min(1)
    }

    /// Some writers name a piece by the wing that it came from, and some by the one that it is on.
    fn strain(self, square: Square, position: &Position, from_queenside: Option<Bitboard>) -> u8 {
        let (Some(wing), Some(piece)) = (self.wing, position.piece_at(square)) else { return 0 };
        let is_wrong = |is_queens: bool| u8::from(is_queens != (wing == Wing::Queen));
        if piece.role == Role::Bishop {
            return 2 * is_wrong(square.is_dark() == (piece.color == Color::White));
        }
        let twin = (position.pieces(piece.color, piece.role) & !Bitboard::file(square.file())).only();
        twin.map_or(0, |twin| is_wrong(square.file().char() < twin.file().char()))
            + from_queenside.map_or(0, |pieces| is_wrong(pieces.has(square)))
    }
}

impl Described {
    pub fn is_capture(&self) -> bool {
        matches!(self.action, Action::Step { victim: Some(_), .. })
    }

    /// The number of its parts that would have to be wrong for it to be this move.
    pub fn misprints(&self, position: &Position, played: Move) -> u8 {
        const ALL_WRONG: u8 = 3;
        let (mover, to, victim, promotion) = match (self.action, played.wing()) {
            (Action::Castle(written), Some(wing)) => return u8::from(written.is_some_and(|written| written != wing)),
            (Action::Step { mover, to, victim, promotion }, None) => (mover, to, victim, promotion),
            _ => return ALL_WRONG,
        };
        let us = position.turn;
        let capture = match (victim, position.captured_by(played)) {
            (Some(victim), Some(taken)) => victim.misprints(taken, played.to(), us),
            (Some(_), None) => 2,
            (None, taken) => u8::from(taken.is_some()),
        };
        let promotion = promotion.or(played.promotion().and(Some(Role::Queen))) != played.promotion();
        mover.misprints(played.role(), played.from(), us)
            + to.misprints(played.to(), us)
            + capture
            + u8::from(promotion)
    }

    /// Each legal move that it can be, with how much that strains the usual habits of writing.
    pub fn readings(&self, position: &Position, from_queenside: Option<Bitboard>) -> Vec<(Move, u8)> {
        let strain = |played: Move| {
            let check = u8::from(position.after(played).in_check() != (self.mark != Mark::None));
            let Action::Step { mover, victim, .. } = self.action else { return check };
            let of = |man: Man, square| man.strain(square, position, from_queenside);
            check + of(mover, played.from()) + victim.map_or(0, |victim| of(victim, played.to()))
        };
        let fitting = position.legal_moves().into_iter().filter(|&legal| self.misprints(position, legal) == 0);
        fitting.map(|legal| (legal, strain(legal))).collect()
    }

    /// The one move that answers to it best, by this position alone.
    pub fn resolve(&self, position: &Position) -> Option<Move> {
        let mut readings = self.readings(position, None);
        readings.sort_by_key(|&(_, strain)| strain);
        match readings[..] {
            [(_, least), (_, next), ..] if least == next => None,
            _ => readings.first().map(|&(played, _)| played),
        }
    }

    /// What it asks for, in words: `knight to f3 or c3`, `bishop takes pawn`.
    pub fn demand(&self, mover: Color) -> String {
        match self.action {
            Action::Castle(wing) => format!("castle{}", wing.map_or(String::new(), |wing| format!(" {}", wing.name()))),
            Action::Step { mover: man, victim: Some(victim), .. } => {
                format!("take such a {} with such a {}", victim.role.name(), man.role.name())
            }
            Action::Step { mover: man, to, .. } => {
                let squares = to.files & Bitboard::matching(None, to.rank.map(|rank| mover.rank(rank)));
                format!("move such a {} to {}", man.role.name(), crate::support::text::listed(squares, "or"))
            }
        }
    }
}
