//! Watches the lanes for a position that stands five times. It may raise a false alarm, but misses none.

use super::squares::Spot;
use crate::chess::replay::ending::FIVEFOLD_PLIES;
use crate::chess::tuned::kernel::Lane;

/// The quiet plies that are remembered. A line with more is not for the lanes.
pub(super) const MEMORY: usize = 128;
/// The plies that are searched between two branches.
const STRIDE: usize = 16;

pub(super) struct Recurrence<L> {
    /// The latest positions' signatures, by their plies. One is the sum over all moves so far of a number for the
    /// square entered, less one for the square left.
    signatures: [L; MEMORY],
    plies: usize,
}

/// Any numbers will do in which a file and a rank do not simply add up.
#[inline(always)]
fn number<L: Lane>(spot: Spot<L>) -> L {
    const FILES: [u8; 16] = [0x1B, 0xA7, 0x52, 0xE9, 0x3C, 0x85, 0xD0, 0x6E, 0, 0, 0, 0, 0, 0, 0, 0];
    const RANKS: [u8; 16] = [0x94, 0x2F, 0xC1, 0x78, 0xB3, 0x0D, 0x66, 0xFA, 0, 0, 0, 0, 0, 0, 0, 0];
    spot.file.look_up(FILES) ^ spot.rank.look_up(RANKS)
}

/// Whether each number is at least so large. The numbers must be below 128.
#[inline(always)]
fn at_least<L: Lane>(numbers: L, least: usize) -> L {
    (numbers + (128 - least) as u8).has(128)
}

impl<L: Lane> Recurrence<L> {
    #[inline(always)]
    pub fn new(zeros: L) -> Self {
        Self { signatures: [zeros; MEMORY], plies: 0 }
    }

    /// Notes a move, after which so many plies have been quiet. Not zero where the position may stand the fifth time.
    #[inline(always)]
    pub fn visit(&mut self, from: Spot<L>, to: Spot<L>, quiet: L) -> L {
        let signature = self.signatures[self.plies % MEMORY] + number(to) - number(from);
        self.plies += 1;
        let is_stalled = at_least(quiet, FIVEFOLD_PLIES as usize);
        let (mut earlier, mut searched) = (quiet.filled(0), 0);
        while searched < MEMORY && (is_stalled & at_least(quiet, searched + 2)).any() {
            for step in 1..STRIDE / 2 + 1 {
                let before = self.plies.wrapping_sub(searched + 2 * step);
                earlier = earlier - signature.equal(self.signatures[before % MEMORY]);
            }
            searched += STRIDE;
        }
        self.signatures[self.plies % MEMORY] = signature;
        is_stalled & at_least(earlier, 4)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::tuned::kernel::Kernel;
    use crate::chess::tuned::portable::Portable;

    #[test]
    fn the_alarm_is_raised_when_a_position_stands_the_fifth_time() {
        let zeros = Portable.lane();
        let spot = |(file, rank)| Spot { file: zeros.filled(file), rank: zeros.filled(rank) };
        // Both sides see their squares from their own side.
        let there_and_back = [((6, 0), (5, 2)), ((1, 0), (2, 2)), ((5, 2), (6, 0)), ((2, 2), (1, 0))];
        let mut recurrence = Recurrence::new(zeros);
        let mut moves = there_and_back.into_iter().cycle().zip(1..100);
        let alarm =
            moves.find(|&((from, to), quiet)| recurrence.visit(spot(from), spot(to), zeros.filled(quiet)).any());
        assert_eq!(alarm.map(|(_, plies)| plies), Some(16));
    }
}
