//! Attacks on a king.

use super::boards::Boards;
use super::rays::{Rays, along};
use super::squares::{BITS, Spot, Squares, around, beside, downwards, upwards};
use crate::chess::tuned::kernel::Lane;

/// A line's own bit by the number of its file, which is zero once the line has left the board.
const ON_BOARD: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];

impl<L: Lane> Boards<L> {
    /// The files that the side to move attacks on the other king's rank, when `occupied` blocks the lines.
    #[inline(always)]
    pub fn attacks(&self, occupied: &Squares<L>) -> L {
        let [ours, king] = self.kings;
        let by_king = around(ours.file_bit()) & around(ours.rank_bit()).has_all(king.rank_bit());
        by_king
            | self.afresh().attacks_from_below(occupied)
            | self.afresh().attacks_from_above(std::hint::black_box(occupied))
    }

    /// The attacks of the pieces on lower ranks.
    #[inline(always)]
    fn attacks_from_below(&self, occupied: &Squares<L>) -> L {
        let (king, none) = (self.kings[1], self.clock.filled(0));
        let [mut slides, mut pawns, mut near_knights, mut far_knights] = [none; 4];
        let mut rays = Rays::new(none, none);
        upwards!(|rank| if rank < 7 {
            let ours = self.ours[rank];
            let (is_next, is_second) = (king.rank.is(rank as u8 + 1), king.rank.is(rank as u8 + 2));
            let (diagonal, straight, knights) =
                (self.diagonal[rank] & ours, self.straight[rank] & ours, self.knights[rank] & ours);
            rays.advance(occupied[rank], Rays::new(diagonal, straight));
            slides = is_next.pick(rays.files(), slides);
            // The king and the bishops pass for pawns, which attack nothing that they do not.
            pawns = is_next.pick(ours & !(knights | straight), pawns);
            near_knights = is_next.pick(knights, near_knights);
            far_knights = is_second.pick(knights, far_knights);
        });
        slides | beside(pawns | far_knights, 1) | beside(near_knights, 2)
    }

    /// The attacks of the pieces on higher ranks, and on the king's own.
    #[inline(always)]
    fn attacks_from_above(&self, occupied: &Squares<L>) -> L {
        let (king, none) = (self.kings[1], self.clock.filled(0));
        let [mut slides, mut level, mut blockers, mut near_knights, mut far_knights] = [none; 5];
        let mut rays = Rays::new(none, none);
        downwards!(|rank| {
            let (ours, is_here) = (self.ours[rank], king.rank.is(rank as u8));
            let (diagonal, straight, knights) =
                (self.diagonal[rank] & ours, self.straight[rank] & ours, self.knights[rank] & ours);
            slides = is_here.pick(rays.files(), slides);
            level = is_here.pick(straight, level);
            blockers = is_here.pick(occupied[rank], blockers);
            rays.advance(occupied[rank], Rays::new(diagonal, straight));
            if rank >= 1 {
                near_knights = king.rank.is((rank as u8).wrapping_sub(1)).pick(knights, near_knights);
            }
            if rank >= 2 {
                far_knights = king.rank.is((rank as u8).wrapping_sub(2)).pick(knights, far_knights);
            }
        });
        slides | along(level, blockers) | beside(far_knights, 1) | beside(near_knights, 2)
    }

    /// Whether the side to move could take the other king.
    #[inline(always)]
    pub fn takes_king(&self, occupied: &Squares<L>) -> L {
        self.attacks(occupied).has_all(self.kings[1].file_bit())
    }

    #[inline(always)]
    pub fn in_check(&self) -> L {
        let turned = self.turned();
        turned.takes_king(&turned.occupied)
    }

    /// Whether the side to move is in check along the line from its king to a square, or else along its king's file.
    #[inline(always)]
    pub fn is_checked_through(&self, square: Spot<L>) -> L {
        let (king, none) = (self.kings[0], self.clock.filled(0));
        let (east, north) = (square.file - king.file, square.rank - king.rank);
        let (rises, falls, is_level) = (east.equal(north), (east + north).is(0), north.is(0));
        let is_diagonal = rises | falls;
        // A truth value is minus one.
        let slope = falls - rises;
        let mut file = king.file + (king.rank & falls) - (king.rank & rises) - slope;
        let (mut vacant, mut harmless) = (none, none);
        let (mut level, mut blockers) = (none, none);
        upwards!(|rank| {
            file = file + slope;
            let (line, is_here) = ((file & 15).look_up(ON_BOARD), king.rank.is(rank as u8));
            let theirs = self.occupied[rank] ^ self.ours[rank];
            let sliders = is_diagonal.pick(self.diagonal[rank], self.straight[rank]) & theirs;
            vacant = vacant.shifted_in((self.occupied[rank] & line).is(0));
            harmless = harmless.shifted_in((sliders & line).is(0));
            level = is_here.pick(sliders, level);
            blockers = is_here.pick(self.occupied[rank], blockers);
        });
        let attacked = along(is_level.pick(level, !harmless), is_level.pick(blockers, !vacant));
        attacked.has_all(is_level.pick(king.file, king.rank).look_up(BITS))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::rules::{Bitboard, Position, attacks};
    use crate::chess::tuned::kernel::Kernel;
    use crate::chess::tuned::lanes::boards::Board;
    use crate::chess::tuned::portable::Portable;

    #[test]
    fn the_rank_of_the_king_is_attacked_where_the_rules_say_so() {
        let (mut random, mut position) = (fastrand::Rng::with_seed(1), Position::START);
        for _ in 0..3000 {
            let boards = Boards::new(Portable.lane(), &[Board::new(&position); _]).turned();
            let attacked = boards.attacks(&boards.occupied).part(0)[0];
            let open = Bitboard::rank(position.king(position.turn).rank()) & !position.side(!position.turn);
            for square in open {
                let is_attacked = position.is_attacked(square, !position.turn, position.occupied());
                assert_eq!(attacked >> square.file() as u8 & 1 == 1, is_attacked, "{square} in {position:?}");
            }
            let played = random.choice(position.legal_moves()).filter(|_| position.fullmove < 80);
            position = played.map_or(Position::START, |played| position.after(played));
        }
    }

    #[test]
    fn a_check_is_seen_through_the_squares_of_its_line() {
        let (mut random, mut position) = (fastrand::Rng::with_seed(2), Position::START);
        for _ in 0..3000 {
            let (boards, us) = (Boards::new(Portable.lane(), &[Board::new(&position); _]), position.turn);
            let king = position.king(us);
            let sliders = position.checkers() & (position.diagonal_movers() | position.straight_movers());
            for square in (!king.bit()).into_iter().filter(|&square| attacks::line(king, square).any()) {
                let [file, rank] =
                    [square.file() as u8, us.rank(square.rank()) as u8].map(|it| boards.clock.filled(it));
                let is_checked = boards.is_checked_through(Spot { file, rank }).any();
                assert_eq!(is_checked, (sliders & attacks::line(king, square)).any(), "{square} in {position:?}");
            }
            let played = random.choice(position.legal_moves()).filter(|_| position.fullmove < 80);
            position = played.map_or(Position::START, |played| position.after(played));
        }
    }
}
