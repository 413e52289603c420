//! All the legal moves of a position.

use std::ops::ControlFlow::{self, Break, Continue};

use arrayvec::ArrayVec;

use super::{Bitboard, Move, Position, Rank, Role, Square, Variant, Wing, attacks};

/// More than any placement has: each square is reached from 16 at most.
const MOST_MOVES: usize = 64 * 16;

/// Receives moves in sets, so that counting them need not list them.
trait Sink {
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard) -> ControlFlow<()>;
    /// Pawn moves that all change the square's number by `step`.
    fn pawns(&mut self, step: i8, targets: Bitboard) -> ControlFlow<()>;
    fn special(&mut self, legal: Move) -> ControlFlow<()>;
}

/// Counts moves, and if it `STOPS`, only until there are `enough`.
struct Count<const STOPS: bool> {
    found: u32,
    enough: u32,
}

impl<const STOPS: bool> Count<STOPS> {
    #[inline(always)]
    fn add(&mut self, moves: u32) -> ControlFlow<()> {
        self.found += moves;
        if STOPS && self.found >= self.enough { Break(()) } else { Continue(()) }
    }
}

impl<const STOPS: bool> Sink for Count<STOPS> {
    #[inline(always)]
    fn piece(&mut self, _: Role, _: Square, targets: Bitboard) -> ControlFlow<()> {
        self.add(targets.len())
    }

    #[inline(always)]
    fn pawns(&mut self, _: i8, targets: Bitboard) -> ControlFlow<()> {
        let promoting = targets & Bitboard::BACK_RANKS;
        self.add(targets.len() + if promoting.any() { 3 * promoting.len() } else { 0 })
    }

    #[inline(always)]
    fn special(&mut self, _: Move) -> ControlFlow<()> {
        self.add(1)
    }
}

struct Each<F> {
    enemies: Bitboard,
    visit: F,
}

impl<F: FnMut(Move) -> ControlFlow<()>> Sink for Each<F> {
    #[inline(always)]
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard) -> ControlFlow<()> {
        targets.into_iter().try_for_each(|to| (self.visit)(Move::new(role, from, to, self.enemies.has(to))))
    }

    #[inline(always)]
    fn pawns(&mut self, step: i8, targets: Bitboard) -> ControlFlow<()> {
        targets.into_iter().try_for_each(|to| {
            let plain = Move::new(Role::Pawn, to.offset(-step), to, self.enemies.has(to));
            if Bitboard::BACK_RANKS.has(to) {
                Role::PROMOTIONS.into_iter().try_for_each(|role| (self.visit)(plain.promoting(role)))
            } else {
                (self.visit)(plain)
            }
        })
    }

    #[inline(always)]
    fn special(&mut self, legal: Move) -> ControlFlow<()> {
        (self.visit)(legal)
    }
}

impl Position {
    /// Whether some legal move passes the test.
    pub fn any_move(&self, mut test: impl FnMut(Move) -> bool) -> bool {
        if !self.variant.is_chess() {
            return self.any_move_in_variant(&mut test);
        }
        let visit = |legal| if test(legal) { Break(()) } else { Continue(()) };
        self.generate(&mut Each { enemies: self.side(!self.turn), visit }).is_break()
    }

    pub fn each_move(&self, mut visit: impl FnMut(Move)) {
        self.any_move(|legal| {
            visit(legal);
            false
        });
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        self.each_move(|legal| moves.push(legal));
        moves
    }

    /// Whether there are at least so many legal moves.
    pub fn has_moves(&self, enough: u32) -> bool {
        self.has_moves_inline(enough)
    }

    /// Whether there are `enough` legal moves. It is to be compiled with a caller's instruction set.
    #[inline(always)]
    pub(super) fn has_moves_inline(&self, enough: u32) -> bool {
        if !self.variant.is_chess() {
            return self.count_moves_in_variant(enough) >= enough;
        }
        self.generate(&mut Count::<true> { found: 0, enough }).is_break()
    }

    #[inline(always)]
    pub fn count_moves(&self) -> u32 {
        if !self.variant.is_chess() {
            return self.count_moves_in_variant(u32::MAX);
        }
        let mut count = Count::<false> { found: 0, enough: 0 };
        let _ = self.generate(&mut count);
        count.found
    }

