//! All the legal moves of a position.

use std::ops::ControlFlow::{self, Break, Continue};

use super::{Bitboard, Move, Position, Role, Square, Wing, attacks};

/// Receives moves in sets, so that counting them need not list them.
trait Sink {
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard) -> ControlFlow<()>;
    /// Pawn moves that all change the square's number by `step`.
    fn pawns(&mut self, step: i8, targets: Bitboard) -> ControlFlow<()>;
    fn special(&mut self, legal: Move) -> ControlFlow<()>;
}

/// Counts moves, and stops once there are `enough`.
struct Count {
    found: u32,
    enough: u32,
}

impl Count {
    fn add(&mut self, moves: u32) -> ControlFlow<()> {
        self.found += moves;
        if self.found >= self.enough { Break(()) } else { Continue(()) }
    }
}

impl Sink for Count {
    fn piece(&mut self, _: Role, _: Square, targets: Bitboard) -> ControlFlow<()> {
        self.add(targets.len())
    }

    fn pawns(&mut self, _: i8, targets: Bitboard) -> ControlFlow<()> {
        let promoting = targets & Bitboard::BACK_RANKS;
        self.add(targets.len() + if promoting.any() { 3 * promoting.len() } else { 0 })
    }

    fn special(&mut self, _: Move) -> ControlFlow<()> {
        self.add(1)
    }
}

struct Each<F> {
    enemies: Bitboard,
    visit: F,
}

impl<F: FnMut(Move) -> ControlFlow<()>> Sink for Each<F> {
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard) -> ControlFlow<()> {
        targets.into_iter().try_for_each(|to| (self.visit)(Move::new(role, from, to, self.enemies.has(to))))
    }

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

    fn special(&mut self, legal: Move) -> ControlFlow<()> {
        (self.visit)(legal)
    }
}

impl Position {
    /// Whether some legal move passes the test.
    pub fn any_move(&self, mut test: impl FnMut(Move) -> bool) -> bool {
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
        self.generate(&mut Count { found: 0, enough }).is_break()
    }

    /// The number of move sequences of this length.
    pub fn perft(&self, depth: u32) -> u64 {
        match depth {
            0 => 1,
            1 => {
                let mut count = Count { found: 0, enough: u32::MAX };
                let _ = self.generate(&mut count);
                count.found.into()
            }
            _ => {
                let mut total = 0;
                self.each_move(|legal| total += self.after(legal).perft(depth - 1));
                total
            }
        }
    }

    /// The en passant square, if the capture is legal (Article 9.2.3.1).
    pub fn legal_en_passant(&self) -> Option<Square> {
        self.en_passant.filter(|_| self.en_passant_captures().next().is_some())
    }

    fn en_passant_captures(&self) -> impl Iterator<Item = Move> {
        let captures = move |to| {
            let pawns = attacks::pawn(!self.turn, to) & self.pieces(self.turn, Role::Pawn);
            pawns.into_iter().map(move |from| Move::en_passant(from, to))
        };
        self.en_passant.into_iter().flat_map(captures).filter(|&capture| self.threats_after(capture).is_empty())
    }

    /// The pieces that check the king, and its own pieces that stand alone between it and a line piece.
    #[inline]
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

    #[inline]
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
            let mut moves_of = |role| {
                (us & self.role(role)).into_iter().try_for_each(|from| {
                    let free = if pinned.has(from) { attacks::line(king, from) } else { Bitboard::ALL };
                    sink.piece(role, from, attacks::of(role, self.turn, from, occupied) & open & free)
                })
            };
            moves_of(Role::Knight)?;
            moves_of(Role::Bishop)?;
            moves_of(Role::Rook)?;
            moves_of(Role::Queen)?;
        }
        let safe = |&to: &Square| self.attackers(to, !self.turn, occupied ^ king.bit()).is_empty();
        sink.piece(Role::King, king, (attacks::king(king) & !us).into_iter().filter(safe).collect())?;
        if (self.castling & us).any() && checkers.is_empty() {
            Wing::BOTH
                .into_iter()
                .filter_map(|wing| self.castle(wing).ok())
                .try_for_each(|legal| sink.special(legal))?;
        }
        self.en_passant_captures().try_for_each(|legal| sink.special(legal))
    }

    /// Articles 3.7.1 to 3.7.3.
    #[inline]
    fn pawn_moves(&self, pawns: Bitboard, open: Bitboard, sink: &mut impl Sink) -> ControlFlow<()> {
        let (us, empty) = (self.turn, !self.occupied());
        let (ahead, step, prey) = (pawns.ahead(us), us.forward(), self.side(!us) & open);
        sink.pawns(step, ahead & empty & open)?;
        sink.pawns(2 * step, (ahead & empty & Bitboard::rank(us.rank(2))).ahead(us) & empty & open)?;
        sink.pawns(step + 1, ahead.east() & prey)?;
        sink.pawns(step - 1, ahead.west() & prey)
    }
}
