//! A set of squares for each lane. It takes a vector for each rank, whose bytes have a bit for each file.

use crate::chess::tuned::kernel::Lane;

pub(super) type Squares<L> = [L; 8];

/// The value of an expression for each rank. A closure might be compiled apart, without the instruction set.
macro_rules! ranks {
    (|$rank:ident| $value:expr) => {
        ranks!(|$rank| $value; 0 1 2 3 4 5 6 7)
    };
    (|$rank:ident| $value:expr; $($number:literal)*) => {
        [$({
            let $rank: usize = $number;
            $value
        }),*]
    };
}

pub(super) use ranks;

/// Runs a statement for each rank from the first to the last. A loop this long would not be written out.
macro_rules! upwards {
    (|$rank:ident| $step:expr) => {
        let _: [(); 8] = $crate::chess::tuned::lanes::squares::ranks!(|$rank| $step; 0 1 2 3 4 5 6 7);
    };
}
pub(super) use upwards;

/// Runs a body for each rank, from the last rank to the first.
macro_rules! downwards {
    (|$rank:ident| $step:expr) => {
        let _: [(); 8] = $crate::chess::tuned::lanes::squares::ranks!(|$rank| $step; 7 6 5 4 3 2 1 0);
    };
}
pub(super) use downwards;

/// A file's or a rank's bit by its number. Any number after the last stands for all.
pub(super) const BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 255, 255, 255, 255, 255, 255, 255, 255];

/// The bits that lie so far from some, either way.
#[inline(always)]
pub(super) fn beside<L: Lane>(bits: L, distance: u32) -> L {
    bits << distance | bits >> distance
}

/// The squares as the other side sees them.
#[inline(always)]
pub(super) fn flipped<L: Lane>(squares: &Squares<L>) -> Squares<L> {
    ranks!(|rank| squares[7 - rank])
}

/// A bit and those next to it.
#[inline(always)]
pub(super) fn around<L: Lane>(bit: L) -> L {
    bit | beside(bit, 1)
}

/// One square for each lane, by numbers.
#[derive(Clone, Copy)]
pub(super) struct Spot<L> {
    pub file: L,
    pub rank: L,
}

impl<L: Lane> Spot<L> {
    #[inline(always)]
    pub fn file_bit(self) -> L {
        self.file.look_up(BITS)
    }

    #[inline(always)]
    pub fn rank_bit(self) -> L {
        self.rank.look_up(BITS)
    }

    /// The square as the other side sees it.
    #[inline(always)]
    pub fn turned(self) -> Self {
        Self { rank: self.rank ^ 7, ..self }
    }
}

/// Some files and some ranks for each lane, as bits.
#[derive(Clone, Copy)]
pub(super) struct Lines<L> {
    pub files: L,
    pub ranks: L,
}

impl<L: Lane> Lines<L> {
    #[inline(always)]
    pub fn through(squares: &Squares<L>) -> Self {
        let (mut files, mut vacant) = (squares[0].filled(0), squares[0].filled(0));
        for &on_rank in squares {
            files = files | on_rank;
            vacant = vacant.shifted_in(on_rank.is(0));
        }
        Self { files, ranks: !vacant }
    }

    /// The others in some lanes.
    #[inline(always)]
    pub fn or_in(self, lanes: L, other: Self) -> Self {
        Self { files: lanes.pick(other.files, self.files), ranks: lanes.pick(other.ranks, self.ranks) }
    }

    /// Not zero where the lines cross more than once.
    #[inline(always)]
    pub fn several(self) -> L {
        self.files & (self.files - 1) | self.ranks & (self.ranks - 1)
    }

    /// Where they cross, if they do so once.
    #[inline(always)]
    pub fn spot(self) -> Spot<L> {
        Spot { file: number(self.files), rank: number(self.ranks) }
    }
}

/// The number of the single bit that each lane has.
#[inline(always)]
fn number<L: Lane>(bit: L) -> L {
    const LOW: [u8; 16] = [0, 0, 1, 0, 2, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0];
    const HIGH: [u8; 16] = [0, 4, 5, 0, 6, 0, 0, 0, 7, 0, 0, 0, 0, 0, 0, 0];
    (bit & 15).look_up(LOW) | (bit >> 4).look_up(HIGH)
}

/// The first of some squares.
#[inline(always)]
pub(super) fn lowest<L: Lane>(squares: &Squares<L>) -> Squares<L> {
    let (mut first, mut is_sought) = (*squares, squares[0].filled(!0));
    for files in &mut first {
        *files = *files & !(*files - 1) & is_sought;
        is_sought = is_sought & files.is(0);
    }
    first
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::tuned::kernel::Kernel;
    use crate::chess::tuned::portable::Portable;

    #[test]
    fn the_first_of_some_squares_is_found_by_its_file_and_rank() {
        let squares = [0, 0, 0x60, 0, 0, 0x01, 0, 0].map(|files| Portable.lane().filled(files));
        let (all, first) = (Lines::through(&squares), Lines::through(&lowest(&squares)));
        assert_eq!([all.files, all.ranks].map(|lane| lane.part(0)[0]), [0x61, 0x24]);
        assert_eq!([first.spot().file, first.spot().rank].map(|lane| lane.part(0)[0]), [5, 2]);
        assert!(all.several().any() && !first.several().any());
    }
}
