//! One board in each lane, and one ply on all of them without a branch. Only the rare steps are skipped when no lane
//! needs them.

use super::code::{self, LANDS};
use super::kernel::Lane;
use super::rays::Spot;
use crate::rules::{Bitboard, Color, Position, Role, Square};

/// A board is this many numbers: the indices below.
pub(super) const FIELDS: usize = 14;
/// These two are followed by Black's.
const SIDE: usize = 0;
const KING_SQUARE: usize = 2;
const PAWNS: usize = 4;
const KNIGHTS: usize = 5;
const DIAGONAL: usize = 6;
const STRAIGHT: usize = 7;
const CASTLING: usize = 8;
const EN_PASSANT: usize = 9;
const CLOCK: usize = 10;
/// Every value that the clock has had, or-ed together.
pub(super) const CLOCKS: usize = 11;
/// A truth value: some move has claimed mate.
pub(super) const SAID_MATE: usize = 12;
/// Not zero once the lane has met anything but a legal move with true marks.
pub(super) const DOUBT: usize = 13;

pub(super) fn pack(position: &Position) -> [u64; FIELDS] {
    let mut board = [0; FIELDS];
    for color in Color::BOTH {
        board[SIDE + color as usize] = position.side(color).0;
        board[KING_SQUARE + color as usize] = position.king(color).index() as u64;
    }
    (board[PAWNS], board[KNIGHTS]) = (position.role(Role::Pawn).0, position.role(Role::Knight).0);
    (board[DIAGONAL], board[STRAIGHT]) = (position.diagonal_movers().0, position.straight_movers().0);
    (board[CASTLING], board[EN_PASSANT]) =
        (position.castling.0, position.en_passant.map_or(0, |square| square.bit().0));
    (board[CLOCK], board[CLOCKS]) = (position.clock.into(), position.clock.into());
    board
}

