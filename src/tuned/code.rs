//! A token of movetext in 32 bits, laid out so that the lanes can test each fact with one instruction.

use crate::notation::{Language, Mark, San, Shape};
use crate::rules::{Bitboard, Intent, Move, Position, Role, Square, Step, Wing};

// Bits 0 to 5 are the target square. For castling, it is that of the white king.
pub(super) const FILE_SHIFT: u32 = 6;
pub(super) const NO_FILE: u32 = 1 << 9;
pub(super) const RANK_SHIFT: u32 = 10;
pub(super) const NO_RANK: u32 = 1 << 13;

// The moving piece. A queen is both `DIAGONAL` and `STRAIGHT`.
pub(super) const PAWN: u32 = 1 << 14;
pub(super) const KNIGHT: u32 = 1 << 15;
pub(super) const DIAGONAL: u32 = 1 << 16;
pub(super) const STRAIGHT: u32 = 1 << 17;
pub(super) const KING: u32 = 1 << 18;
/// The piece that lands has the first four of those flags, shifted by this.
pub(super) const LANDS: u32 = 5;

pub(super) const PAWN_CAPTURE: u32 = 1 << 23;
pub(super) const CASTLE: u32 = 1 << 24;
pub(super) const SAYS_CAPTURE: u32 = 1 << 25;
pub(super) const SAYS_CHECK: u32 = 1 << 26;
pub(super) const SAYS_MATE: u32 = 1 << 27;
pub(super) const MOVE: u32 = 1 << 28;

// These occur only in games with variations. A number has its value in the low 16 bits.
pub(super) const OPEN: u32 = 1 << 29;
pub(super) const CLOSE: u32 = 1 << 30;
pub(super) const NUMBER: u32 = 1 << 31;

const ROLES: [u32; 6] = [PAWN, KNIGHT, DIAGONAL, STRAIGHT, DIAGONAL | STRAIGHT, KING];

/// The code of a move, unless reading it takes the plain path's judgement.
pub(super) fn encode(written: San, language: &Language) -> Option<u32> {
    let flag = |flag, set: bool| if set { flag } else { 0 };
    let marks = MOVE
        | flag(SAYS_CAPTURE, written.capture)
        | flag(SAYS_CHECK, written.mark != Mark::None)
        | flag(SAYS_MATE, written.mark == Mark::Mate);
    let (Intent::Step(Step { role: Some(role), to, promotion, .. }), Shape::Step { file, rank, .. }) =
        (written.intent(language)?, written.shape)
    else {
        let Shape::Castle(wing) = written.shape else { return None };
        return Some(marks | CASTLE | KING | wing.targets(0).0.index() as u32);
    };
    let pawn = role == Role::Pawn;
    let pawn_capture = pawn && file.is_some_and(|file| file.abs_diff(to.file()) == 1);
    let promotes = pawn && Bitboard::BACK_RANKS.has(to);
    let plain_pawn = pawn_capture || file.is_none() && !written.capture;
    if pawn && !plain_pawn || promotion.map_or(promotes, |role| !promotes || !Role::PROMOTIONS.contains(&role)) {
        return None;
    }
    let file = file.or(pawn.then_some(to.file())).map_or(NO_FILE, |file| u32::from(file) << FILE_SHIFT);
    let rank = rank.map_or(NO_RANK, |rank| u32::from(rank) << RANK_SHIFT);
    let lands = (ROLES[promotion.unwrap_or(role) as usize] & !KING) << LANDS;
    Some(
        marks
            | to.index() as u32
            | file
            | rank
            | ROLES[role as usize]
            | lands
            | flag(PAWN_CAPTURE | SAYS_CAPTURE, pawn_capture),
    )
}

/// The moving piece and what it is promoted to; a pawn where there is no promotion.
#[inline]
pub(super) fn roles(code: u32) -> (Role, Role) {
    static BY_FLAGS: [Role; 16] = {
        let (mut table, mut index) = ([Role::King; 16], 0);
        while index < 5 {
            table[(ROLES[index] / PAWN) as usize] = Role::ALL[index];
            index += 1;
        }
        table
    };
    let role_of = |flags: u32| BY_FLAGS[(flags / PAWN) as usize & 15];
    let (role, lands) = (role_of(code), role_of(code >> LANDS));
    (role, if lands == role { Role::Pawn } else { lands })
}

/// The legal move that a code stands for.
#[inline(always)]
pub(super) fn resolve(code: u32, position: &Position) -> Option<Move> {
    let to = Square::new(code);
    if code & CASTLE != 0 {
        return position.castle(if to.file() > 4 { Wing::King } else { Wing::Queen }).ok();
    }
    let hint = |shift: u32, none: u32, line: fn(u8) -> Bitboard| {
        line((code >> shift) as u8 & 7) | Bitboard(u64::from(code & none != 0).wrapping_neg())
    };
    let (role, promotion) = roles(code);
    let from = hint(FILE_SHIFT, NO_FILE, Bitboard::file) & hint(RANK_SHIFT, NO_RANK, Bitboard::rank);
    position.resolve_step(Step {
        role: Some(role),
        from,
        to,
        promotion: (promotion != Role::Pawn).then_some(promotion),
    })
}
