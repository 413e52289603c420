//! One board in each lane, and one ply on all of them without a branch. Only the rare steps are skipped when no lane
//! needs them.

use super::code;
use super::kernel::Lane;
use super::rays::{Spot, file_or_board};
use crate::rules::{Bitboard, Color, File, Ply, Position, Role};

macro_rules! boards {
    ($($(#[$pair_doc:meta])* $pair:ident)*; $($(#[$doc:meta])* $field:ident)*) => {
        /// One board if `T` is a number, and many side by side if it is a vector or an array. Pairs are by colour.
        #[derive(Clone, Copy)]
        #[repr(C)]
        pub(super) struct Boards<T> {
            $($(#[$pair_doc])* $pair: [T; 2],)*
            $($(#[$doc])* pub $field: T,)*
        }

        impl<T> Boards<T> {
            #[inline(always)]
            pub fn map<U>(&self, convert: impl Fn(&T) -> U) -> Boards<U> {
                Boards {
                    $($pair: [convert(&self.$pair[0]), convert(&self.$pair[1])],)*
                    $($field: convert(&self.$field),)*
                }
            }

            #[inline(always)]
            pub fn copy_to<U>(&self, other: &mut Boards<U>, copy: impl Fn(&T, &mut U)) {
                $(copy(&self.$pair[0], &mut other.$pair[0]);)*
                $(copy(&self.$pair[1], &mut other.$pair[1]);)*
                $(copy(&self.$field, &mut other.$field);)*
            }
        }
    };
}

boards! {
    sides
    kings
    /// The kings' squares as a code has them.
    king_places;
    pawns
    knights
    /// Bishops and queens.
    diagonal
    /// Rooks and queens.
    straight
    /// The kings and rooks that have not moved, as far as castling goes.
    unmoved
    en_passant
    clock
    /// Every value that the clock has had, or-ed together.
    clocks
    /// The pawns, rooks and queens before the last move.
    force_before
    /// Not zero once the lane has met anything but a legal move with true marks.
    doubt
    /// Not zero once three pieces have fitted a move, which the lanes cannot tell apart.
    crowded
}

impl Boards<u64> {
    pub fn new(position: &Position) -> Self {
        Self {
            sides: position.colors.map(|side| side.0),
            kings: Color::BOTH.map(|color| position.king(color).bit().0),
            king_places: Color::BOTH.map(|color| code::place(position.king(color)).into()),
            pawns: position.role(Role::Pawn).0,
            knights: position.role(Role::Knight).0,
            diagonal: position.diagonal_movers().0,
            straight: position.straight_movers().0,
            unmoved: (position.castling | position.role(Role::King) & Bitboard::file(File::E)).0,
            en_passant: position.en_passant.map_or(0, |square| square.bit().0),
            clock: position.clock.into(),
            clocks: position.clock.into(),
            force_before: 0,
            doubt: 0,
            crowded: 0,
        }
    }

    /// The position on the board, `plies` after `start`.
    #[inline(always)]
    pub fn position(&self, start: &Position, plies: usize) -> Position {
        let Self { pawns, knights, diagonal, straight, unmoved, .. } = *self;
        let half_moves = start.turn as usize + plies;
        let unmoved_kings = unmoved & Bitboard::file(File::E).0;
        let kings = self.kings[0] | self.kings[1];
        Position {
            roles: [pawns, knights, diagonal & !straight, straight & !diagonal, diagonal & straight, kings]
                .map(Bitboard),
            colors: self.sides.map(Bitboard),
            castling: Bitboard(unmoved & (unmoved_kings << 3 | unmoved_kings >> 4)),
            en_passant: Bitboard(self.en_passant).first(),
            turn: Color::BOTH[half_moves % 2],
            clock: self.clock as u32,
            fullmove: start.fullmove + (half_moves / 2) as u32,
        }
    }
}

/// What one ply did.
pub(super) struct Played<L> {
    /// The bits of a [`Ply`] but for mate, if it was recorded.
    pub ply: L,
    /// The same for equal positions, and seldom otherwise.
    pub signature: L,
}

/// Whether the moving piece belongs in each set of [`Boards`]. A king is in none.
#[derive(Clone, Copy)]
struct Mover<L> {
    pawn: L,
    knight: L,
    diagonal: L,
    straight: L,
}

impl<L: Lane> Mover<L> {
    /// The flags of a code that are shifted by `shift`.
    #[inline(always)]
    fn of(codes: L, shift: u32) -> Self {
        Self {
            pawn: codes.has(code::PAWN),
            knight: codes.has(code::KNIGHT << shift),
            diagonal: codes.has(code::DIAGONAL << shift),
            straight: codes.has(code::STRAIGHT << shift),
        }
    }
}

impl<L: Lane> Boards<L> {
    /// Plays a move of one side in each lane. A lane whose code is zero stays as it is.
    #[inline(always)]
    pub fn play<const WHITE: bool>(&mut self, codes: L, records: bool) -> Played<L> {
        let (us, them) = if WHITE { (0, 1) } else { (1, 0) };
        let (mut places, mut from) = (only(codes, code::PLACES), codes.filled(0));
        if only(codes, code::CASTLE).any() {
            (places, from) = self.castle_rook::<WHITE>(codes.has(code::CASTLE), places);
        }
        let (moving, mover, is_king) = (codes.has(code::MOVE), Mover::of(codes, 0), codes.has(code::KING));
        let spot = Spot::new(places);
        let to = spot.bit & moving;
        let (diagonal, straight) = spot.nearest(self.occupied());
        // The squares that a piece can come from are those that it will attack, so most checks cost nothing more.
        let reach =
            spot.knight & mover.knight | diagonal & mover.diagonal | straight & mover.straight | spot.king & is_king;
        let origins = reach | self.pawn_origins::<WHITE>(spot) & mover.pawn;
        let candidates = origins & self.pieces(us, mover);
        from = from | candidates & file_or_board(places.spread(code::FILE_BYTE));
        if only(codes, code::SAYS_RANK).any() {
            let rank = codes.filled(0xFF) << only(codes >> u64::from(code::RANK_SHIFT - 3), 56);
            from = from & (rank | !codes.has(code::SAYS_RANK));
        }
        if several(from).any() {
            self.crowded = self.crowded | several(several(from));
            from = self.unpinned(from, to, us);
        }

        let rivals = candidates & !(from | mover.pawn);
        let hints = if records && rivals.any() { self.hints(from, rivals, to, us) } else { codes.filled(0) };
        let taken = to & self.sides[them] | behind::<L, WHITE>(to & self.en_passant & codes.has(code::PAWN_CAPTURE));
        let quiet = taken.is_zero();
        let mut check = reach & self.kings[them];
        // The last move has lost its `#`, and no other can be mate.
        let false_if_quiet = codes.filled((code::SAYS_CAPTURE | code::SAYS_MATE).into());
        let false_if_taking = codes.filled((code::PAWN_STEP | code::SAYS_MATE).into());
        let mismarked = codes & quiet.pick(false_if_quiet, false_if_taking);
        let mut doubt = from.is_zero() | to & self.sides[us] | mismarked | check & is_king;

        let kept = !(from | to | taken);
        self.force_before = moving.pick(self.pawns | self.straight, self.force_before);
        self.pawns = self.pawns & kept | to & mover.pawn;
        self.knights = self.knights & kept | to & mover.knight;
        self.diagonal = self.diagonal & kept | to & mover.diagonal;
        self.straight = self.straight & kept | to & mover.straight;
        self.sides[us] = self.sides[us] & kept | to;
        self.sides[them] = self.sides[them] & kept;
        self.king_places[us] = is_king.pick(places, self.king_places[us]);
        self.unmoved = self.unmoved & kept;
        self.en_passant = behind::<L, WHITE>(to) & ahead::<L, WHITE>(from) & mover.pawn | self.en_passant & !moving;
        // Subtracting a truth value adds one.
        self.clock = (self.clock - moving) & quiet & !mover.pawn;
        self.clocks = self.clocks | self.clock;
        if only(codes, code::PROMOTES).any() {
            self.promote(Mover::of(codes, code::BECOMES), to);
        }

        let king = Spot::new(self.king_places[us]);
        self.kings[us] = king.bit;
        doubt = doubt | self.attackers(king, them);
        if records || only(codes & check.is_zero(), code::SAYS_CHECK).any() {
            check = self.attackers(Spot::new(self.king_places[them]), us);
            doubt = doubt | only(codes & check.is_zero(), code::SAYS_CHECK);
        }
        self.doubt = self.doubt | doubt & moving;
        let marks = hints | !check.is_zero() & u64::from(Ply::CHECK);
        let ply = if records { code::moves::<L, WHITE>(codes, from, to, taken) | marks } else { codes };
        Played { ply, signature: signature(self.sides) }
    }

    #[inline(always)]
    fn occupied(&self) -> L {
        self.sides[0] | self.sides[1]
    }

    /// A side's pieces of the mover's kind.
    #[inline(always)]
    fn pieces(&self, side: usize, mover: Mover<L>) -> L {
        let others = self.pawns ^ mover.pawn | self.knights ^ mover.knight;
        self.sides[side] & !(others | self.diagonal ^ mover.diagonal | self.straight ^ mover.straight)
    }

    /// The whole rank behind the target is enough, since a pawn's code always names its file.
    #[inline(always)]
    fn pawn_origins<const WHITE: bool>(&self, target: Spot<L>) -> L {
        let third_rank: u64 = if WHITE { 0xFF << 16 } else { 0xFF << 40 };
        behind::<L, WHITE>(target.rank | behind::<L, WHITE>(target.bit) & !self.occupied() & third_rank)
    }

    /// Where two pieces fit a code, the one that is not pinned. Any other choice leaves none, and so a doubt.
    #[inline(always)]
    fn unpinned(&self, pieces: L, to: L, us: usize) -> L {
        let free = self.if_free(pieces.lowest(), to, us) | self.if_free(several(pieces), to, us);
        several(pieces).is_zero().pick(pieces, free & several(free).is_zero())
    }

    /// A piece, if it may go to a square without opening a line to its king.
    #[inline(always)]
    fn if_free(&self, piece: L, to: L, us: usize) -> L {
        let (king, enemies) = (Spot::new(self.king_places[us]), self.sides[1 - us] & !to);
        piece & king.sliders(self.occupied() ^ piece | to, self.diagonal & enemies, self.straight & enemies).is_zero()
    }

    /// What tells a move from that of another piece of its kind.
    #[inline(always)]
    fn hints(&mut self, from: L, rivals: L, to: L, us: usize) -> L {
        self.crowded = self.crowded | several(rivals);
        let rival = self.if_free(rivals, to, us);
        let same_file = ((from.square() ^ rival.square()) & 7).is_zero();
        !rival.is_zero() & same_file.pick(to.filled(Ply::NAMES_RANK.into()), to.filled(Ply::NAMES_FILE.into()))
    }

    /// The pieces of side `by`, other than its king, that attack the square.
    #[inline(always)]
    fn attackers(&self, spot: Spot<L>, by: usize) -> L {
        let pawn_rank = if by == 0 { behind::<L, true>(spot.rank) } else { ahead::<L, true>(spot.rank) };
        let leapers = spot.knight & self.knights | spot.diagonals() & pawn_rank & self.pawns;
        (leapers | spot.sliders(self.occupied(), self.diagonal, self.straight)) & self.sides[by]
    }

    /// Moves the rook in the lanes that castle, and gives all lanes' places and these lanes' kings. The king's landing
    /// is tested like any move's.
    #[inline(always)]
    fn castle_rook<const WHITE: bool>(&mut self, castles: L, places: L) -> (L, L) {
        let (us, them, rank) = if WHITE { (0, 1, 0u64) } else { (1, 0, 7) };
        let (short, home, on_rank) = (places.has(4), 8 * rank, rank << 8);
        let corner = short.pick(short.filled(0x80 << home), short.filled(1 << home));
        let path = short.pick(short.filled(0x60 << home), short.filled(0x0E << home));
        let king = Spot::new(short.filled(on_rank + File::E as u64));
        let crossed =
            Spot::new(short.pick(short.filled(on_rank + File::F as u64), short.filled(on_rank + File::D as u64)));
        let attacked = self.attackers(king, them) | self.attackers(crossed, them) | crossed.king & self.kings[them];
        let doubt = attacked | (corner | king.bit) & !self.unmoved | path & self.occupied();
        let rook = (corner | crossed.bit) & castles;
        self.sides[us] = self.sides[us] ^ rook;
        self.straight = self.straight ^ rook;
        self.doubt = self.doubt | doubt & castles;
        (places | castles & on_rank, king.bit & castles)
    }

    /// Exchanges the pawn that has just arrived.
    #[inline(always)]
    fn promote(&mut self, becomes: Mover<L>, to: L) {
        self.knights = self.knights | to & becomes.knight;
        self.diagonal = self.diagonal | to & becomes.diagonal;
        self.straight = self.straight | to & becomes.straight;
        self.pawns = self.pawns & !Bitboard::BACK_RANKS.0;
    }
}

#[inline(always)]
pub(super) fn signature<L: Lane>([white, black]: [L; 2]) -> L {
    white + white + black
}

/// Some bits of each code.
#[inline(always)]
fn only<L: Lane>(codes: L, bits: u32) -> L {
    codes & u64::from(bits)
}

/// A set without its lowest square.
#[inline(always)]
fn several<L: Lane>(squares: L) -> L {
    squares & (squares - 1)
}

#[inline(always)]
fn ahead<L: Lane, const WHITE: bool>(squares: L) -> L {
    if WHITE { squares << 8 } else { squares >> 8 }
}

#[inline(always)]
fn behind<L: Lane, const WHITE: bool>(squares: L) -> L {
    if WHITE { squares >> 8 } else { squares << 8 }
}
