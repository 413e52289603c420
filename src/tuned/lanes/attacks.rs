//! What pieces attack. Their rays are swept up the board and down again, a rank at a time.

use super::boards::Boards;
use super::squares::{Spot, Squares, beside, flipped, ranks, shifted};
use crate::tuned::kernel::Lane;

/// What sliders reach on other ranks than their own.
#[inline(always)]
pub(super) fn across<L: Lane>(diagonal: &Squares<L>, straight: &Squares<L>, occupied: &Squares<L>) -> Squares<L> {
    let up = upwards(diagonal, straight, occupied);
    let down = upwards(&flipped(diagonal), &flipped(straight), &flipped(occupied));
    ranks!(|rank| up[rank] | down[7 - rank])
}

#[inline(always)]
fn upwards<L: Lane>(diagonal: &Squares<L>, straight: &Squares<L>, occupied: &Squares<L>) -> Squares<L> {
    let [mut east, mut ahead, mut west] = [occupied[0].filled(0); 3];
    ranks!(|rank| {
        if let Some(below) = rank.checked_sub(1) {
            east = (east & !occupied[below] | diagonal[below]) << 1;
            ahead = ahead & !occupied[below] | straight[below];
            west = (west & !occupied[below] | diagonal[below]) >> 1;
        }
        east | ahead | west
    })
}

/// What sliders reach on their own rank.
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

/// What a knight reaches from some files of one rank.
#[inline(always)]
pub(super) fn leaps<L: Lane>(spot: Spot<L>, files: L) -> Squares<L> {
    let (own, near, far) = (spot.on_rank(files.filled(!0)), beside(files, 1), beside(files, 2));
    ranks!(|rank| either_way(&own, rank, 1) & far | either_way(&own, rank, 2) & near)
}

#[inline(always)]
fn either_way<L: Lane>(squares: &Squares<L>, rank: usize, distance: isize) -> L {
    shifted(squares, rank, distance) | shifted(squares, rank, -distance)
}

/// A bit and those next to it.
#[inline(always)]
pub(super) fn around<L: Lane>(bit: L) -> L {
    bit | beside(bit, 1)
}

impl<L: Lane> Boards<L> {
    /// The files that the other side attacks on the rank of the mover's king.
    #[inline(always)]
    pub fn attacked(&self) -> L {
        let [king, their_king] = self.kings;
        let diagonal = ranks!(|rank| self.diagonal[rank] & self.theirs[rank]);
        let straight = ranks!(|rank| self.straight[rank] & self.theirs[rank]);
        let by_sliders = king.rank_of(&across(&diagonal, &straight, &self.occupied))
            | along(king.rank_of(&straight), king.rank_of(&self.occupied));

        let knights = ranks!(|rank| self.knights[rank] & self.theirs[rank]);
        // Their king passes for a pawn, which attacks nothing that the king does not.
        let pawns = ranks!(|rank| self.theirs[rank] & !(diagonal[rank] | straight[rank] | knights[rank]));
        let one_file_off = king.rank_of(&ranks!(|rank| either_way(&knights, rank, 2) | shifted(&pawns, rank, 1)));
        let two_files_off = king.rank_of(&ranks!(|rank| either_way(&knights, rank, 1)));

        let by_king = around(their_king.file_bit()) & around(their_king.rank_bit()).has_all(king.rank_bit());
        by_sliders | beside(one_file_off, 1) | beside(two_files_off, 2) | by_king
    }

    #[inline(always)]
    pub fn in_check(&self) -> L {
        self.attacked().has_all(self.kings[0].file_bit())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Bitboard, Position};
    use crate::tuned::kernel::Kernel;
    use crate::tuned::lanes::boards::Board;
    use crate::tuned::portable::Portable;

    #[test]
    fn the_rank_of_the_king_is_attacked_where_the_rules_say_so() {
        let (mut random, mut position) = (fastrand::Rng::with_seed(1), Position::START);
        for _ in 0..3000 {
            let attacked = Boards::new(Portable.lane(), &[Board::new(&position); _]).attacked().part(0)[0];
            let open = Bitboard::rank(position.king(position.turn).rank()) & !position.side(!position.turn);
            for square in open {
                let is_attacked = position.is_attacked(square, !position.turn, position.occupied());
                assert_eq!(attacked >> square.file() as u8 & 1 == 1, is_attacked, "{square} in {position:?}");
            }
            let played = random.choice(position.legal_moves()).filter(|_| position.fullmove < 80);
            position = played.map_or(Position::START, |played| position.after(played));
        }
    }
}
