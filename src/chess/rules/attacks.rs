//! Article 3: the squares that each piece attacks, from tables built at compile time.

use super::{Bitboard, Color, Role, Square};

type Steps<'a> = &'a [(i8, i8)];

/// The squares reached from each square by up to `range` of any one step.
const fn table(steps: Steps, range: i8) -> [u64; 64] {
    let mut table = [0; 64];
    let mut entry = 0;
    while entry < 64 * steps.len() {
        let (square, (files, ranks)) = (entry % 64, steps[entry / 64]);
        let mut taken = 1;
        while taken <= range {
            let (file, rank) = (square as i8 % 8 + files * taken, square as i8 / 8 + ranks * taken);
            if 0 <= file && file < 8 && 0 <= rank && rank < 8 {
                table[square] |= 1 << (rank * 8 + file);
            }
            taken += 1;
        }
        entry += 1;
    }
    table
}

static KNIGHT: [u64; 64] = table(&[(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)], 1);
static KING: [u64; 64] = table(&[(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)], 1);
static PAWN: [[u64; 64]; 2] = [table(&[(-1, 1), (1, 1)], 1), table(&[(-1, -1), (1, -1)], 1)];
static FILE: [u64; 64] = table(&[(0, 1), (0, -1)], 7);
static RANK: [u64; 64] = table(&[(1, 0), (-1, 0)], 7);
static RISING: [u64; 64] = table(&[(1, 1), (-1, -1)], 7);
static FALLING: [u64; 64] = table(&[(1, -1), (-1, 1)], 7);

/// For each file and each filling of a rank's six inner squares, what a rook sees along the rank.
static ALONG_RANK: [[u8; 64]; 8] = {
    let mut table = [[0; 64]; 8];
    let mut entry = 0;
    while entry < 8 * 64 {
        let (rook, occupied) = (1u8 << (entry / 64), ((entry % 64) << 1) as u8);
        let others = occupied & !rook;
        let east = others.wrapping_sub(rook.wrapping_mul(2));
        let west = others.reverse_bits().wrapping_sub(rook.reverse_bits().wrapping_mul(2)).reverse_bits();
        table[entry / 64][entry % 64] = east ^ west;
        entry += 1;
    }
    table
};

/// The line through two squares, less the first; empty when they share none.
static LINE: [[u64; 64]; 64] = {
    let mut table = [[0; 64]; 64];
    let mut entry = 0;
    while entry < 64 * 64 * 4 {
        let (from, to) = (entry / 256, entry / 4 % 64);
        let line = [FILE[from], RANK[from], RISING[from], FALLING[from]][entry % 4];
        if line >> to & 1 == 1 {
            table[from][to] = line;
        }
        entry += 1;
    }
    table
};

/// Sliding along a line that has one square a rank. A subtraction borrows up to the first blocker, and the same
/// subtraction on the board turned upside down finds the blocker the other way.
fn slide(square: Square, line: u64, occupied: Bitboard) -> u64 {
    let (blockers, bit) = (occupied.0 & line, square.bit().0);
    let down = blockers.swap_bytes().wrapping_sub(bit.swap_bytes()).swap_bytes();
    (blockers.wrapping_sub(bit) ^ down) & line
}

/// Article 3.2.
#[inline]
pub(crate) fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    Bitboard(slide(square, RISING[square.index()], occupied) | slide(square, FALLING[square.index()], occupied))
}

/// Article 3.3.
#[inline]
pub(crate) fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    let shift = square.index() & 56;
    let along = ALONG_RANK[square.file() as usize][(occupied.0 >> (shift + 1)) as usize & 63];
    Bitboard(slide(square, FILE[square.index()], occupied) | u64::from(along) << shift)
}

/// Article 3.6.
#[inline]
pub(crate) fn knight(square: Square) -> Bitboard {
    Bitboard(KNIGHT[square.index()])
}

/// Article 3.8.1.
#[inline]
pub(crate) fn king(square: Square) -> Bitboard {
    Bitboard(KING[square.index()])
}

/// Article 3.7.3.
#[inline]
pub(crate) fn pawn(color: Color, square: Square) -> Bitboard {
    Bitboard(PAWN[color as usize][square.index()])
}

#[inline(always)]
pub(crate) fn of(role: Role, color: Color, square: Square, occupied: Bitboard) -> Bitboard {
    match role {
        Role::Pawn => pawn(color, square),
        Role::Knight => knight(square),
        Role::Bishop => bishop(square, occupied),
        Role::Rook => rook(square, occupied),
        Role::Queen => bishop(square, occupied) | rook(square, occupied),
        Role::King => king(square),
    }
}

/// The squares that a piece other than a pawn reaches on an empty board.
#[inline(always)]
pub(crate) fn unblocked(role: Role, square: Square) -> Bitboard {
    static BY_ROLE: [[u64; 64]; 6] = {
        let (mut table, mut at) = ([[0; 64], KNIGHT, [0; 64], [0; 64], [0; 64], KING], 0);
        while at < 64 {
            table[Role::Bishop as usize][at] = RISING[at] | FALLING[at];
            table[Role::Rook as usize][at] = FILE[at] | RANK[at];
            table[Role::Queen as usize][at] = RISING[at] | FALLING[at] | FILE[at] | RANK[at];
            at += 1;
        }
        table
    };
    Bitboard(BY_ROLE[role as usize][square.index()])
}

/// A bishop's squares on an empty board.
#[inline]
pub(crate) fn diagonals(square: Square) -> Bitboard {
    unblocked(Role::Bishop, square)
}

/// A rook's squares on an empty board.
#[inline]
pub(crate) fn straights(square: Square) -> Bitboard {
    unblocked(Role::Rook, square)
}

/// The rank, file or diagonal through both squares, less `from`.
#[inline]
pub(crate) fn line(from: Square, to: Square) -> Bitboard {
    Bitboard(LINE[from.index()][to.index()])
}

/// The squares strictly between two on one line.
#[inline]
pub(crate) fn between(from: Square, to: Square) -> Bitboard {
    line(from, to) & Bitboard((!0 << from.index()) ^ (!0 << to.index())) & !to.bit()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn squares(names: &str) -> Bitboard {
        names.split(' ').filter_map(Square::from_name).collect()
    }

    #[test]
    fn a_line_piece_sees_up_to_the_first_piece_in_each_direction() {
        let (d4, occupied) = (Square::from_name("d4").unwrap(), squares("d6 d7 b4 e4 d3 f6 c3 c5 e3"));
        assert_eq!(rook(d4, occupied), squares("d5 d6 c4 b4 e4 d3"));
        assert_eq!(bishop(d4, occupied), squares("e5 f6 c3 c5 e3"));
    }

    #[test]
    fn nothing_wraps_around_the_edge() {
        let [a1, h4, h8] = ["a1", "h4", "h8"].map(|name| Square::from_name(name).unwrap());
        assert_eq!(
            (knight(a1), king(h8), pawn(Color::Black, h4)),
            (squares("b3 c2"), squares("g8 g7 h7"), squares("g3"))
        );
        assert_eq!((between(a1, h8), between(a1, h4)), (squares("b2 c3 d4 e5 f6 g7"), Bitboard::EMPTY));
    }
}
