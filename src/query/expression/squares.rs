//! Sets of squares, and what they are in a position.

use crate::chess::rules::{Bitboard, Color, MoveKind, Placement, Ply, Position, Role, Square, attacks};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Side {
    Real(Color),
    Us,
    Them,
}

impl Side {
    pub fn color(self, us: Color) -> Color {
        match self {
            Self::Real(color) => color,
            Self::Us => us,
            Self::Them => !us,
        }
    }

    pub fn is_relative(self) -> bool {
        !matches!(self, Self::Real(_))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Trait {
    Moved,
    Pinned,
    Isolated,
    Doubled,
    Passed,
}

/// `[side] [trait…] kinds`. Without kinds, it is all pieces.
#[derive(Clone, Debug)]
pub(super) struct Pieces {
    pub side: Option<Side>,
    pub traits: Vec<Trait>,
    pub roles: Vec<Role>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Join {
    Or,
    On,
    Except,
    Attacking,
    AttackedBy,
}

#[derive(Clone, Debug)]
pub(super) enum Squares {
    Pieces(Pieces),
    /// A part of the board, as White sees it.
    Region(Bitboard),
    /// The light or the dark squares, which are never mirrored.
    Shade(Bitboard),
    Near(Box<Self>),
    Joined(Join, Box<Self>, Box<Self>),
}

/// A position as one side sees it.
pub(super) struct Board<'a> {
    pub placement: &'a Placement,
    /// The move that led to it.
    pub played: Option<&'a Ply>,
    pub us: Color,
}

fn attacks_from(position: &Position, square: Square) -> Bitboard {
    let piece = position.piece_at(square);
    piece.map_or(Bitboard::EMPTY, |piece| attacks::of(piece.role, piece.color, square, position.occupied()))
}

/// A region that is written for White, as it is for a side.
pub(super) fn mirrored_for(side: Color, region: Bitboard) -> Bitboard {
    side.pick(region, Bitboard(region.0.swap_bytes()))
}

impl Squares {
    /// Of `pawn on d4`, the pawns and that square, which is the same in every position. Any other set comes with all
    /// squares.
    pub fn apart_from_region(&self, us: Color) -> (&Self, Bitboard) {
        match self {
            Self::Joined(Join::On, set, place) if let Self::Region(region) = **place => (set, mirrored_for(us, region)),
            _ => (self, Bitboard::ALL),
        }
    }
}

impl Board<'_> {
    /// Whose turn it is makes no difference to any set.
    fn position(&self) -> Position {
        self.placement.position(Color::White)
    }

    /// Where the last move landed.
    fn moved(&self) -> Bitboard {
        let played = self.played.map(|ply| ply.played()).filter(|played| played.kind() != MoveKind::Pass);
        played.map_or(Bitboard::EMPTY, |played| played.landing().bit())
    }

    /// The squares of a set, among those `within`.
    #[inline(always)]
    pub fn find(&self, set: &Squares, within: Bitboard) -> Bitboard {
        match set {
            Squares::Pieces(pieces) => self.pieces(pieces, within),
            Squares::Region(region) => mirrored_for(self.us, *region) & within,
            Squares::Shade(shade) => *shade & within,
            Squares::Near(set) => self.near(set) & within,
            Squares::Joined(Join::On, first, second) => self.on(first, second, within),
            Squares::Joined(join, first, second) => self.joined(*join, first, second, within),
        }
    }

    /// The usual join has a function of its own, which is entered sooner than that of the others.
    #[inline(never)]
    fn on(&self, first: &Squares, second: &Squares, within: Bitboard) -> Bitboard {
        self.find(first, self.find(second, within))
    }

    #[inline(never)]
    fn near(&self, set: &Squares) -> Bitboard {
        self.find(set, Bitboard::ALL).into_iter().fold(Bitboard::EMPTY, |near, square| near | attacks::king(square))
    }

    #[inline(never)]
    fn joined(&self, join: Join, first: &Squares, second: &Squares, within: Bitboard) -> Bitboard {
        let found = self.find(first, within);
        match join {
            Join::Or => found | self.find(second, within),
            _ if found.is_empty() => found,
            Join::Attacking => {
                let (targets, position) = (self.find(second, Bitboard::ALL), self.position());
                found.into_iter().filter(|&square| (attacks_from(&position, square) & targets).any()).collect()
            }
            Join::AttackedBy => {
                let (attackers, position) = (self.find(second, Bitboard::ALL).into_iter(), self.position());
                found & attackers.fold(Bitboard::EMPTY, |attacked, square| attacked | attacks_from(&position, square))
            }
            Join::On => self.find(second, found),
            Join::Except => found & !self.find(second, found),
        }
    }

    #[inline(always)]
    fn pieces(&self, pieces: &Pieces, within: Bitboard) -> Bitboard {
        let placement = self.placement;
        let mut found = within & pieces.side.map_or(placement.occupied(), |side| placement.side(side.color(self.us)));
        if !pieces.roles.is_empty() {
            found &= pieces.roles.iter().fold(Bitboard::EMPTY, |all, &role| all | placement.role(role));
        }
        if found.is_empty() || pieces.traits.is_empty() { found } else { self.with_traits(&pieces.traits, found) }
    }

    #[inline(never)]
    fn with_traits(&self, traits: &[Trait], pieces: Bitboard) -> Bitboard {
        traits.iter().fold(pieces, |found, &wanted| match wanted {
            Trait::Moved => found & self.moved(),
            _ => found.into_iter().filter(|&square| self.has_trait(square, wanted)).collect(),
        })
    }

    fn has_trait(&self, square: Square, wanted: Trait) -> bool {
        let position = self.position();
        let color = if position.side(Color::White).has(square) { Color::White } else { Color::Black };
        let (pawns, file) = (position.pieces(color, Role::Pawn), Bitboard::file(square.file()));
        match wanted {
            Trait::Moved => self.moved().has(square),
            Trait::Pinned => position.is_pinned(square, color),
            _ if !pawns.has(square) => false,
            Trait::Isolated => (pawns & file.beside()).is_empty(),
            Trait::Doubled => (pawns & file).several(),
            Trait::Passed => {
                let blockers = position.pieces(!color, Role::Pawn) & (file | file.beside());
                !blockers.into_iter().any(|blocker| color.rank(blocker.rank()) > color.rank(square.rank()))
            }
        }
    }
}