/// The position on a board, `plies` after `start`.
#[inline(always)]
pub(super) fn unpack(board: &[u64; FIELDS], start: &Position, plies: usize) -> Position {
    let (diagonal, straight, half_moves) = (board[DIAGONAL], board[STRAIGHT], start.turn as usize + plies);
    let kings = Square::new(board[KING_SQUARE] as u32).bit() | Square::new(board[KING_SQUARE + 1] as u32).bit();
    Position {
        roles: [board[PAWNS], board[KNIGHTS], diagonal & !straight, straight & !diagonal, diagonal & straight, kings.0]
            .map(Bitboard),
        colors: [Bitboard(board[SIDE]), Bitboard(board[SIDE + 1])],
        castling: Bitboard(board[CASTLING]),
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
    /// Not zero for a check. Unless all checks were asked for, an unmarked discovered one may be missed.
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
        let (us, them, home) = if WHITE { (0, 1, 0) } else { (1, 0, 56) };
        let (moving, castles) = (codes.has(code::MOVE), codes.has(code::CASTLE));
        let (is_pawn, is_king) = (codes.has(code::PAWN), codes.has(code::KING));
        let number = codes & L::all(63) | castles & L::all(home);
        let (to, spot) = ((L::all(1) << number) & moving, Spot::new(number));
        let (diagonal, straight) = spot.nearest(self.occupied());
        let mut from = self.origins::<WHITE>(codes, spot, to, diagonal, straight);
        let mut doubt = to & self.0[SIDE + us] | self.0[SAID_MATE];
        if several(from).any() {
            from = self.unpinned(from, to, us);
        }
        if castles.any() {
            doubt = doubt | self.castle_rook::<WHITE>(castles, number);
            from = castles.pick(L::all(1 << (home + 4)), from);
        }

        let board = &mut self.0;
        let pawn_captures = codes.has(code::PAWN_CAPTURE);
        let taken = to & board[SIDE + them] | behind::<L, WHITE>(to & board[EN_PASSANT] & pawn_captures);
        let quiet = taken.is_zero();
        doubt = doubt | from.is_zero();
        doubt = doubt | quiet.pick(codes.has(code::SAYS_CAPTURE), is_pawn & !pawn_captures);

        // What the landing piece attacks is what its square saw, so most checks cost nothing more.
        let (kept, mut attacked) = (!(from | to | taken), L::all(0));
        for (field, flag, reach) in [
            (PAWNS, code::PAWN, spot.pawn_origins(!WHITE)),
            (KNIGHTS, code::KNIGHT, spot.knight()),
            (DIAGONAL, code::DIAGONAL, diagonal),
            (STRAIGHT, code::STRAIGHT, straight),
        ] {
            let lands = codes.has(flag << LANDS);
            (board[field], attacked) = (board[field] & kept | to & lands, attacked | reach & lands);
        }
        board[SIDE + us] = board[SIDE + us] & kept | to;
        board[SIDE + them] = board[SIDE + them] & kept;
        board[KING_SQUARE + us] = is_king.pick(number, board[KING_SQUARE + us]);
        board[CASTLING] = board[CASTLING] & kept & !(is_king & L::all(0xFF << home));
        board[EN_PASSANT] = behind::<L, WHITE>(to) & ahead::<L, WHITE>(from) & is_pawn | board[EN_PASSANT] & !moving;
        // Subtracting a truth value adds one.
        board[CLOCK] = (board[CLOCK] - moving) & quiet & !is_pawn;
        board[CLOCKS] = board[CLOCKS] | board[CLOCK];
        board[SAID_MATE] = board[SAID_MATE] | codes.has(code::SAYS_MATE);

        let their_king = self.king(them);
        doubt = doubt | self.threat(Spot::new(self.0[KING_SQUARE + us]), them) | spot.king() & their_king & is_king;
        let (mut check, says_check) = (attacked & their_king, codes.has(code::SAYS_CHECK));
        if all_checks || (says_check & check.is_zero()).any() {
            check = self.threat(Spot::new(self.0[KING_SQUARE + them]), us);
            doubt = doubt | says_check & check.is_zero();
        }
        let board = &mut self.0;
        board[DOUBT] = board[DOUBT] | doubt & moving;
        Played { from, taken, check, signature: board[SIDE] + board[SIDE] + board[SIDE + 1] }
    }

    #[inline(always)]
    fn occupied(&self) -> L {
        self.0[SIDE] | self.0[SIDE + 1]
    }

    #[inline(always)]
    fn king(&self, side: usize) -> L {
        L::all(1) << self.0[KING_SQUARE + side]
    }

    /// The mover's pieces that fit each code, pinned or not. The last two arguments are what the target square sees.
    #[inline(always)]
    fn origins<const WHITE: bool>(&self, codes: L, spot: Spot<L>, to: L, diagonal: L, straight: L) -> L {
        let (board, us) = (&self.0, usize::from(!WHITE));
        let (is_diagonal, is_straight) = (codes.has(code::DIAGONAL), codes.has(code::STRAIGHT));
        let of_that_kind = !(board[DIAGONAL] ^ is_diagonal | board[STRAIGHT] ^ is_straight);
        let sliders = (diagonal & is_diagonal | straight & is_straight) & of_that_kind;
        let knights = spot.knight() & board[KNIGHTS] & codes.has(code::KNIGHT);
        let king = spot.king() & self.king(us) & codes.has(code::KING);
        let (one_back, third_rank) = (behind::<L, WHITE>(to), L::all(if WHITE { 0xFF << 16 } else { 0xFF << 40 }));
        let two_back = behind::<L, WHITE>(one_back & !self.occupied() & third_rank);
        // A pawn's code always names its file, which tells a step from a capture.
        let pawns = (one_back | two_back | spot.pawn_origins(WHITE)) & board[PAWNS] & codes.has(code::PAWN);
        let file = L::all(Bitboard::file(0).0) << (codes >> L::all(code::FILE_SHIFT.into()) & L::all(7));
        let rank = L::all(Bitboard::rank(0).0) << (codes >> L::all((code::RANK_SHIFT - 3).into()) & L::all(56));
        let hinted = (file | codes.has(code::NO_FILE)) & (rank | codes.has(code::NO_RANK));
        (sliders | knights | king | pawns) & board[SIDE + us] & hinted
    }

    /// Where two pieces fit a code, the one that is not pinned. Any other choice leaves none, and so a doubt.
    #[inline(always)]
    fn unpinned(&self, pieces: L, to: L, us: usize) -> L {
        let (king, enemies) = (Spot::new(self.0[KING_SQUARE + us]), self.0[SIDE + 1 - us] & !to);
        let (diagonal, straight) = (self.0[DIAGONAL] & enemies, self.0[STRAIGHT] & enemies);
        let mut free = L::all(0);
        for piece in [pieces.lowest(), several(pieces)] {
            free = free | piece & king.slider_threat(self.occupied() ^ piece | to, diagonal, straight).is_zero();
        }
        several(pieces).is_zero().pick(pieces, free & (several(free) | several(several(pieces))).is_zero())
    }

    /// Not zero where a piece of side `by`, other than its king, attacks the square.
    #[inline(always)]
    fn threat(&self, spot: Spot<L>, by: usize) -> L {
        let (board, side) = (&self.0, self.0[SIDE + by]);
        let leapers = spot.knight() & board[KNIGHTS] | spot.pawn_origins(by == 0) & board[PAWNS];
        leapers & side | spot.slider_threat(self.occupied(), board[DIAGONAL] & side, board[STRAIGHT] & side)
    }

    /// Moves the rook in the lanes that castle, and gives the doubts. The king's landing is tested like any move's.
    #[inline(always)]
    fn castle_rook<const WHITE: bool>(&mut self, castles: L, target: L) -> L {
        let (us, them, home) = if WHITE { (0, 1, 0) } else { (1, 0, 56) };
        let short = target.has(4);
        let corner = short.pick(L::all(0x80 << home), L::all(1 << home));
        let path = short.pick(L::all(0x60 << home), L::all(0x0E << home));
        let crossed = short.pick(L::all(home + 5), L::all(home + 3));
        let (spot, king) = (Spot::new(crossed), Spot::new(L::all(home + 4)));
        let attacked = self.threat(king, them) | self.threat(spot, them) | spot.king() & self.king(them);
        let doubt = attacked | corner & !self.0[CASTLING] | path & self.occupied();
        let (board, rook) = (&mut self.0, (corner | L::all(1) << crossed) & castles);
        (board[SIDE + us], board[STRAIGHT]) = (board[SIDE + us] ^ rook, board[STRAIGHT] ^ rook);
        doubt & castles
    }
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
