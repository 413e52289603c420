//! A token of movetext in 32 bits, laid out so that the lanes can test each fact with one instruction.

use crate::chess::notation::{Language, Mark, San, Shape};
use crate::chess::rules::{Bitboard, File, Intent, Move, Position, Rank, Role, Square, Step, Wing};

// The low bits of the four bytes are the target's file and rank, and the file and rank that the move says it leaves.
// For castling, the target is that of the white king. A drop has none of the flags of a moving piece, and the number
// of its piece, from 1, in place of the rank. A move that is given by its squares alone, such as `g1f3`, has none of those
// flags either, and says its rank.

pub(super) const FILE_BYTE: u8 = 2;
/// Stands for the file, if none is given.
const ANY_FILE: u32 = 8;
const RANK_SHIFT: u32 = 24;
pub(super) const SAYS_RANK: u32 = 1 << 27;

// The moving piece. A queen is both `DIAGONAL` and `STRAIGHT`.
pub(super) const PAWN: u32 = 1 << 3;
pub(super) const KNIGHT: u32 = 1 << 4;
pub(super) const DIAGONAL: u32 = 1 << 5;
pub(super) const STRAIGHT: u32 = 1 << 6;
pub(super) const KING: u32 = 1 << 7;
/// A promotion has the flags of the new piece, shifted by this.
const BECOMES: u32 = 8;
pub(super) const PROMOTES: u32 = (KNIGHT | DIAGONAL | STRAIGHT) << BECOMES;

pub(super) const PAWN_STEP: u32 = 1 << 11;
pub(super) const PAWN_CAPTURE: u32 = 1 << 15;
pub(super) const CASTLE: u32 = 1 << 20;
pub(super) const SAYS_CAPTURE: u32 = 1 << 21;
pub(super) const SAYS_CHECK: u32 = 1 << 22;
pub(super) const SAYS_MATE: u32 = 1 << 23;
pub(super) const MOVE: u32 = 1 << 28;

/// Variations start from the position before this move.
pub(super) const FORK: u32 = 1 << 29;

// Tokens other than moves.
pub(super) const OPEN: u32 = 1 << 30;
pub(super) const CLOSE: u32 = 1 << 31;

const ROLES: [u32; 6] = [PAWN, KNIGHT, DIAGONAL, STRAIGHT, DIAGONAL | STRAIGHT, KING];

/// A square as the target of a code.
#[inline(always)]
fn place(square: Square) -> u32 {
    square.file() as u32 | (square.rank() as u32) << 8
}

#[inline(always)]
fn target(code: u32) -> Square {
    Square::new(code & 7 | code >> 5 & 56)
}

/// The code of a move, unless reading it takes the plain path's judgement.
pub(super) fn encode(written: San, language: &Language) -> Option<u32> {
    let flag = |flag, set: bool| if set { flag } else { 0 };
    let marks = MOVE
        | flag(SAYS_CAPTURE, written.capture)
        | flag(SAYS_CHECK, written.mark != Mark::None)
        | flag(SAYS_MATE, written.mark == Mark::Mate);
    if let Intent::Drop(role, to) = written.intent(language)? {
        return Some(marks | place(to) | (role as u32 + 1) << RANK_SHIFT);
    }
    let (Intent::Step(Step { role, to, promotion, .. }), Shape::Step { file, rank, .. }) =
        (written.intent(language)?, written.shape)
    else {
        let Shape::Castle(wing) = written.shape else { return (written.shape == Shape::Pass).then_some(marks) };
        return Some(marks | CASTLE | KING | ANY_FILE << (8 * FILE_BYTE) | place(wing.targets(Rank::First).0));
    };
    if promotion.is_some_and(|role| !Role::PROMOTIONS.contains(&role)) {
        return None;
    }
    let pawn = role == Some(Role::Pawn);
    let pawn_capture = pawn && file.is_some_and(|file| file.distance(to.file()) == 1);
    let promotes = pawn && Bitboard::BACK_RANKS.has(to);
    let plain_pawn = pawn_capture || file.is_none() && !written.capture;
    if pawn && !plain_pawn || role.is_some() && promotes != promotion.is_some() {
        return None;
    }
    let file = file.or(pawn.then_some(to.file())).map_or(ANY_FILE, |file| file as u32) << (8 * FILE_BYTE);
    let rank = rank.map_or(0, |rank| SAYS_RANK | (rank as u32) << RANK_SHIFT);
    let [mover, becomes] = [role, promotion].map(|role| role.map_or(0, |role| ROLES[role as usize]));
    let manner = if pawn_capture { PAWN_CAPTURE | SAYS_CAPTURE } else { flag(PAWN_STEP, pawn) };
    Some(marks | place(to) | file | rank | mover | becomes << BECOMES | manner)
}

