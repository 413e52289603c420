//! What a square sees, computed in every lane by shifts, since lanes cannot share a table lookup.

use super::kernel::Lane;

const A_FILE: u64 = 0x0101_0101_0101_0101;
/// The squares that a knight or king reaches with a higher number, from square 0 of a board that wraps around.
const KNIGHT_UP: u64 = 1 << 6 | 1 << 10 | 1 << 15 | 1 << 17;
const KING_UP: u64 = 1 << 1 | 1 << 7 | 1 << 8 | 1 << 9;

/// The steps along a line that raise a square's number. Each has a twin that lowers it.
const EAST: u64 = 1;
const NORTH_WEST: u64 = 7;
const NORTH: u64 = 8;
const NORTH_EAST: u64 = 9;

/// A square in each lane, with the masks that keep patterns from wrapping around the board's edge.
#[derive(Clone, Copy)]
pub(super) struct Spot<L> {
    number: L,
    from_end: L,
    /// The files to either side.
    west: L,
    east: L,
    /// Six files that include all within two of the square.
    near: L,
}

impl<L: Lane> Spot<L> {
    #[inline(always)]
    pub fn new(number: L) -> Self {
        let file = L::all(A_FILE) << (number & L::all(7));
        let west = file - L::all(A_FILE);
        let near = L::all(A_FILE * 0x3F) << (number >> L::all(1) & L::all(2));
        Self { number, from_end: number ^ L::all(63), west, east: !(west | file), near }
    }

    #[inline(always)]
    fn up(self, pattern: u64) -> L {
        L::all(pattern) << self.number
    }

    #[inline(always)]
    fn down(self, pattern: u64) -> L {
        L::all(pattern.reverse_bits()) >> self.from_end
    }

    #[inline(always)]
    pub fn knight(self) -> L {
        (self.up(KNIGHT_UP) | self.down(KNIGHT_UP)) & self.near
    }

    #[inline(always)]
    pub fn king(self) -> L {
        (self.up(KING_UP) | self.down(KING_UP)) & self.near
    }

    /// The squares from which a pawn of one side attacks this one.
    #[inline(always)]
    pub fn pawn_origins(self, white: bool) -> L {
        let pattern = 1 << 7 | 1 << 9;
        (if white { self.down(pattern) } else { self.up(pattern) }) & self.near
    }

    /// The rays of rising and of falling numbers along one line, on an empty board.
    #[inline(always)]
    fn rays(self, step: u64) -> (L, L) {
        let pattern = (1..8).fold(0, |pattern, steps| pattern | 1 << (steps * step));
        let (up, down) = (self.up(pattern), self.down(pattern));
        match step {
            NORTH => (up, down),
            NORTH_WEST => (up & self.west, down & self.east),
            _ => (up & self.east, down & self.west),
        }
    }

    #[inline(always)]
    fn nearest_along(self, step: u64, occupied: L) -> L {
        let (up, down) = self.rays(step);
        (up & occupied).lowest() | (down & occupied).highest(step)
    }

    /// The nearest piece in each of the four diagonal directions, and in each of the four straight ones.
    #[inline(always)]
    pub fn nearest(self, occupied: L) -> (L, L) {
        let diagonal = self.nearest_along(NORTH_EAST, occupied) | self.nearest_along(NORTH_WEST, occupied);
        (diagonal, self.nearest_along(NORTH, occupied) | self.nearest_along(EAST, occupied))
    }

    /// Not zero where one of `sliders` is the nearest piece along a line. Downwards, the nearest is the highest bit
    /// (never h8), so it belongs to whichever of two sets is the greater number.
    #[inline(always)]
    fn threat_along(self, step: u64, occupied: L, sliders: L) -> L {
        let (up, down) = self.rays(step);
        (up & occupied).lowest() & sliders | (down & sliders).above(down & (occupied ^ sliders))
    }

    /// Not zero where a slider attacks the square.
    #[inline(always)]
    pub fn slider_threat(self, occupied: L, diagonal: L, straight: L) -> L {
        self.threat_along(NORTH_EAST, occupied, diagonal)
            | self.threat_along(NORTH_WEST, occupied, diagonal)
            | self.threat_along(NORTH, occupied, straight)
            | self.threat_along(EAST, occupied, straight)
    }
}
