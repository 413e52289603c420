//! Which rule a move breaks. This is the cold half: it runs only after [`Position::resolve`] has said no.

use super::{Bitboard, Breach, CastlingFault, Ending, Intent, Move, Position, Rank, Role, Square, Step, Wing, attacks};

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) enum Illegal {
    GameOver {
        mate: bool,
    },
    OwnPiece(Square),
    NoSuchPiece {
        role: Option<Role>,
        within: Bitboard,
    },
    Unreachable {
        role: Role,
        pieces: Bitboard,
        to: Square,
    },
    PathBlocked {
        from: Square,
        blocker: Square,
        to: Square,
    },
    PawnBlocked {
        from: Square,
        blocker: Square,
    },
    DoubleStep {
        from: Square,
        to: Square,
    },
    NothingToCapture {
        from: Square,
        to: Square,
    },
    /// The move has the shape of a capture en passant of `pawn`. Only the game's history tells if it ever was one.
    NotEnPassant {
        from: Square,
        to: Square,
        pawn: Square,
    },
    PromotionMissing {
        from: Square,
        to: Square,
    },
    PromotionInvalid {
        from: Square,
        to: Square,
    },
    Castling(Wing, CastlingFault),
    KingIntoCheck {
        to: Square,
        by: Square,
    },
    Pinned {
        from: Square,
        by: Square,
        en_passant: bool,
    },
    CheckIgnored {
        by: Square,
    },
    Ambiguous(Vec<Move>),
    /// A variant's own rule has ended the game, or forbids this move.
    Ended(Ending),
    Breach(Move, Breach),
}

impl Position {
    /// Why an intent has no single legal move.
    #[cold]
    pub fn why_illegal(&self, intent: Intent) -> Illegal {
        if let Some(ending) = self.ending() {
            return Illegal::Ended(ending);
        }
        if !self.has_moves(1) {
            return Illegal::GameOver { mate: self.in_check() };
        }
        match self.sharpen(intent) {
            Intent::Step(step) => self.why_not_step(step),
            Intent::FileCapture { from, to, promotion } => {
                let steps: Vec<Step> = self.file_captures(from, to, promotion).collect();
                let fitting: Vec<Move> = steps.iter().flat_map(|&step| self.fitting(step)).collect();
                match steps.iter().find(|&&step| self.origins(step).any()).or(steps.first()) {
                    _ if fitting.len() > 1 => Illegal::Ambiguous(fitting),
                    Some(&step) => self.why_not_step(step),
                    None => Illegal::NoSuchPiece { role: Some(Role::Pawn), within: Bitboard::file(from) },
                }
            }
            Intent::Castle(wing) => match self.castle(wing) {
                Ok(castling) => {
                    self.why_forbidden(castling).unwrap_or(Illegal::Castling(wing, CastlingFault::RightLost))
                }
                Err(fault) => Illegal::Castling(wing, fault),
            },
            Intent::Drop(role, to) => self.why_forbidden(Move::drop(role, to)).unwrap_or(Illegal::OwnPiece(to)),
            Intent::Pass => Illegal::CheckIgnored { by: self.checkers().first().unwrap_or(self.king(self.turn)) },
        }
    }

    /// The move that was made if a player broke a rule of check or of castling, and no other rule. Only people at a
    /// board do that, so variants have none.
    pub fn forced(&self, intent: Intent) -> Option<Move> {
        let (us, king) = (self.turn, self.king(self.turn));
        self.variant.is_chess().then_some(())?;
        match (self.why_illegal(intent), self.sharpen(intent)) {
            (
                Illegal::KingIntoCheck { .. } | Illegal::Pinned { .. } | Illegal::CheckIgnored { .. },
                Intent::Step(step),
            ) => Some(self.candidate(step, self.origins(step).only()?)),
            (Illegal::Castling(wing, _), _) => {
                let corner = wing.corner(us.rank(Rank::First));
                let back_home =
                    king == Square::at(super::File::E, us.rank(Rank::First)) && self.pieces(us, Role::Rook).has(corner);
                let rook = self.castling_rook(us, wing).or(back_home.then_some(corner))?;
                let as_if = Self { castling: rook.bit(), ..*self };
                (!matches!(as_if.castle(wing), Err(CastlingFault::Blocked(_)))).then(|| Move::castle(king, rook))
            }
            _ => None,
        }
    }