    /// The number of move sequences of this length. The caller recurses, so that all can be compiled for its CPU.
    #[inline(always)]
    pub fn perft_with(&self, depth: u32, deeper: impl Fn(&Self, u32) -> u64) -> u64 {
        let Some(less) = depth.checked_sub(1) else { return 1 };
        if !self.variant.is_chess() {
            return self.legal_moves().into_iter().map(|legal| deeper(&self.after(legal), less)).sum();
        }
        let mut moves = ArrayVec::<Move, MOST_MOVES>::new();
        let visit = |legal| moves.try_push(legal).map_or(Break(()), Continue);
        let _ = self.generate(&mut Each { enemies: self.side(!self.turn), visit });
        let mut total = 0;
        for &legal in &moves {
            let mut next = *self;
            next.play_inline(legal);
            total += if less == 1 { next.count_moves().into() } else { deeper(&next, less) };
        }
        total
    }

    /// The en passant square, if the capture is legal (Article 9.2.3.1).
    pub fn legal_en_passant(&self) -> Option<Square> {
        self.en_passant
            .filter(|_| self.en_passant_captures().any(|capture| self.allows(capture)) && self.ending().is_none())
    }

    /// The captures en passant that pawns could make, if the king's safety did not matter.
    fn en_passant_captures(&self) -> impl Iterator<Item = Move> {
        let captures = move |to| {
            let pawns = attacks::pawn(!self.turn, to) & self.pieces(self.turn, Role::Pawn);
            pawns.into_iter().map(move |from| Move::en_passant(from, to))
        };
        self.en_passant.into_iter().flat_map(captures)
    }

    /// A capture that some piece could make, if the king's safety did not matter.
    pub(super) fn some_capture(&self) -> Option<Move> {
        let (us, enemies) = (self.turn, self.side(!self.turn));
        let of_role = |role: Role| {
            self.pieces(us, role).into_iter().find_map(|from| {
                let to = (attacks::of(role, us, from, self.occupied()) & enemies).first()?;
                Some(Move::new(role, from, to, true))
            })
        };
        Role::ALL.into_iter().find_map(of_role).or_else(|| self.en_passant_captures().next())
    }

    /// Whether a test passes for some move that a piece could make, if the king's safety did not matter.
    pub(super) fn any_candidate(&self, mut test: impl FnMut(Move) -> bool) -> bool {
        let crowns = self.variant.family() == Variant::Antichess;
        let visit = |candidate: Move| {
            let crowned = (crowns && candidate.promotion() == Some(Role::Queen)).then(|| {
                Move::new(Role::Pawn, candidate.from(), candidate.to(), candidate.is_capture()).promoting(Role::King)
            });
            if test(candidate) || crowned.is_some_and(&mut test) { Break(()) } else { Continue(()) }
        };
        self.generate_candidates(&mut Each { enemies: self.side(!self.turn), visit }).is_break()
    }

    /// The king comes first, since its steps are the likeliest answers to a check.
    fn generate_candidates(&self, sink: &mut impl Sink) -> ControlFlow<()> {
        let (us, open, empty) = (self.turn, !self.side(self.turn), !self.occupied());
        for role in [Role::King, Role::Knight, Role::Bishop, Role::Rook, Role::Queen] {
            self.line_moves(role, open, Bitboard::EMPTY, sink)?;
        }
        let pawns = self.pieces(us, Role::Pawn);
        self.pawn_moves(pawns, open, sink)?;
        let from_first_rank = (pawns & Bitboard::BACK_RANKS).ahead(us) & empty;
        sink.pawns(2 * us.forward(), from_first_rank.ahead(us) & empty)?;
        self.en_passant_captures().try_for_each(|capture| sink.special(capture))?;
        Wing::BOTH.into_iter().flat_map(|wing| self.castle(wing)).try_for_each(|castling| sink.special(castling))?;
        for (role, _) in self.pockets.of(us) {
            empty.into_iter().try_for_each(|to| sink.special(Move::drop(role, to)))?;
        }
        Continue(())
    }

    /// Whether the side to move is not in check, and has two pawns that may step forward or `enough` legal moves. The
    /// game must be one of chess.
    #[inline]
    pub(super) fn moves_freely(&self, enough: u32) -> bool {
        let (checkers, pinned) = self.checkers_and_pinned(self.king(self.turn));
        let steps = (self.pieces(self.turn, Role::Pawn) & !pinned).ahead(self.turn) & !self.occupied();
        checkers.is_empty() && (steps.several() || self.has_moves(enough))
    }

