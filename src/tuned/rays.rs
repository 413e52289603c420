//! What a square sees. A board has a byte for each rank, so its lines come from lookups in tables of sixteen bytes.

use std::sync::LazyLock;

use super::code;
use super::kernel::Lane;
use super::portable::One;
use crate::rules::Square;

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
/// Each byte holds its rank, raised by a table's length so that no subtraction borrows from its neighbour.
const RANKS: u64 = 0x1716_1514_1312_1110;

/// A file's bit. Past either edge of the board there is none.
const FILE: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
const WHOLE_RANK: [u8; 16] = [255, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

/// A leaper's squares: by the distance in ranks, the half of `files` that applies; and there, by its file, what it
/// reaches on that rank.
struct Leaps {
    half: [u8; 16],
    files: [u8; 16],
}

impl Leaps {
    /// It reaches two neighbouring distances in ranks, from `nearer` on; `reached` has its files there from the c-file.
    const fn new(nearer: usize, reached: [u32; 2]) -> Self {
        let (mut half, mut files, mut entry) = ([OUT_OF_REACH; 16], [0; 16], 0);
        while entry < 16 {
            files[entry] = (reached[entry / 8] << (entry % 8) >> 2) as u8;
            let ranks = nearer + entry / 8;
            half[ranks] = entry as u8 & 8;
            half[(16 - ranks) % 16] = entry as u8 & 8;
            entry += 1;
        }
        Self { half, files }
    }
}

/// An index that gives zero.
const OUT_OF_REACH: u8 = 128;
const KNIGHT: Leaps = Leaps::new(1, [0b10001, 0b01010]);
const KING: Leaps = Leaps::new(0, [0b01010, 0b01110]);

/// A square in each lane, and the squares that it has to do with on an empty board.
#[derive(Clone, Copy)]
pub(super) struct Spot<L> {
    pub bit: L,
    pub rank: L,
    file: L,
    rising: L,
    falling: L,
    pub knight: L,
    pub king: L,
}

impl<L: Lane> Spot<L> {
    /// The first two bytes of `place` are the file and the rank.
    #[inline(always)]
    pub fn new(place: L) -> Self {
        static ALL: LazyLock<[Spot<One>; 64]> = LazyLock::new(|| {
            std::array::from_fn(|index| Spot::computed(One::new(code::place(Square::new(index as u32)).into())))
        });
        let Some(single) = place.single() else { return Self::computed(place) };
        let known = &ALL[code::target(single as u32).index()];
        Self {
            bit: place.filled(known.bit.0),
            rank: place.filled(known.rank.0),
            file: place.filled(known.file.0),
            rising: place.filled(known.rising.0),
            falling: place.filled(known.falling.0),
            knight: place.filled(known.knight.0),
            king: place.filled(known.king.0),
        }
    }

    #[inline(always)]
    fn computed(place: L) -> Self {
        let (files, ranks_up) = (place.spread(0), place.filled(RANKS) - place.spread(1));
        let (file, rank) = (files.look_up(FILE), ranks_up.look_up(WHOLE_RANK));
        Self {
            bit: file & rank,
            rank,
            file,
            rising: (files + ranks_up).look_up(FILE),
            falling: (files + 32 * EACH_BYTE - ranks_up).look_up(FILE),
            knight: (files + ranks_up.look_up(KNIGHT.half)).look_up(KNIGHT.files),
            king: (files + ranks_up.look_up(KING.half)).look_up(KING.files),
        }
    }

    /// Both diagonals through it.
    #[inline(always)]
    pub fn diagonals(self) -> L {
        self.rising | self.falling
    }

    /// The nearest pieces both ways along a line with one square to a rank. Subtracting the square borrows from the
    /// nearest above, and on the board turned upside down from the nearest below.
    #[inline(always)]
    fn nearest_of(self, pieces: L) -> L {
        pieces & !((pieces - self.bit) & (pieces.flipped() - self.bit.flipped()).flipped())
    }

    /// The nearest piece in each of the four diagonal directions, and in each of the four straight ones.
    #[inline(always)]
    pub fn nearest(self, occupied: L) -> (L, L) {
        let others = occupied & !self.bit;
        let beside = others & self.rank;
        let sideways = beside & !(beside - self.bit) | (beside & (self.bit - 1)).highest();
        let diagonal = self.nearest_of(others & self.rising) | self.nearest_of(others & self.falling);
        (diagonal, self.nearest_of(others & self.file) | sideways)
    }

    /// The sliders that attack the square.
    #[inline(always)]
    pub fn sliders(self, occupied: L, diagonal: L, straight: L) -> L {
        let (on_diagonals, on_straights) = self.nearest(occupied);
        on_diagonals & diagonal | on_straights & straight
    }
}

/// The squares of a file, which each byte names. Any number after the last file stands for the whole board.
#[inline(always)]
pub(super) fn file_or_board<L: Lane>(files: L) -> L {
    files.look_up([1, 2, 4, 8, 16, 32, 64, 128, 255, 255, 255, 255, 255, 255, 255, 255])
}