    fn why_not_step(&self, step: Step) -> Illegal {
        let Step { to, from: within, .. } = step;
        let pieces = step.role.map_or(Bitboard::EMPTY, |role| self.pieces(self.turn, role) & within);
        let Some(role) = step.role.filter(|_| pieces.any()) else {
            return Illegal::NoSuchPiece { role: step.role, within };
        };
        let origins = self.origins(step);
        let Some(from) = origins.first() else {
            let blocked =
                if role == Role::Pawn { self.why_not_pawn(pieces, to) } else { self.blocked(role, pieces, to) };
            return match blocked {
                Some(fault @ Illegal::PawnBlocked { .. }) => fault,
                _ if self.side(self.turn).has(to) => Illegal::OwnPiece(to),
                fault => fault.unwrap_or(Illegal::Unreachable { role, pieces, to }),
            };
        };
        let fitting: Vec<Move> = self.fitting(step).collect();
        if fitting.len() > 1 {
            return Illegal::Ambiguous(fitting);
        }
        let faults = origins.into_iter().map(|from| self.why_forbidden(self.candidate(step, from)));
        match faults.collect::<Option<Vec<_>>>().as_deref() {
            Some([fault, ..]) => fault.clone(),
            _ if step.promotion.is_none() => Illegal::PromotionMissing { from, to },
            _ => Illegal::PromotionInvalid { from, to },
        }
    }

    /// What forbids a move that its piece could make.
    fn why_forbidden(&self, candidate: Move) -> Option<Illegal> {
        Some(match self.breach(candidate)? {
            Breach::Exposes { by } if !self.is_uncovered_by_explosion(candidate, by) => self.why_exposed(candidate, by),
            breach => Illegal::Breach(candidate, breach),
        })
    }

    /// Whether a piece checks after a move only because more has left the board than the move itself takes.
    fn is_uncovered_by_explosion(&self, candidate: Move, by: Square) -> bool {
        candidate.is_capture() && !self.threats_after(candidate).has(by)
    }

    /// Article 3.9.2.
    fn why_exposed(&self, candidate: Move, by: Square) -> Illegal {
        if candidate.role() == Role::King {
            return Illegal::KingIntoCheck { to: candidate.to(), by };
        }
        match (self.after(candidate).with_turn_passed().checkers() & self.checkers()).first() {
            Some(by) => Illegal::CheckIgnored { by },
            None => {
                let shield = attacks::between(self.king(self.turn), by) & self.occupied();
                Illegal::Pinned { from: candidate.from(), by, en_passant: shield != candidate.from().bit() }
            }
        }
    }

    /// Article 3.5: of the pieces on a line with the target, the one with least in its way.
    fn blocked(&self, role: Role, pieces: Bitboard, to: Square) -> Option<Illegal> {
        let in_the_way = |from| attacks::between(from, to) & self.occupied();
        let aligned = attacks::unblocked(role, to) & pieces;
        let from = aligned.into_iter().min_by_key(|&from| in_the_way(from).len())?;
        let blocker = in_the_way(from).into_iter().min_by_key(|blocker| blocker.distance(from))?;
        Some(Illegal::PathBlocked { from, blocker, to })
    }

    /// Article 3.7.
    fn why_not_pawn(&self, pawns: Bitboard, to: Square) -> Option<Illegal> {
        let us = self.turn;
        let one = to.bit().ahead(!us);
        if let Some(from) = (pawns & one).first() {
            return Some(Illegal::PawnBlocked { from, blocker: to });
        }
        if let Some(from) = (pawns & one.ahead(!us)).first() {
            let blocker = if (one & self.occupied()).any() { to.behind(us) } else { to };
            let unmoved = us.rank(from.rank()) <= Rank::Second;
            return Some(if unmoved {
                Illegal::PawnBlocked { from, blocker }
            } else {
                Illegal::DoubleStep { from, to }
            });
        }
        let from = (pawns & attacks::pawn(!us, to)).first()?;
        Some(match (one & self.pieces(!us, Role::Pawn)).first().filter(|_| to.rank() == us.rank(Rank::Sixth)) {
            Some(pawn) => Illegal::NotEnPassant { from, to, pawn },
            None => Illegal::NothingToCapture { from, to },
        })
    }
}
