//! One board in each lane, and one ply on all of them without a branch, castling aside.

use super::code::{self, LANDS};
use super::kernel::Lane;
use super::rays::Spot;
use crate::rules::{Bitboard, Color, Position, Role, Square};

/// A board is this many numbers: the indices below.
pub(super) const FIELDS: usize = 15;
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
/// Truth values: the side to move is in check; the last move claimed mate.
pub(super) const IN_CHECK: usize = 12;
pub(super) const SAID_MATE: usize = 13;
/// Not zero once the lane has met anything but a legal move with true marks.
pub(super) const DOUBT: usize = 14;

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
    board[IN_CHECK] = u64::from(position.in_check()).wrapping_neg();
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
    pub check: L,
    /// The same for equal positions, and seldom otherwise.
    pub signature: L,
}

#[derive(Clone, Copy)]
pub(super) struct Boards<L>(pub [L; FIELDS]);

impl<L: Lane> Boards<L> {
    /// Plays a move of one side in each lane. A lane whose code is zero stays as it is.
    #[inline(always)]
    pub fn play<const WHITE: bool>(&mut self, codes: L) -> Played<L> {
        let (us, them, home) = if WHITE { (0, 1, 0) } else { (1, 0, 56) };
        let (moving, castles, is_pawn, is_king) =
            (codes.has(code::MOVE), codes.has(code::CASTLE), codes.has(code::PAWN), codes.has(code::KING));
        let number = codes & L::all(63) | castles & L::all(home);
        let to = (L::all(1) << number) & moving;
        let mut from = self.origins::<WHITE>(codes, Spot::new(number), to);
        let mut doubt = to & self.0[SIDE + us] | self.0[SAID_MATE];
        if castles.any() {
            doubt = doubt | self.castle_rook::<WHITE>(castles, number);
            from = castles.pick(L::all(1 << (home + 4)), from);
        }

        let board = &mut self.0;
        let pawn_captures = codes.has(code::PAWN_CAPTURE);
        let taken = to & board[SIDE + them] | behind::<L, WHITE>(to & board[EN_PASSANT] & pawn_captures);
        let quiet = taken.is_zero();
        doubt = doubt | from.is_zero() | from & (from - L::all(1));
        doubt = doubt | quiet.pick(pawn_captures | codes.has(code::SAYS_CAPTURE), is_pawn & !pawn_captures);

        let kept = !(from | to | taken);
        for (field, flag) in
            [(PAWNS, code::PAWN), (KNIGHTS, code::KNIGHT), (DIAGONAL, code::DIAGONAL), (STRAIGHT, code::STRAIGHT)]
        {
            board[field] = board[field] & kept | to & codes.has(flag << LANDS);
        }
        board[SIDE + us] = board[SIDE + us] & kept | to;
        board[SIDE + them] = board[SIDE + them] & kept;
        board[KING_SQUARE + us] = is_king.pick(number, board[KING_SQUARE + us]);
        board[CASTLING] = board[CASTLING] & kept & !(is_king & L::all(0xFF << home));
        board[EN_PASSANT] = behind::<L, WHITE>(to) & ahead::<L, WHITE>(from) & is_pawn | board[EN_PASSANT] & !moving;
        // Subtracting a truth value adds one.
        board[CLOCK] = (board[CLOCK] - moving) & quiet & !is_pawn;
        board[CLOCKS] = board[CLOCKS] | board[CLOCK];

        let king = Spot::new(self.0[KING_SQUARE + us]);
        doubt = doubt | self.threat(king, them) | king.king() & (L::all(1) << self.0[KING_SQUARE + them]);
        let check = !self.threat(Spot::new(self.0[KING_SQUARE + them]), us).is_zero();
        let board = &mut self.0;
        board[DOUBT] = board[DOUBT] | (doubt | codes.has(code::SAYS_CHECK) & !check) & moving;
        board[IN_CHECK] = moving.pick(check, board[IN_CHECK]);
        board[SAID_MATE] = board[SAID_MATE] | codes.has(code::SAYS_MATE);
        Played { from, taken, check, signature: board[SIDE] + board[SIDE] + board[SIDE + 1] }
    }

