//! What a written move asks for, and the legal move that answers it. This is the hot half: it says yes or no.

use super::{Bitboard, File, Move, Position, Rank, Role, Square, Variant, Wing, attacks};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Intent {
    Step(Step),
    /// A pawn capture given by its files alone, as in `ed`.
    FileCapture {
        from: File,
        to: File,
        promotion: Option<Role>,
    },
    Castle(Wing),
    Pass,
    Drop(Role, Square),
}

/// One piece going to one square.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Step {
    /// `None` stands for whatever is on the one square of `from`, as in `g1f3`.
    pub role: Option<Role>,
    /// The squares that the piece may start from.
    pub from: Bitboard,
    pub to: Square,
    pub promotion: Option<Role>,
}

impl Step {
    /// Article 3.7.3.3. In antichess, a pawn may become a king too.
    #[inline(always)]
    fn promotes_soundly(self, variant: Variant) -> bool {
        let promotes = (self.role == Some(Role::Pawn)) & Bitboard::BACK_RANKS.has(self.to);
        let may_become =
            |role| Role::PROMOTIONS.contains(&role) || role == Role::King && variant.family() == Variant::Antichess;
        self.promotion.map_or(!promotes, |role| promotes && may_become(role))
    }
}

impl Position {
    /// The one legal move that fits, if there is exactly one.
    #[inline]
    pub fn resolve(&self, intent: Intent) -> Option<Move> {
        if self.ending().is_some() {
            return None;
        }
        match self.sharpen(intent) {
            Intent::Step(step) => self.resolve_step(step),
            Intent::FileCapture { from, to, promotion } => {
                only(self.file_captures(from, to, promotion).flat_map(|step| self.fitting(step)))
            }
            Intent::Castle(wing) => {
                self.castle(wing).ok().filter(|&castling| self.variant.is_chess() || self.breach(castling).is_none())
            }
            Intent::Drop(role, to) => Some(Move::drop(role, to)).filter(|&drop| self.breach(drop).is_none()),
            Intent::Pass => (!self.in_check()).then_some(Move::PASS),
        }
    }

    /// Finds the move of a step whose piece is named, and that is not castling in disguise. The game must not be over.
    #[inline(always)]
    pub fn resolve_step(&self, step: Step) -> Option<Move> {
        let mut found = None;
        for from in if step.promotes_soundly(self.variant) { self.origins(step) } else { Bitboard::EMPTY } {
            let candidate = self.candidate(step, from);
            if self.allows(candidate) && found.replace(candidate).is_some() {
                return None;
            }
        }
        found
    }

    /// Names the piece of a move given by squares alone, and knows castling written as a king's move.
    #[inline]
    pub(super) fn sharpen(&self, intent: Intent) -> Intent {
        let Intent::Step(step) = intent else { return intent };
        let Some(from) = (step.from.only()).filter(|&from| self.side(self.turn).has(from)) else { return intent };
        let role = step.role.or_else(|| self.role_at(from));
        let home = self.turn.rank(Rank::First);
        if role == Some(Role::King) && from == self.king(self.turn) && from.rank() == home && step.to.rank() == home {
            let wing = if step.to > from { Wing::King } else { Wing::Queen };
            let two_steps = from.distance(step.to) > 1 && step.to == wing.targets(home).0;
            if step.promotion.is_none() && (two_steps || self.pieces(self.turn, Role::Rook).has(step.to)) {
                return Intent::Castle(wing);
            }
        }
        Intent::Step(Step { role, ..step })
    }

    /// One step for each of the mover's pawns on a file.
    pub(super) fn file_captures(&self, from: File, to: File, promotion: Option<Role>) -> impl Iterator<Item = Step> {
        (self.pieces(self.turn, Role::Pawn) & Bitboard::file(from)).into_iter().map(move |pawn| Step {
            role: Some(Role::Pawn),
            from: pawn.bit(),
            to: Square::at(to, pawn.offset(self.turn.forward()).rank()),
            promotion,
        })
    }

    /// The legal moves that fit a step.
    #[inline]
    pub fn fitting(&self, step: Step) -> impl Iterator<Item = Move> {
        let origins = if step.promotes_soundly(self.variant) { self.origins(step) } else { Bitboard::EMPTY };
        origins.into_iter().map(move |from| self.candidate(step, from)).filter(|&candidate| self.allows(candidate))
    }

    /// The pieces that could make a step, if the king's safety did not matter.
    #[inline(always)]
    pub(super) fn origins(&self, Step { role, from, to, .. }: Step) -> Bitboard {
        let (us, occupied) = (self.turn, self.occupied());
        let Some(role) = role.filter(|_| !self.side(us).has(to)) else { return Bitboard::EMPTY };
        let one = to.bit().ahead(!us);
        // Only the horde has pawns on the first rank.
        let crossed = Bitboard::rank(us.rank(Rank::Second)) | Bitboard::rank(us.rank(Rank::Third));
        let steps = one | (one & crossed).ahead(!us);
        let pawn = if occupied.has(to) | (self.en_passant == Some(to)) { attacks::pawn(!us, to) } else { steps };
        let mut origins =
            if role == Role::Pawn { pawn } else { attacks::unblocked(role, to) } & from & self.pieces(us, role);
        for from in origins {
            // Article 3.5.
            origins ^= if (attacks::between(from, to) & occupied).any() { from.bit() } else { Bitboard::EMPTY };
        }
        origins
    }

    #[inline(always)]
    pub(super) fn candidate(&self, step: Step, from: Square) -> Move {
        let role = step.role.unwrap_or(Role::Pawn);
        if self.en_passant == Some(step.to) && role == Role::Pawn {
            return Move::en_passant(from, step.to);
        }
        Move::new(role, from, step.to, self.occupied().has(step.to)).promoting(step.promotion.unwrap_or(Role::Pawn))
    }
}

#[inline]
fn only(mut moves: impl Iterator<Item = Move>) -> Option<Move> {
    moves.next().filter(|_| moves.next().is_none())
}
