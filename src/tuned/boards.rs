//! One board in each lane, and one ply on all of them without a branch. Only the rare steps are skipped when no lane
//! needs them.

use super::code;
use super::kernel::Lane;
use super::rays::{Spot, file_or_board};
use crate::rules::{Bitboard, Color, File, Position, Role};

/// A board is this many numbers: the indices below.
pub(super) const FIELDS: usize = 16;
/// These three are followed by Black's. A place is a square as a code has it.
const SIDE: usize = 0;
const KING: usize = 2;
const KING_PLACE: usize = 4;
const PAWNS: usize = 6;
const KNIGHTS: usize = 7;
const DIAGONAL: usize = 8;
const STRAIGHT: usize = 9;
/// The kings and rooks that have not moved, as far as castling goes.
const UNMOVED: usize = 10;
const EN_PASSANT: usize = 11;
const CLOCK: usize = 12;
/// Every value that the clock has had, or-ed together.
pub(super) const CLOCKS: usize = 13;
/// The pawns, rooks and queens before the last move.
pub(super) const FORCE_BEFORE: usize = 14;
/// Not zero once the lane has met anything but a legal move with true marks.
pub(super) const DOUBT: usize = 15;

pub(super) fn pack(position: &Position) -> [u64; FIELDS] {
    let mut board = [0; FIELDS];
    for color in Color::BOTH {
        board[SIDE + color as usize] = position.side(color).0;
        board[KING + color as usize] = position.king(color).bit().0;
        board[KING_PLACE + color as usize] = code::place(position.king(color)).into();
    }
    (board[PAWNS], board[KNIGHTS]) = (position.role(Role::Pawn).0, position.role(Role::Knight).0);
    (board[DIAGONAL], board[STRAIGHT]) = (position.diagonal_movers().0, position.straight_movers().0);
    board[UNMOVED] = (position.castling | position.role(Role::King) & Bitboard::file(File::E)).0;
    board[EN_PASSANT] = position.en_passant.map_or(0, |square| square.bit().0);
    (board[CLOCK], board[CLOCKS]) = (position.clock.into(), position.clock.into());
    board
}

/// The position on a board, `plies` after `start`.
#[inline(always)]
pub(super) fn unpack(board: &[u64; FIELDS], start: &Position, plies: usize) -> Position {
    let (diagonal, straight, half_moves) = (board[DIAGONAL], board[STRAIGHT], start.turn as usize + plies);
    let (kings, unmoved) = (board[KING] | board[KING + 1], board[UNMOVED]);
    let unmoved_kings = unmoved & Bitboard::file(File::E).0;
    Position {
        roles: [board[PAWNS], board[KNIGHTS], diagonal & !straight, straight & !diagonal, diagonal & straight, kings]
            .map(Bitboard),
        colors: [Bitboard(board[SIDE]), Bitboard(board[SIDE + 1])],
        castling: Bitboard(unmoved & (unmoved_kings << 3 | unmoved_kings >> 4)),
        en_passant: Bitboard(board[EN_PASSANT]).first(),
        turn: Color::BOTH[half_moves % 2],
        clock: board[CLOCK] as u32,
        fullmove: start.fullmove + (half_moves / 2) as u32,
    }
}

/// What one ply did.
pub(super) struct Played<L> {
    pub from: L,
    /// The square of the piece taken, if any.
    pub taken: L,
    /// Not zero for a check. Unless all checks were asked for, an unmarked one may be missed.
    pub check: L,
    /// The same for equal positions, and seldom otherwise.
    pub signature: L,
}

#[derive(Clone, Copy)]
pub(super) struct Boards<L>(pub [L; FIELDS]);