    /// The mover's pieces that fit each code, pinned or not. Where two do, the scalar replay decides.
    #[inline(always)]
    fn origins<const WHITE: bool>(&self, codes: L, spot: Spot<L>, to: L) -> L {
        let (board, us) = (&self.0, usize::from(!WHITE));
        let occupied = board[SIDE] | board[SIDE + 1];
        let (is_diagonal, is_straight) = (codes.has(code::DIAGONAL), codes.has(code::STRAIGHT));
        let (diagonal, straight) = spot.nearest(occupied);
        let of_that_kind = !(board[DIAGONAL] ^ is_diagonal | board[STRAIGHT] ^ is_straight);
        let sliders = (diagonal & is_diagonal | straight & is_straight) & of_that_kind;
        let knights = spot.knight() & board[KNIGHTS] & codes.has(code::KNIGHT);
        let king = spot.king() & (L::all(1) << board[KING_SQUARE + us]) & codes.has(code::KING);
        let one_back = behind::<L, WHITE>(to);
        let two_back = behind::<L, WHITE>(one_back & !occupied & L::all(if WHITE { 0xFF << 16 } else { 0xFF << 40 }));
        // A pawn's code always names its file, which tells a step from a capture.
        let pawns = (one_back | two_back | spot.pawn_origins(WHITE)) & board[PAWNS] & codes.has(code::PAWN);
        let file = L::all(Bitboard::file(0).0) << (codes >> L::all(code::FILE_SHIFT.into()) & L::all(7));
        let rank = L::all(Bitboard::rank(0).0) << (codes >> L::all((code::RANK_SHIFT - 3).into()) & L::all(56));
        (sliders | knights | king | pawns)
            & board[SIDE + us]
            & (file | codes.has(code::NO_FILE))
            & (rank | codes.has(code::NO_RANK))
    }

    /// Not zero where a piece of side `by`, other than its king, attacks the square.
    #[inline(always)]
    fn threat(&self, spot: Spot<L>, by: usize) -> L {
        let (board, side) = (&self.0, self.0[SIDE + by]);
        let leapers = spot.knight() & board[KNIGHTS] | spot.pawn_origins(by == 0) & board[PAWNS];
        leapers & side
            | spot.slider_threat(board[SIDE] | board[SIDE + 1], board[DIAGONAL] & side, board[STRAIGHT] & side)
    }

    /// Moves the rook in the lanes that castle, and gives the doubts. The king's landing is tested like any move's.
    #[inline(always)]
    fn castle_rook<const WHITE: bool>(&mut self, castles: L, target: L) -> L {
        let (us, them, home) = if WHITE { (0, 1, 0) } else { (1, 0, 56) };
        let short = target.has(4);
        let (corner, path) = (
            short.pick(L::all(0x80 << home), L::all(1 << home)),
            short.pick(L::all(0x60 << home), L::all(0x0E << home)),
        );
        let crossed = short.pick(L::all(home + 5), L::all(home + 3));
        let spot = Spot::new(crossed);
        let attacked =
            self.0[IN_CHECK] | self.threat(spot, them) | spot.king() & (L::all(1) << self.0[KING_SQUARE + them]);
        let board = &mut self.0;
        let doubt = attacked | corner & !board[CASTLING] | path & (board[SIDE] | board[SIDE + 1]);
        let rook = (corner | L::all(1) << crossed) & castles;
        (board[SIDE + us], board[STRAIGHT]) = (board[SIDE + us] ^ rook, board[STRAIGHT] ^ rook);
        doubt & castles
    }
}

#[inline(always)]
fn ahead<L: Lane, const WHITE: bool>(squares: L) -> L {
    if WHITE { squares << L::all(8) } else { squares >> L::all(8) }
}

#[inline(always)]
fn behind<L: Lane, const WHITE: bool>(squares: L) -> L {
    if WHITE { squares >> L::all(8) } else { squares << L::all(8) }
}
