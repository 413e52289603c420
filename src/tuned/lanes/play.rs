//! One ply on all boards, without a branch. Only the rare steps are skipped when no lane needs them.

use super::attacks::{across, along, around, leaps};
use super::boards::Boards;
use super::played::Played;
use super::squares::{Lines, Spot, Squares, beside, lowest, ranks};
use super::written::Written;
use crate::tuned::code;
use crate::tuned::kernel::Lane;

/// By a pawn's target rank, the ranks that it may step from.
const STEPS_FROM: [u8; 16] = [0, 0, 2, 2 | 4, 8, 16, 32, 64, 0, 0, 0, 0, 0, 0, 0, 0];

/// The files that castling has to do with. They are empty in the lanes that do not castle.
struct Castling<L> {
    corner: L,
    /// The king crosses it, and the rook lands on it.
    crossed: L,
    /// Those that must be empty.
    between: L,
    /// Those that the king leaves behind, which must not be attacked.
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
    /// Plays a move in each lane, and turns the boards. Only with `RECORDS` are checks and hints worked out in full.
    #[inline(always)]
    pub fn play<const RECORDS: bool>(&mut self, written: Written<L>) -> Played<L> {
        let (moving, is_pawn, is_king) = (written.has(code::MOVE), written.has(code::PAWN), written.has(code::KING));
        let (to, none) = (written.target(), moving.filled(0));
        let to_file = to.file_bit() & moving;
        let target = to.on_rank(to_file);

        let reach = self.reach(written, to, to_file);
        let candidates = self.movers(written, &reach);
        let mut origin = self.origins(written, to).crossing(&candidates);
        let (mut from, mut crowded) = (Lines::through(&origin), none);
        if from.several().any() {
            (origin, crowded) = self.unpinned(&origin, &target);
            from = Lines::through(&origin);
        }

        let castling = Castling::of(written);
        let (met, taken) = (to.rank_of(&self.occupied) & to_file, to.rank_of(&self.theirs) & to_file);
        let passed = self.en_passant & to_file & written.has(code::PAWN_CAPTURE) & to.rank.is(5);
        let is_quiet = (taken | passed).is(0);
        let minor = to.rank_of(&ranks!(|rank| self.knights[rank] | self.diagonal[rank] & !self.straight[rank]));
        let takes_king_for_pawn =
            is_pawn & from.files & self.kings[0].file_bit() & from.ranks.equal(self.kings[0].rank_bit());
        let cannot_castle = castling.corner & !self.castling[0] | castling.between & self.occupied[0];
        // The last move has lost its `#`, and no other can be mate.
        let mismarked =
            is_quiet.pick(written.has(code::SAYS_CAPTURE), written.has(code::PAWN_STEP)) | written.has(code::SAYS_MATE);
        let mut doubt =
            from.files.is(0) | from.several() | met ^ taken | takes_king_for_pawn | cannot_castle | mismarked;

        let their_king = self.kings[1];
        let by_pawn = beside(to_file, 1) & their_king.rank.equal(to.rank + 1);
        let direct = is_pawn.pick(by_pawn, their_king.rank_of(&reach) & !is_king);
        let mut check = direct.has_all(their_king.file_bit());

        self.shift(&origin, &target);
        self.land(written, &target, &castling);
        self.occupied[4] = self.occupied[4] ^ passed;
        self.theirs[4] = self.theirs[4] ^ passed;
        self.kings[0] =
            Spot { file: is_king.pick(to.file, self.kings[0].file), rank: is_king.pick(to.rank, self.kings[0].rank) };
        self.castling = [self.castling[0] & !(origin[0] | is_king), self.castling[1] & !target[7]];
        self.en_passant = moving.pick(origin[1] & target[3] & is_pawn, self.en_passant);
        // Subtracting a truth value adds one.
        self.clock = (self.clock - moving) & is_quiet & !is_pawn;

        // If the king is safe even without the mover's rivals, none of them is pinned.
        let is_piece = if RECORDS { !(is_pawn | is_king) } else { none };
        let rivals = ranks!(|rank| (candidates[rank] ^ origin[rank]) & is_piece);
        let mut others = Lines::through(&rivals);
        let mut attacked = self.without(&rivals).attacked();
        let king_file = self.kings[0].file_bit();
        if RECORDS && (attacked & king_file & !others.files.is(0)).any() {
            attacked = self.attacked();
            let is_pinned = self.with(&origin).without(&rivals).in_check();
            crowded = crowded | others.several() & is_pinned;
            others.files = others.files & !is_pinned;
        }
        doubt = doubt | attacked & (king_file | castling.left);

        *self = self.turned();
        let says_check = written.has(code::SAYS_CHECK);
        if RECORDS || (says_check & !check).any() {
            check = self.in_check();
            doubt = doubt | says_check & !check;
        }
        let spends_force = is_pawn | taken & !minor;
        Played {
            written,
            from,
            to,
            rivals: others,
            is_quiet,
            passed,
            check,
            spends_force,
            doubt: doubt & moving,
            crowded,
        }
    }

