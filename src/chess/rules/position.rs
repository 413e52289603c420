//! A position, what attacks what in it, and how a move changes it.

use std::hash::{Hash, Hasher};

use super::{Bitboard, Color, Move, MoveKind, Piece, Pockets, Rank, Role, Square, Variant, attacks};

/// Any placement of pieces with the state of play. Moves are defined only where [`Position::is_playable`] holds.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(C)]
pub(crate) struct Position {
    pub roles: [Bitboard; 6],
    pub colors: [Bitboard; 2],
    /// The rooks that may still castle.
    pub castling: Bitboard,
    /// The square that a pawn has just crossed, whether or not it can be captured there.
    pub en_passant: Option<Square>,
    pub turn: Color,
    pub variant: Variant,
    /// Plies since the last capture or pawn move.
    pub clock: u32,
    pub fullmove: u32,
    /// In three-check, the checks that each side has given.
    pub checks: [u8; 2],
    /// In crazyhouse, the pieces in hand, and those on the board that were once pawns.
    pub pockets: Pockets,
    pub promoted: Bitboard,
}

/// Positions that differ in anything but their pieces and the turn are too few to tell apart.
impl Hash for Position {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let [pawns, knights, bishops, rooks, queens, kings] = self.roles;
        for set in [pawns | bishops | queens, knights | bishops | kings, rooks | queens | kings] {
            hasher.write_u64(set.0);
        }
        hasher.write_u64(self.side(self.turn).0);
    }
}

/// For each index, all squares at that index and none at the others.
static ONLY: [[Bitboard; 6]; 6] = {
    let (mut table, mut index) = ([[Bitboard::EMPTY; 6]; 6], 0);
    while index < 6 {
        table[index][index] = Bitboard::ALL;
        index += 1;
    }
    table
};

impl Position {
    pub const EMPTY: Self = Self {
        roles: [Bitboard::EMPTY; 6],
        colors: [Bitboard::EMPTY; 2],
        castling: Bitboard::EMPTY,
        en_passant: None,
        turn: Color::White,
        clock: 0,
        fullmove: 1,
        variant: Variant::Chess,
        checks: [0; 2],
        pockets: Pockets::EMPTY,
        promoted: Bitboard::EMPTY,
    };

    /// Article 2.3.
    pub const START: Self = {
        const fn both(files: u64) -> Bitboard {
            Bitboard(files | files << 56)
        }
        Self {
            roles: [Bitboard(0x00FF_0000_0000_FF00), both(0x42), both(0x24), both(0x81), both(0x08), both(0x10)],
            colors: [Bitboard(0xFFFF), Bitboard(0xFFFF << 48)],
            castling: Bitboard::CORNERS,
            ..Self::EMPTY
        }
    };

    pub fn role(&self, role: Role) -> Bitboard {
        self.roles[role as usize]
    }

