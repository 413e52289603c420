//! The rays of bishops, rooks and queens. They are swept up the board or down it, a rank at a time.

use crate::chess::tuned::kernel::Lane;

/// The files at which some rays cross one rank, by the way that they lean.
#[derive(Clone, Copy)]
pub(super) struct Rays<L> {
    east: L,
    ahead: L,
    west: L,
}

impl<L: Lane> Rays<L> {
    /// The rays that start on some files.
    #[inline(always)]
    pub fn new(diagonal: L, straight: L) -> Self {
        Self { east: diagonal, ahead: straight, west: diagonal }
    }

    #[inline(always)]
    pub fn files(self) -> L {
        self.east | self.ahead | self.west
    }

    /// Goes on to the next rank, with those that meet no piece on this one and those that start here.
    #[inline(always)]
    pub fn advance(&mut self, occupied: L, new: Self) {
        self.east = (self.east & !occupied | new.east) << 1;
        self.ahead = self.ahead & !occupied | new.ahead;
        self.west = (self.west & !occupied | new.west) >> 1;
    }

    /// Advances the rays where all rays of a lane have one source, which is on this rank in some `lanes`.
    #[inline(always)]
    pub fn advance_from(&mut self, occupied: L, source: Self, lanes: L) {
        self.east = lanes.pick(source.east, self.east & !occupied) << 1;
        self.ahead = lanes.pick(source.ahead, self.ahead & !occupied);
        self.west = lanes.pick(source.west, self.west & !occupied) >> 1;
    }
}

/// What sliders reach on their own line, which has a bit for each square.
#[inline(always)]
pub(super) fn along<L: Lane>(sliders: L, occupied: L) -> L {
    let occupied = occupied | sliders;
    // The subtraction borrows from the next piece.
    let east = occupied ^ (occupied - (sliders << 1));
    let (mut west, mut open) = (sliders, !occupied);
    for distance in [1, 2, 4] {
        west = west | open & west >> distance;
        open = open & open >> distance;
    }
    east | west >> 1
}
