//! One ply on all boards, without a branch. Only the rare steps are skipped when no lane needs them.

use std::hint::{black_box, cold_path};

use super::boards::{Boards, Row};
use super::fitting::{Fitting, Rivals};
use super::played::Played;
use super::squares::{Lines, Spot, Squares, beside, upwards};
use super::written::Written;
use crate::chess::tuned::code;
use crate::chess::tuned::kernel::Lane;

/// The files that castling has to do with. They are empty in the lanes that do not castle.
struct Castling<L> {
    corner: L,
    /// The king crosses it, and the rook lands on it.
    crossed: L,
    /// The squares that must be empty.
    between: L,
    /// The squares that the king leaves behind, which must not be attacked.
    left: L,
}

impl<L: Lane> Castling<L> {
    #[inline(always)]
    fn of(written: Written<L>) -> Self {
        let (castles, is_short) = (written.has(code::CASTLE), written.target().file.has(4));
        let crossed = castles & (is_short & (0x20 ^ 0x08) ^ 0x08);
        Self {
            corner: castles & (is_short & (0x80 ^ 0x01) ^ 0x01),
            crossed,
            between: castles & (is_short & (0x60 ^ 0x0E) ^ 0x0E),
            left: crossed | castles & 0x10,
        }
    }
}

impl<L: Lane> Boards<L> {
    /// Plays a move in each lane, and puts the turned boards into `next`. Only with `RECORDS` are checks and hints
    /// worked out in full.
    #[inline(always)]
    pub fn play<const RECORDS: bool>(&self, written: Written<L>, next: &mut Self) -> Played<L> {
        let (moving, is_pawn, is_king) = (written.has(code::MOVE), written.has(code::PAWN), written.has(code::KING));
        let (to, none) = (written.target(), moving.filled(0));
        let (to_file, met) = (to.file_bit() & moving, self.row(to.rank));
        let Fitting { all, origin, from, attacks, crowded } = self.afresh().fitting(written, &met, next);

        let (castling, [king, their_king]) = (Castling::of(written), self.kings);
        let taken = met.occupied & to_file;
        let passed = self.en_passant & to_file & written.has(code::PAWN_CAPTURE) & to.rank.is(5);
        let is_quiet = (taken | passed).is(0);
        let doubt = self.faults(written, from, &castling, is_quiet) | met.ours & to_file;

        let by_pawn = beside(to_file, 1) & their_king.rank.equal(to.rank + 1);
        let check = is_pawn.pick(by_pawn, attacks & !is_king).has_all(their_king.file_bit());
        let spends_force = black_box(is_pawn | taken & (met.straight | !(met.diagonal | met.knights)));

        // Working these out now frees the registers of all that they rest on.
        let (mut doubt, mut check) = black_box((doubt, check));
        self.afresh().move_piece(written, &met, black_box(&origin), next);
        next.finish_special(&castling, passed);
        next.kings[1] =
            Spot { file: is_king.pick(to.file, king.file), rank: is_king.pick(to.rank, king.rank) }.turned();
        next.castling = [self.castling[1] & !(to_file & to.rank.is(7)), self.castling[0] & !(origin[0] | is_king)];
        next.en_passant = moving.pick(origin[1] & to.rank.is(3) & is_pawn, self.en_passant);
        // Subtracting a truth value adds one.
        next.clock = (self.clock - moving) & is_quiet & !is_pawn;

        let next = next.afresh();
        let (rivals, attacked) = if RECORDS {
            Rivals::find(&all, &origin, next)
        } else {
            (Rivals::none(none), next.attacks(&next.occupied))
        };
        doubt = doubt | attacked & (next.kings[1].file_bit() | castling.left);

        let says_check = written.has(code::SAYS_CHECK);
        let mut is_unsure = says_check & !check;
        if RECORDS {
            check = check | next.afresh().is_checked_through(from.spot().turned()) & moving;
            let rook_may_check = castling.crossed & (their_king.file_bit() | their_king.rank.is(0));
            is_unsure = says_check & !check | rook_may_check | passed | written.promotion();
        }
        if is_unsure.any() {
            cold_path();
            check = next.afresh().in_check();
            doubt = doubt | says_check & !check;
        }
        let (doubt, crowded) = (doubt & moving, crowded | rivals.crowded);
        Played { written, from, to, rivals: rivals.lines, is_quiet, passed, check, spends_force, doubt, crowded }
    }

    /// Not zero where no piece, or more than one, can make the move, or its marks are false.
    #[inline(always)]
    fn faults(&self, written: Written<L>, from: Lines<L>, castling: &Castling<L>, is_quiet: L) -> L {
        let king = self.kings[0];
        let is_missing = from.files.is(0) | from.ranks & !written.origins().ranks;
        let takes_king_for_pawn =
            written.has(code::PAWN) & from.files & king.file_bit() & from.ranks.equal(king.rank_bit());
        let cannot_castle = castling.corner & !self.castling[0] | castling.between & self.occupied[0];
        // The last move has lost its `#`, and no other can be mate.
        let mismarked =
            is_quiet.pick(written.has(code::SAYS_CAPTURE), written.has(code::PAWN_STEP)) | written.has(code::SAYS_MATE);
        is_missing | from.several() | takes_king_for_pawn | cannot_castle | mismarked
    }

    /// Gives `next` the pieces as they stand once one has left `origin` for the target, and the kings as they were.
    #[inline(always)]
    pub fn move_piece(&self, written: Written<L>, met: &Row<L>, origin: &Squares<L>, next: &mut Self) {
        let (to, kind) = (written.target(), written.lander());
        let file = to.file_bit() & written.has(code::MOVE);
        let landed = Row {
            occupied: met.occupied | file,
            ours: (met.occupied ^ met.ours) & !file,
            diagonal: met.diagonal & !file | file & kind.diagonal,
            straight: met.straight & !file | file & kind.straight,
            knights: met.knights & !file | file & kind.knight,
        };
        upwards!(|rank| {
            let is_here = to.rank.is(rank as u8);
            next.ours[7 - rank] = is_here.pick(landed.ours, self.occupied[rank] ^ self.ours[rank]);
            next.occupied[7 - rank] = is_here.pick(landed.occupied, self.occupied[rank]) ^ origin[rank];
            next.diagonal[7 - rank] = is_here.pick(landed.diagonal, self.diagonal[rank]);
            next.straight[7 - rank] = is_here.pick(landed.straight, self.straight[rank]);
            next.knights[7 - rank] = is_here.pick(landed.knights, self.knights[rank]);
        });
        next.kings = [self.kings[1].turned(), self.kings[0].turned()];
    }

    /// On boards that have been turned: moves the rook of a castling, and takes a pawn off that was passed.
    #[inline(always)]
    fn finish_special(&mut self, castling: &Castling<L>, passed: L) {
        self.occupied[7] = self.occupied[7] ^ (castling.corner | castling.crossed);
        self.diagonal[7] = self.diagonal[7] & !castling.crossed;
        self.straight[7] = self.straight[7] | castling.crossed;
        self.knights[7] = self.knights[7] & !castling.crossed;
        self.occupied[3] = self.occupied[3] ^ passed;
        self.ours[3] = self.ours[3] ^ passed;
    }
}