    pub fn side(&self, color: Color) -> Bitboard {
        self.colors[color as usize]
    }

    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.side(color) & self.role(role)
    }

    pub fn occupied(&self) -> Bitboard {
        self.colors[0] | self.colors[1]
    }

    /// Bishops and queens.
    pub fn diagonal_movers(&self) -> Bitboard {
        self.role(Role::Bishop) | self.role(Role::Queen)
    }

    /// Rooks and queens.
    pub fn straight_movers(&self) -> Bitboard {
        self.role(Role::Rook) | self.role(Role::Queen)
    }

    /// The square of a side's king. In a variant, the side may have none or several.
    pub fn king(&self, color: Color) -> Square {
        Square::new(self.pieces(color, Role::King).0.trailing_zeros())
    }

    pub fn role_at(&self, square: Square) -> Option<Role> {
        // A sum has no branch to mispredict.
        let number: usize = self.roles.iter().zip(1..).map(|(set, number)| usize::from(set.has(square)) * number).sum();
        Role::ALL.get(number.wrapping_sub(1)).copied()
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let color = if self.side(Color::White).has(square) { Color::White } else { Color::Black };
        Some(self.role_at(square)?.of(color))
    }

    /// `the bishop on b4`.
    pub fn the(&self, square: Square) -> String {
        format!("the {} on {square}", self.role_at(square).map_or("piece", Role::name))
    }

    /// Puts a piece on an empty square, or takes that piece off again.
    pub fn toggle(&mut self, piece: Piece, square: Square) {
        self.roles[piece.role as usize] ^= square.bit();
        self.colors[piece.color as usize] ^= square.bit();
    }

    /// Takes off whatever stands on some squares. A side without its king loses the right to castle.
    pub(super) fn clear(&mut self, squares: Bitboard) {
        for set in self.roles.iter_mut().chain(&mut self.colors).chain([&mut self.castling]) {
            *set &= !squares;
        }
        for color in Color::BOTH {
            if self.pieces(color, Role::King).is_empty() {
                self.castling &= !self.side(color);
            }
        }
    }

    /// Article 3.1.2: the pieces of `color` that attack a square, when `occupied` blocks the lines.
    #[inline]
    pub fn attackers(&self, square: Square, color: Color, occupied: Bitboard) -> Bitboard {
        let side = self.side(color);
        let mut found = attacks::knight(square) & self.role(Role::Knight)
            | attacks::king(square) & self.role(Role::King)
            | attacks::pawn(!color, square) & self.role(Role::Pawn);
        found |= attacks::bishop(square, occupied) & self.diagonal_movers();
        found |= attacks::rook(square, occupied) & self.straight_movers();
        found & side
    }

    /// Whether there are any such pieces.
    #[inline(always)]
    pub fn is_attacked(&self, square: Square, color: Color, occupied: Bitboard) -> bool {
        self.is_attacked_by(square, color, self.side(color), occupied)
    }

    /// `side` are the pieces of `color` that count. Most squares share no line with a line piece, which is quick to
    /// see.
    #[inline(always)]
    fn is_attacked_by(&self, square: Square, color: Color, side: Bitboard, occupied: Bitboard) -> bool {
        let near = attacks::knight(square) & self.role(Role::Knight)
            | attacks::king(square) & self.role(Role::King)
            | attacks::pawn(!color, square) & self.role(Role::Pawn);
        let far =
            attacks::diagonals(square) & self.diagonal_movers() | attacks::straights(square) & self.straight_movers();
        let mut attacked = (near & side).any();
        for from in far & side {
            attacked |= (attacks::between(square, from) & occupied).is_empty();
        }
        attacked
    }

    /// Article 3.9.1: the pieces that give check to the side to move.
    #[inline(always)]
    pub fn checkers(&self) -> Bitboard {
        if !self.variant.is_chess() {
            return self.checkers_in_variant();
        }
        self.attackers(self.king(self.turn), !self.turn, self.occupied())
    }

    #[inline]
    pub fn in_check(&self) -> bool {
        if !self.variant.is_chess() {
            return self.checkers_in_variant().any();
        }
        self.is_attacked(self.king(self.turn), !self.turn, self.occupied())
    }

    /// After a move other than castling: the mover's king, the enemy pieces that are left, and all pieces.
    #[inline(always)]
    fn exposure(&self, candidate: Move) -> (Square, Bitboard, Bitboard) {
        let (left, entered) = candidate.footprint(self.turn);
        let king = if candidate.role() == Role::King { candidate.to() } else { self.king(self.turn) };
        (king, self.side(!self.turn) & !(left | entered), self.occupied() & !left | entered)
    }

    /// Article 3.9.2.
    #[inline(always)]
    pub fn is_safe(&self, candidate: Move) -> bool {
        let (king, enemies, occupied) = self.exposure(candidate);
        !self.is_attacked_by(king, !self.turn, enemies, occupied)
    }

    /// Whether the rules allow a move that its piece could make, other than castling.
    #[inline(always)]
    pub(super) fn allows(&self, candidate: Move) -> bool {
        if self.variant.is_chess() { self.is_safe(candidate) } else { self.breach(candidate).is_none() }
    }

    /// The enemy pieces that make a move unsafe.
    pub fn threats_after(&self, candidate: Move) -> Bitboard {
        let (king, enemies, occupied) = self.exposure(candidate);
        self.attackers(king, !self.turn, occupied) & enemies
    }

    /// The piece that a move takes.
    pub fn captured_by(&self, played: Move) -> Option<Role> {
        played.is_capture().then(|| self.role_at(played.to()).unwrap_or(Role::Pawn))
    }

    /// Whether the piece of this colour on a square shields its king from a bishop, rook or queen.
    pub fn is_pinned(&self, square: Square, color: Color) -> bool {
        self.pieces(color, Role::King).into_iter().any(|king| {
            let attackers = |occupied| self.attackers(king, !color, occupied);
            attacks::line(king, square).any() && attackers(self.occupied() ^ square.bit()) != attackers(self.occupied())
        })
    }

    /// The worth of a side's pieces in pawns.
    pub fn material(&self, color: Color) -> i32 {
        Role::ALL.into_iter().map(|role| role.value() * self.pieces(color, role).len() as i32).sum()
    }

    /// Plays a legal move.
    pub fn play(&mut self, played: Move) {
        self.play_inline(played);
    }

    /// As [`Self::play`], for the few loops that do little else.
    #[inline(always)]
    pub fn play_inline(&mut self, played: Move) {
        if self.variant.is_chess() { self.move_pieces(played) } else { self.play_in_variant(played) }
    }

    /// Makes a move as chess does.
    #[inline(always)]
    pub(super) fn move_pieces(&mut self, played: Move) {
        let (us, role, from, to) = (self.turn, played.role(), played.from(), played.to());
        self.clock = self.clock.saturating_add(1) * u32::from((role != Role::Pawn) & !played.is_capture());
        self.fullmove = self.fullmove.saturating_add(us as u32);
        self.turn = !us;
        let (left, entered) = played.footprint(us);
        let home = Bitboard(u64::from(role == Role::King).wrapping_neg()) & Bitboard::rank(us.rank(Rank::First));
        // Every set gets the same treatment, which the compiler does a vector at a time.
        let (kept, landing) = (!(left | entered), &ONLY[played.role_after() as usize]);
        for (set, &mask) in self.roles.iter_mut().zip(landing) {
            *set = *set & kept | entered & mask;
        }
        for (set, &mask) in self.colors.iter_mut().zip(&ONLY[us as usize]) {
            *set = *set & kept | entered & mask;
        }
        let double_step = (role == Role::Pawn) & (from.index() ^ to.index() == 16);
        self.en_passant = double_step.then_some(to.behind(us));
        match played.kind() {
            MoveKind::Pass => return,
            MoveKind::Castle => {
                let rook = entered ^ played.landing().bit();
                self.roles[Role::King as usize] ^= rook;
                self.roles[Role::Rook as usize] ^= rook;
            }
            MoveKind::Normal | MoveKind::EnPassant => {}
        }
        self.castling &= kept & !home;
    }

    /// The position after a legal move.
    #[inline]
    pub fn after(&self, played: Move) -> Self {
        let mut next = *self;
        next.play(played);
        next
    }

    /// The same placement with the other side to move.
    pub fn with_turn_passed(&self) -> Self {
        Self { turn: !self.turn, en_passant: None, ..*self }
    }
}
