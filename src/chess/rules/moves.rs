//! Legal moves, packed into 32 bits.

use super::{Bitboard, Color, File, Rank, Role, Square};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum MoveKind {
    Normal,
    EnPassant,
    Castle,
    /// A null move, as annotators use to show a threat.
    Pass,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Wing {
    King,
    Queen,
}

impl Wing {
    pub const BOTH: [Self; 2] = [Self::King, Self::Queen];

    /// Article 3.8.2: where king and rook end, also in Chess960.
    pub fn targets(self, rank: Rank) -> (Square, Square) {
        let (king, rook) = if self == Self::King { (File::G, File::F) } else { (File::C, File::D) };
        (Square::at(king, rank), Square::at(rook, rank))
    }

    /// Where the rook starts in ordinary chess.
    pub fn corner(self, rank: Rank) -> Square {
        Square::at(if self == Self::King { File::H } else { File::A }, rank)
    }

    pub fn name(self) -> &'static str {
        if self == Self::King { "kingside" } else { "queenside" }
    }
}

/// A move that is legal in some position. Castling is stored as the king going to its rook's square, and a
/// drop as a move that starts where it ends.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct Move(u32);

impl Move {
    // Where each field starts; the target square is at 0.
    pub const FROM: u32 = 6;
    pub const ROLE: u32 = 12;
    pub const PROMOTION: u32 = 15;
    pub const KIND: u32 = 18;
    pub const CAPTURE: u32 = 20;

    pub const PASS: Self = Self((MoveKind::Pass as u32) << Self::KIND | (Role::King as u32) << Self::ROLE);

    pub fn new(role: Role, from: Square, to: Square, capture: bool) -> Self {
        let squares = (from.index() as u32) << Self::FROM | to.index() as u32;
        Self(squares | (role as u32) << Self::ROLE | u32::from(capture) << Self::CAPTURE)
    }

    pub fn en_passant(from: Square, to: Square) -> Self {
        Self(Self::new(Role::Pawn, from, to, true).0 | (MoveKind::EnPassant as u32) << Self::KIND)
    }

    pub fn castle(king: Square, rook: Square) -> Self {
        Self(Self::new(Role::King, king, rook, false).0 | (MoveKind::Castle as u32) << Self::KIND)
    }

    pub fn drop(role: Role, to: Square) -> Self {
        Self::new(role, to, to, false)
    }

    #[inline(always)]
    pub fn is_drop(self) -> bool {
        self.from() == self.to() && self != Self::PASS
    }

    pub fn promoting(self, role: Role) -> Self {
        Self(self.0 | (role as u32) << Self::PROMOTION)
    }

    pub fn bits(self) -> u32 {
        self.0
    }

    #[inline(always)]
    pub(super) fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    pub fn from(self) -> Square {
        Square::new(self.0 >> Self::FROM)
    }

    pub fn to(self) -> Square {
        Square::new(self.0)
    }

    /// Where the moving piece ends: for castling, the king.
    #[inline(always)]
    pub fn landing(self) -> Square {
        self.wing().map_or(self.to(), |wing| wing.targets(self.to().rank()).0)
    }

    /// The squares that a move of this side empties, and those that its pieces then stand on.
    #[inline(always)]
    pub fn footprint(self, us: Color) -> (Bitboard, Bitboard) {
        if self.kind() == MoveKind::Normal { (self.from().bit(), self.to().bit()) } else { self.rare_footprint(us) }
    }

    #[cold]
    fn rare_footprint(self, us: Color) -> (Bitboard, Bitboard) {
        let (from, to) = (self.from(), self.to());
        match self.wing().map(|wing| wing.targets(from.rank())) {
            Some((king, rook)) => (from.bit() | to.bit(), king.bit() | rook.bit()),
            None if self.kind() == MoveKind::EnPassant => (from.bit() | to.behind(us).bit(), to.bit()),
            None => (Bitboard::EMPTY, Bitboard::EMPTY),
        }
    }

    #[inline(always)]
    fn role_at(self, shift: u32) -> Role {
        // A table, since a `match` here compiles to a jump that is often mispredicted.
        use Role::{Bishop, King, Knight, Pawn, Queen, Rook};
        static ROLES: [Role; 8] = [Pawn, Knight, Bishop, Rook, Queen, King, King, King];
        ROLES[(self.0 >> shift & 7) as usize]
    }

    #[inline(always)]
    pub fn role(self) -> Role {
        self.role_at(Self::ROLE)
    }

    #[inline(always)]
    pub fn promotion(self) -> Option<Role> {
        Some(self.role_at(Self::PROMOTION)).filter(|&role| role != Role::Pawn)
    }

    /// The piece that stands where the move lands.
    #[inline(always)]
    pub fn role_after(self) -> Role {
        // Only a pawn is promoted, and its number is zero.
        Self(self.0 | self.0 >> (Self::PROMOTION - Self::ROLE)).role()
    }

    /// Whether it is neither a promotion, castling, a capture en passant nor a pass.
    #[inline(always)]
    pub fn is_ordinary(self) -> bool {
        (self.0 % (1 << Self::CAPTURE)) >> Self::PROMOTION == 0
    }

    #[inline(always)]
    pub fn kind(self) -> MoveKind {
        match self.0 >> Self::KIND & 3 {
            0 => MoveKind::Normal,
            1 => MoveKind::EnPassant,
            2 => MoveKind::Castle,
            _ => MoveKind::Pass,
        }
    }

    pub fn is_capture(self) -> bool {
        self.0 >> Self::CAPTURE & 1 == 1
    }

    /// The side of the board, if this is castling.
    #[inline(always)]
    pub fn wing(self) -> Option<Wing> {
        (self.kind() == MoveKind::Castle).then(|| if self.to() > self.from() { Wing::King } else { Wing::Queen })
    }
}