impl<L: Lane> Boards<L> {
    /// Plays a move of one side in each lane. A lane whose code is zero stays as it is.
    #[inline(always)]
    pub fn play<const WHITE: bool>(&mut self, codes: L, all_checks: bool) -> Played<L> {
        let (us, them) = if WHITE { (0, 1) } else { (1, 0) };
        let (mut places, mut from) = (only(codes, code::PLACES), L::all(0));
        if only(codes, code::CASTLE).any() {
            (places, from) = self.castle_rook::<WHITE>(codes.has(code::CASTLE), places);
        }
        let (moving, is_pawn, is_king) = (codes.has(code::MOVE), codes.has(code::PAWN), codes.has(code::KING));
        let kinds = [is_pawn, codes.has(code::KNIGHT), codes.has(code::DIAGONAL), codes.has(code::STRAIGHT)];
        let spot = places.spot();
        let (to, (diagonal, straight)) = (spot.bit & moving, spot.nearest(self.occupied()));
        // The squares that a piece can come from are those that it will attack, so most checks cost nothing more.
        let reach = spot.knight & kinds[1] | diagonal & kinds[2] | straight & kinds[3] | spot.king & is_king;
        let origins = reach | self.pawn_origins::<WHITE>(spot) & is_pawn;
        from = from | origins & self.pieces(us, kinds) & file_or_board(places.spread(code::FILE_BYTE));
        if only(codes, code::SAYS_RANK).any() {
            let rank = L::all(0xFF) << only(codes >> L::all((code::RANK_SHIFT - 3).into()), 56);
            from = from & (rank | !codes.has(code::SAYS_RANK));
        }
        if several(from).any() {
            from = self.unpinned(from, to, us);
        }

        let board = &mut self.0;
        let taken =
            to & board[SIDE + them] | behind::<L, WHITE>(to & board[EN_PASSANT] & codes.has(code::PAWN_CAPTURE));
        let (quiet, mut check) = (taken.is_zero(), reach & board[KING + them]);
        // The last move has lost its `#`, and no other can be mate.
        let false_with = |flag: u32| L::all((flag | code::SAYS_MATE).into());
        let mismarked = codes & quiet.pick(false_with(code::SAYS_CAPTURE), false_with(code::PAWN_STEP));
        let mut doubt = from.is_zero() | to & board[SIDE + us] | mismarked | check & is_king;

        let kept = !(from | to | taken);
        board[FORCE_BEFORE] = moving.pick(board[PAWNS] | board[STRAIGHT], board[FORCE_BEFORE]);
        for (field, is_kind) in (PAWNS..).zip(kinds) {
            board[field] = board[field] & kept | to & is_kind;
        }
        board[SIDE + us] = board[SIDE + us] & kept | to;
        board[SIDE + them] = board[SIDE + them] & kept;
        board[KING_PLACE + us] = is_king.pick(places, board[KING_PLACE + us]);
        board[UNMOVED] = board[UNMOVED] & kept;
        board[EN_PASSANT] = behind::<L, WHITE>(to) & ahead::<L, WHITE>(from) & is_pawn | board[EN_PASSANT] & !moving;
        // Subtracting a truth value adds one.
        board[CLOCK] = (board[CLOCK] - moving) & quiet & !is_pawn;
        board[CLOCKS] = board[CLOCKS] | board[CLOCK];
        if only(codes, code::PROMOTES).any() {
            self.promote(codes, to);
        }

        let king = self.0[KING_PLACE + us].spot();
        (self.0[KING + us], doubt) = (king.bit, doubt | self.attackers(king, them));
        if all_checks || only(codes & check.is_zero(), code::SAYS_CHECK).any() {
            check = self.attackers(self.0[KING_PLACE + them].spot(), us);
            doubt = doubt | only(codes & check.is_zero(), code::SAYS_CHECK);
        }
        let board = &mut self.0;
        board[DOUBT] = board[DOUBT] | doubt & moving;
        Played { from, taken, check, signature: board[SIDE] + board[SIDE] + board[SIDE + 1] }
    }

    #[inline(always)]
    fn occupied(&self) -> L {
        self.0[SIDE] | self.0[SIDE + 1]
    }

    /// A side's pieces that are in exactly these of the four sets from `PAWNS` on. A king is in none.
    #[inline(always)]
    fn pieces(&self, side: usize, kinds: [L; 4]) -> L {
        let board = &self.0;
        let others = board[PAWNS] ^ kinds[0] | board[KNIGHTS] ^ kinds[1];
        board[SIDE + side] & !(others | board[DIAGONAL] ^ kinds[2] | board[STRAIGHT] ^ kinds[3])
    }

