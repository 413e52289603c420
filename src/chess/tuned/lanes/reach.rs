//! Where a written move can come from.

use super::boards::Boards;
use super::rays::{Rays, along};
use super::squares::{Lines, Squares, around, downwards, ranks};
use super::written::{Kind, Written};
use crate::chess::tuned::code;
use crate::chess::tuned::kernel::Lane;

/// By a pawn's target rank, the ranks that it may step from.
const STEPS_FROM: [u8; 16] = [0, 0, 2, 2 | 4, 8, 16, 32, 64, 0, 0, 0, 0, 0, 0, 0, 0];
/// By a file's or a rank's number, the bits of those that lie one and two away.
const ONE_AWAY: [u8; 16] = away(1);
const TWO_AWAY: [u8; 16] = away(2);

const fn away(distance: u32) -> [u8; 16] {
    let (mut table, mut number) = ([0; 16], 0);
    while number < 8 {
        table[number] = (1u8 << number) << distance | (1u8 << number) >> distance;
        number += 1;
    }
    table
}

impl<L: Lane> Boards<L> {
    /// The squares from which the mover's kind of piece gets to the target, whose rank has some `occupied` files. They
    /// are those that it will attack, so most checks cost nothing more.
    #[inline(always)]
    pub fn reach(&self, written: Written<L>, occupied: L) -> Squares<L> {
        let (to, mover) = (written.target(), written.mover());
        let (file, none) = (to.file_bit(), occupied.filled(0));
        let source = Rays::new(file & mover.diagonal, file & mover.straight);
        let near = self.near(written, occupied);
        let far = Lines { files: to.file.look_up(ONE_AWAY), ranks: to.rank.look_up(TWO_AWAY) & mover.knight };

        let (mut reach, mut rays) = ([none; 8], Rays::new(none, none));
        downwards!(|rank| {
            reach[rank] = near.ranks.has_bit(rank).pick(near.files, rays.files());
            rays.advance_from(self.occupied[rank], source, to.rank.is(rank as u8));
        });
        let (boards, below) = (self.afresh(), std::hint::black_box(&reach));
        rays = Rays::new(none, none);
        ranks!(|rank| {
            let files = far.ranks.has_bit(rank).pick(far.files, below[rank] | rays.files());
            rays.advance_from(boards.occupied[rank], source, to.rank.is(rank as u8));
            files
        })
    }

    /// The sources on the target's rank or next to it, and that of a pawn's double step.
    #[inline(always)]
    fn near(&self, written: Written<L>, occupied: L) -> Lines<L> {
        let (to, mover, king) = (written.target(), written.mover(), self.kings[0]);
        let sideways = Lines { files: along(to.file_bit() & mover.straight, occupied), ranks: to.rank_bit() };
        let leap = Lines { files: to.file.look_up(TWO_AWAY), ranks: to.rank.look_up(ONE_AWAY) };
        let of_king = Lines {
            files: king.file_bit() & (around(to.file_bit()) | written.has(code::CASTLE)),
            ranks: king.rank_bit() & around(to.rank_bit()),
        };
        let may_step_twice = written.has(code::PAWN_STEP) & (self.occupied[2] & to.file_bit()).is(0);
        let of_pawn = Lines {
            files: written.origins().files,
            ranks: may_step_twice.pick(to.rank.look_up(STEPS_FROM), to.rank_bit() >> 1),
        };
        sideways
            .or_in(mover.knight, leap)
            .or_in(written.has(code::KING), of_king)
            .or_in(written.has(code::PAWN), of_pawn)
    }

    /// The mover's pieces of the move's kind among some files of a rank. The king passes for a pawn.
    #[inline(always)]
    pub fn movers(&self, mover: Kind<L>, rank: usize, files: L) -> L {
        let slides_otherwise = self.diagonal[rank] ^ mover.diagonal | self.straight[rank] ^ mover.straight;
        files & self.ours[rank] & !(slides_otherwise | self.knights[rank] ^ mover.knight)
    }
}