    /// The squares from which the mover's kind of piece gets to the target. They are those that it will attack, so
    /// most checks cost nothing more. Pawns and kings slide here, and [`Boards::origins`] keeps them near.
    #[inline(always)]
    fn reach(&self, written: Written<L>, to: Spot<L>, file: L) -> Squares<L> {
        let (mover, is_king) = (written.mover(), written.has(code::KING));
        let diagonal = file & (mover.diagonal | is_king | written.has(code::PAWN_CAPTURE));
        let straight = file & (mover.straight | is_king | written.has(code::PAWN_STEP));
        let slides = across(&to.on_rank(diagonal), &to.on_rank(straight), &self.occupied);
        let sideways = to.on_rank(along(straight, to.rank_of(&self.occupied)));
        let leaps = leaps(to, file & mover.knight);
        ranks!(|rank| slides[rank] | sideways[rank] | leaps[rank])
    }

    /// The mover's pieces of the move's kind on some squares.
    #[inline(always)]
    fn movers(&self, written: Written<L>, squares: &Squares<L>) -> Squares<L> {
        let mover = written.mover();
        ranks!(|rank| {
            let slides_otherwise = self.diagonal[rank] ^ mover.diagonal | self.straight[rank] ^ mover.straight;
            squares[rank]
                & self.occupied[rank]
                & !(self.theirs[rank] | slides_otherwise | self.knights[rank] ^ mover.knight)
        })
    }

    /// Where a move may come from, by what it says and by how far pawns and kings go.
    #[inline(always)]
    fn origins(&self, written: Written<L>, to: Spot<L>) -> Lines<L> {
        let (said, king, is_king) = (written.origins(), self.kings[0], written.has(code::KING));
        let of_pawn = written.has(code::PAWN_STEP).pick(to.rank.look_up(STEPS_FROM), to.rank_bit() >> 1)
            | !written.has(code::PAWN);
        let king_file = king.file_bit() & (around(to.file_bit()) | written.has(code::CASTLE));
        Lines {
            files: said.files & (king_file | !is_king),
            ranks: said.ranks & is_king.pick(king.rank_bit() & around(to.rank_bit()), of_pawn),
        }
    }

    /// Where two pieces fit a move, those that are not pinned; and not zero where more fit.
    #[inline(always)]
    fn unpinned(&self, pieces: &Squares<L>, target: &Squares<L>) -> (Squares<L>, L) {
        let first = lowest(pieces);
        let second = ranks!(|rank| pieces[rank] ^ first[rank]);
        let rest = Lines::through(&second);
        let (first_is_pinned, second_is_pinned) = (self.exposes(&first, target), self.exposes(&second, target));
        let pinned = ranks!(|rank| first[rank] & first_is_pinned | second[rank] & second_is_pinned);
        (ranks!(|rank| pieces[rank] & (!pinned[rank] | rest.files.is(0))), rest.several())
    }

    /// Whether the mover is in check after a move of another piece than the king.
    #[inline(always)]
    fn exposes(&self, origin: &Squares<L>, target: &Squares<L>) -> L {
        let mut after = *self;
        after.shift(origin, target);
        after.in_check()
    }

    /// Moves a piece of the mover, of whatever kind.
    #[inline(always)]
    fn shift(&mut self, origin: &Squares<L>, target: &Squares<L>) {
        *self = self.without(origin).with(target);
        self.theirs = ranks!(|rank| self.theirs[rank] & !target[rank]);
    }

    /// Gives the piece that has arrived its kind, and moves the rook of a castling.
    #[inline(always)]
    fn land(&mut self, written: Written<L>, target: &Squares<L>, castling: &Castling<L>) {
        let kind = written.lander();
        self.diagonal = ranks!(|rank| self.diagonal[rank] & !target[rank] | target[rank] & kind.diagonal);
        self.straight = ranks!(|rank| self.straight[rank] & !target[rank] | target[rank] & kind.straight);
        self.knights = ranks!(|rank| self.knights[rank] & !target[rank] | target[rank] & kind.knight);
        self.occupied[0] = self.occupied[0] ^ (castling.corner | castling.crossed);
        self.diagonal[0] = self.diagonal[0] & !castling.crossed;
        self.straight[0] = self.straight[0] | castling.crossed;
        self.knights[0] = self.knights[0] & !castling.crossed;
    }

    #[inline(always)]
    fn with(&self, ours: &Squares<L>) -> Self {
        Self { occupied: ranks!(|rank| self.occupied[rank] | ours[rank]), ..*self }
    }

    #[inline(always)]
    fn without(&self, ours: &Squares<L>) -> Self {
        Self { occupied: ranks!(|rank| self.occupied[rank] & !ours[rank]), ..*self }
    }
}