    /// The whole rank behind the target is enough, since a pawn's code always names its file.
    #[inline(always)]
    fn pawn_origins<const WHITE: bool>(&self, target: Spot<L>) -> L {
        let third_rank = L::all(if WHITE { 0xFF << 16 } else { 0xFF << 40 });
        behind::<L, WHITE>(target.rank | behind::<L, WHITE>(target.bit) & !self.occupied() & third_rank)
    }

    /// Where two pieces fit a code, the one that is not pinned. Any other choice leaves none, and so a doubt.
    #[inline(always)]
    fn unpinned(&self, pieces: L, to: L, us: usize) -> L {
        let (king, enemies) = (self.0[KING_PLACE + us].spot(), self.0[SIDE + 1 - us] & !to);
        let (diagonal, straight) = (self.0[DIAGONAL] & enemies, self.0[STRAIGHT] & enemies);
        let mut free = L::all(0);
        for piece in [pieces.lowest(), several(pieces)] {
            free = free | piece & king.sliders(self.occupied() ^ piece | to, diagonal, straight).is_zero();
        }
        several(pieces).is_zero().pick(pieces, free & (several(free) | several(several(pieces))).is_zero())
    }

    /// The pieces of side `by`, other than its king, that attack the square.
    #[inline(always)]
    fn attackers(&self, spot: Spot<L>, by: usize) -> L {
        let (board, pawn_rank) =
            (&self.0, if by == 0 { behind::<L, true>(spot.rank) } else { ahead::<L, true>(spot.rank) });
        let leapers = spot.knight & board[KNIGHTS] | spot.diagonals() & pawn_rank & board[PAWNS];
        (leapers | spot.sliders(self.occupied(), board[DIAGONAL], board[STRAIGHT])) & board[SIDE + by]
    }

    /// Moves the rook in the lanes that castle, and gives all lanes' places and these lanes' kings. The king's landing
    /// is tested like any move's.
    #[inline(always)]
    fn castle_rook<const WHITE: bool>(&mut self, castles: L, places: L) -> (L, L) {
        let (us, them, rank) = if WHITE { (0, 1, 0) } else { (1, 0, 7) };
        let (short, home, on_rank) = (places.has(4), 8 * rank, rank << 8);
        let corner = short.pick(L::all(0x80 << home), L::all(1 << home));
        let path = short.pick(L::all(0x60 << home), L::all(0x0E << home));
        let (king, crossed) = (L::all(on_rank + 4).spot(), short.pick(L::all(on_rank + 5), L::all(on_rank + 3)).spot());
        let attacked = self.attackers(king, them) | self.attackers(crossed, them) | crossed.king & self.0[KING + them];
        let doubt = attacked | (corner | king.bit) & !self.0[UNMOVED] | path & self.occupied();
        let (board, rook) = (&mut self.0, (corner | crossed.bit) & castles);
        (board[SIDE + us], board[STRAIGHT]) = (board[SIDE + us] ^ rook, board[STRAIGHT] ^ rook);
        board[DOUBT] = board[DOUBT] | doubt & castles;
        (places | L::all(on_rank) & castles, king.bit & castles)
    }

    /// Exchanges the pawn that has just arrived.
    #[inline(always)]
    fn promote(&mut self, codes: L, to: L) {
        for (field, flag) in [(KNIGHTS, code::KNIGHT), (DIAGONAL, code::DIAGONAL), (STRAIGHT, code::STRAIGHT)] {
            self.0[field] = self.0[field] | to & codes.has(flag << code::BECOMES);
        }
        self.0[PAWNS] = self.0[PAWNS] & !L::all(Bitboard::BACK_RANKS.0);
    }
}

/// Some bits of each code.
#[inline(always)]
fn only<L: Lane>(codes: L, bits: u32) -> L {
    codes & L::all(bits.into())
}

/// A set without its lowest square.
#[inline(always)]
fn several<L: Lane>(squares: L) -> L {
    squares & (squares - L::all(1))
}

#[inline(always)]
fn ahead<L: Lane, const WHITE: bool>(squares: L) -> L {
    if WHITE { squares << L::all(8) } else { squares >> L::all(8) }
}

#[inline(always)]
fn behind<L: Lane, const WHITE: bool>(squares: L) -> L {
    if WHITE { squares >> L::all(8) } else { squares << L::all(8) }
}
