//! Which piece a written move means, and which others could go there too.

use std::hint::{black_box, cold_path};

use super::boards::{Boards, Row};
use super::squares::{Lines, Squares, lowest, ranks};
use super::written::Written;
use crate::chess::tuned::kernel::Lane;

/// The pieces that fit a move.
pub(super) struct Fitting<L> {
    /// The pieces of the move's kind that get to the target.
    pub all: Squares<L>,
    /// The one of them that is meant.
    pub origin: Squares<L>,
    pub from: Lines<L>,
    /// The files that it will attack on the other king's rank, unless it is a pawn or the king.
    pub attacks: L,
    /// Not zero if the lanes cannot tell which piece is meant.
    pub crowded: L,
}

/// The other pieces that could have made a move.
pub(super) struct Rivals<L> {
    /// Through those that are not pinned.
    pub lines: Lines<L>,
    /// Not zero if the lanes cannot tell which pieces are rivals.
    pub crowded: L,
}

impl<L: Lane> Rivals<L> {
    #[inline(always)]
    pub fn none(zeros: L) -> Self {
        Self { lines: Lines { files: zeros, ranks: zeros }, crowded: zeros }
    }

    /// The pieces among `all` that fit a move from `origin`, which has led to `next`. Also gives its
    /// [`Boards::attacks`].
    #[inline(always)]
    pub fn find(all: &Squares<L>, origin: &Squares<L>, next: &Boards<L>) -> (Self, L) {
        let (all, origin) = (black_box(all), black_box(origin));
        let rivals = Lines::through(&ranks!(|rank| all[rank] ^ origin[rank]));
        // If the king is safe even without them, none is pinned.
        let thinned = ranks!(|rank| next.occupied[rank] & !all[7 - rank]);
        let attacks = next.attacks(black_box(&thinned));
        if !(attacks & next.kings[1].file_bit() & !rivals.files.is(0)).any() {
            return (Self { lines: rivals, crowded: attacks.filled(0) }, attacks);
        }
        cold_path();
        let is_pinned = next.takes_king(&ranks!(|rank| thinned[rank] | origin[7 - rank]));
        let lines = Lines { files: rivals.files & !is_pinned, ..rivals };
        (Self { lines, crowded: rivals.several() & is_pinned }, next.attacks(&next.occupied))
    }
}

impl<L: Lane> Boards<L> {
    /// `met` is the target's rank, and `spare` are boards to try moves on.
    #[inline(always)]
    pub fn fitting(&self, written: Written<L>, met: &Row<L>, spare: &mut Self) -> Fitting<L> {
        let reach = self.reach(written, met.occupied);
        let (boards, reach) = (self.afresh(), black_box(&reach));
        let (mover, said, none) = (written.mover(), written.origins(), met.occupied.filled(0));
        let (mut all, mut attacks) = ([none; 8], none);
        let mut origin = ranks!(|rank| {
            attacks = boards.kings[1].rank.is(rank as u8).pick(reach[rank], attacks);
            all[rank] = boards.movers(mover, rank, reach[rank]);
            all[rank] & said.files
        });
        let (mut from, mut crowded) = (Lines::through(&origin), none);
        if from.several().any() {
            cold_path();
            origin = ranks!(|rank| origin[rank] & said.ranks.has_bit(rank));
            from = Lines::through(&origin);
            if from.several().any() {
                (origin, crowded) = boards.unpinned(written, met, &origin, spare);
                from = Lines::through(&origin);
            }
        }
        Fitting { all, origin, from, attacks, crowded }
    }

    /// Where two pieces fit a move, those that are not pinned; and not zero where more fit.
    #[inline(always)]
    fn unpinned(&self, written: Written<L>, met: &Row<L>, pieces: &Squares<L>, spare: &mut Self) -> (Squares<L>, L) {
        let first = lowest(pieces);
        let second = ranks!(|rank| pieces[rank] ^ first[rank]);
        let (rest, mut unpinned) = (Lines::through(&second), *pieces);
        for piece in black_box(&[first, second][..]) {
            self.move_piece(written, met, piece, spare);
            let is_pinned = spare.takes_king(&spare.occupied) & !rest.files.is(0);
            unpinned = ranks!(|rank| unpinned[rank] & !(piece[rank] & is_pinned));
        }
        (unpinned, rest.several())
    }
}