    /// The pieces that check the king, and its own pieces that stand alone between it and a line piece.
    #[inline(always)]
    fn checkers_and_pinned(&self, king: Square) -> (Bitboard, Bitboard) {
        let them = self.side(!self.turn);
        let near =
            attacks::knight(king) & self.role(Role::Knight) | attacks::pawn(self.turn, king) & self.role(Role::Pawn);
        let far = attacks::diagonals(king) & self.diagonal_movers() | attacks::straights(king) & self.straight_movers();
        let (mut checkers, mut pinned) = (near & them, Bitboard::EMPTY);
        for slider in far & them {
            let shield = attacks::between(king, slider) & self.occupied();
            if shield.is_empty() {
                checkers |= slider.bit();
            } else if !shield.several() {
                pinned |= shield & !them;
            }
        }
        (checkers, pinned)
    }

    #[inline(always)]
    fn generate(&self, sink: &mut impl Sink) -> ControlFlow<()> {
        let (us, king, occupied) = (self.side(self.turn), self.king(self.turn), self.occupied());
        let (checkers, pinned) = self.checkers_and_pinned(king);
        if !checkers.several() {
            // A check is met by a capture or a block.
            let open = checkers.first().map_or(!us, |checker| attacks::between(king, checker) | checkers);
            let pawns = us & self.role(Role::Pawn);
            self.pawn_moves(pawns & !pinned, open, sink)?;
            for from in pawns & pinned {
                self.pawn_moves(from.bit(), open & attacks::line(king, from), sink)?;
            }
            for from in us & self.role(Role::Knight) & !pinned {
                sink.piece(Role::Knight, from, attacks::knight(from) & open)?;
            }
            self.line_moves(Role::Bishop, open, pinned, sink)?;
            self.line_moves(Role::Rook, open, pinned, sink)?;
            self.line_moves(Role::Queen, open, pinned, sink)?;
        }
        let mut safe = Bitboard::EMPTY;
        for to in attacks::king(king) & !us {
            safe |= if self.is_attacked(to, !self.turn, occupied ^ king.bit()) { Bitboard::EMPTY } else { to.bit() };
        }
        sink.piece(Role::King, king, safe)?;
        if checkers.is_empty() {
            for rook in self.castling & us {
                let wing = if rook > king { Wing::King } else { Wing::Queen };
                if (attacks::between(king, rook) & occupied).is_empty()
                    && let Ok(legal) = self.castle(wing)
                {
                    sink.special(legal)?;
                }
            }
        }
        if self.en_passant.is_some() {
            self.en_passant_captures()
                .filter(|&capture| self.is_safe(capture))
                .try_for_each(|legal| sink.special(legal))
        } else {
            Continue(())
        }
    }

    /// Articles 3.2 to 3.5. A pinned piece stays on its line.
    #[inline(always)]
    fn line_moves(&self, role: Role, open: Bitboard, pinned: Bitboard, sink: &mut impl Sink) -> ControlFlow<()> {
        for from in self.pieces(self.turn, role) {
            let free = if pinned.has(from) { attacks::line(self.king(self.turn), from) } else { Bitboard::ALL };
            sink.piece(role, from, attacks::of(role, self.turn, from, self.occupied()) & open & free)?;
        }
        Continue(())
    }

    /// Articles 3.7.1 to 3.7.3.
    #[inline(always)]
    fn pawn_moves(&self, pawns: Bitboard, open: Bitboard, sink: &mut impl Sink) -> ControlFlow<()> {
        let (us, empty) = (self.turn, !self.occupied());
        let (ahead, step, prey) = (pawns.ahead(us), us.forward(), self.side(!us) & open);
        sink.pawns(step, ahead & empty & open)?;
        sink.pawns(2 * step, (ahead & empty & Bitboard::rank(us.rank(Rank::Third))).ahead(us) & empty & open)?;
        sink.pawns(step + 1, ahead.east() & prey)?;
        sink.pawns(step - 1, ahead.west() & prey)
    }
}

#[cfg(test)]
mod tests {
    use crate::chess::notation::fen::position;

    #[test]
    fn en_passant_may_not_open_the_rank_to_the_king() {
        assert_eq!(position("8/8/8/K2pP2r/8/8/8/4k3 w - d6").legal_en_passant(), None);
        assert!(position("8/8/K7/3pP2r/8/8/8/4k3 w - d6").legal_en_passant().is_some());
    }

    #[test]
    fn counting_and_listing_agree_with_the_published_counts() {
        for (fen, count) in [
            ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq", 48),
            ("n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b", 24),
        ] {
            assert_eq!((position(fen).count_moves(), position(fen).legal_moves().len()), (count, count as usize));
        }
    }
}