/// The role of a code, by the four flags from [`PAWN`] on.
const BY_FLAGS: [Role; 16] = {
    let (mut table, mut index) = ([Role::King; 16], 0);
    while index < 5 {
        table[(ROLES[index] / PAWN) as usize] = Role::ALL[index];
        index += 1;
    }
    table
};

/// The roles of [`BY_FLAGS`] as numbers.
pub(super) const ROLE_NUMBERS: [u8; 16] = {
    let (mut table, mut flags) = ([0; 16], 0);
    while flags < 16 {
        table[flags] = BY_FLAGS[flags] as u8;
        flags += 1;
    }
    table
};

/// The moving piece and what it is promoted to; a pawn where there is no promotion.
#[inline(always)]
pub(super) fn roles(code: u32) -> (Role, Role) {
    let role_of = |flags: u32| BY_FLAGS[(flags / PAWN) as usize & 15];
    (role_of(code), if code & PROMOTES == 0 { Role::Pawn } else { role_of((code & PROMOTES) >> BECOMES) })
}

/// A pass, a drop and a move by its squares alone name no piece on the board, so the lanes doubt them.
#[inline(always)]
pub(super) fn names_no_mover(code: u32) -> bool {
    code & (PAWN | KNIGHT | DIAGONAL | STRAIGHT | KING) == 0
}

#[inline(always)]
pub(super) fn is_by_squares(code: u32) -> bool {
    names_no_mover(code) && code & SAYS_RANK != 0
}

#[inline(always)]
fn is_pass_or_drop(code: u32) -> bool {
    names_no_mover(code) && !is_by_squares(code)
}

/// The piece of a drop, or `None` for a pass.
fn dropped(code: u32) -> Option<Role> {
    Role::ALL.get((code as usize >> RANK_SHIFT & 7).checked_sub(1)?).copied()
}

#[inline(always)]
pub(super) fn is_pass(code: u32) -> bool {
    is_pass_or_drop(code) && dropped(code).is_none()
}

/// The legal move that a code stands for.
#[inline(always)]
pub(super) fn resolve(code: u32, position: &Position) -> Option<Move> {
    let to = target(code);
    if is_pass_or_drop(code) {
        return position.resolve(dropped(code).map_or(Intent::Pass, |role| Intent::Drop(role, to)));
    }
    if code & CASTLE != 0 {
        return position.resolve(Intent::Castle(if to.file() > File::E { Wing::King } else { Wing::Queen }));
    }
    if position.ending().is_some() {
        return None;
    }
    let hint = |line: Bitboard, is_given: bool| line | Bitboard(u64::from(!is_given).wrapping_neg());
    let (file, rank, (role, promotion)) = (code >> (8 * FILE_BYTE), code >> RANK_SHIFT, roles(code));
    let from = hint(Bitboard::file(File::new(file as u8)), file & ANY_FILE == 0)
        & hint(Bitboard::rank(Rank::new(rank as u8)), code & SAYS_RANK != 0);
    let step = Step { role: Some(role), from, to, promotion: (promotion != Role::Pawn).then_some(promotion) };
    if is_by_squares(code) {
        return position.resolve(Intent::Step(Step { role: None, ..step }));
    }
    position.resolve_step(step)
}
