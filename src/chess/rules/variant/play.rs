//! What a position does where its variant is not chess.

use super::antichess::Antichess;
use super::atomic::Atomic;
use super::crazyhouse::Crazyhouse;
use super::horde::Horde;
use super::king_of_the_hill::KingOfTheHill;
use super::name::Variant;
use super::racing_kings::RacingKings;
use super::rules::{Breach, Ending, Rules};
use super::three_check::ThreeCheck;
use crate::chess::rules::{Bitboard, Color, Flaw, Move, Position, Role, Square};

struct Chess;

impl Rules for Chess {}

impl Variant {
    fn rules(self) -> &'static dyn Rules {
        match self {
            Self::Chess => &Chess,
            Self::Crazyhouse => &Crazyhouse,
            Self::Atomic => &Atomic,
            Self::Antichess => &Antichess(Self::Antichess),
            Self::Giveaway => &Antichess(Self::Giveaway),
            Self::Suicide => &Antichess(Self::Suicide),
            Self::Horde => &Horde,
            Self::RacingKings => &RacingKings,
            Self::ThreeCheck => &ThreeCheck,
            Self::KingOfTheHill => &KingOfTheHill,
        }
    }

    pub fn start(self) -> Position {
        Position { variant: self, ..self.rules().start() }
    }
}

impl Position {
    /// The end that the variant's own rule has brought, after which there is no move.
    #[inline(always)]
    pub fn ending(&self) -> Option<Ending> {
        if self.variant.is_chess() { None } else { self.variant.rules().ending(self) }
    }

    /// The side that has won on the board, by mate or by the variant's own rule.
    pub fn winner(&self) -> Option<Color> {
        match self.ending() {
            Some(ending) => ending.winner,
            None => self.is_checkmate().then_some(!self.turn),
        }
    }

    /// What forbids a move that its piece could make, or a drop.
    pub fn breach(&self, candidate: Move) -> Option<Breach> {
        if candidate.is_drop() && self.variant != Variant::Crazyhouse {
            return Some(Breach::NoDrops);
        }
        self.variant.rules().breach(self, candidate)
    }

    #[inline(never)]
    pub(in crate::chess::rules) fn play_in_variant(&mut self, played: Move) {
        self.variant.rules().play(self, played);
    }

    #[inline(never)]
    pub(in crate::chess::rules) fn threats_in_variant(&self, square: Square, occupied: Bitboard) -> Bitboard {
        self.variant.rules().threats(self, square, occupied)
    }

    pub(in crate::chess::rules) fn checkers_in_variant(&self) -> Bitboard {
        let king = self.pieces(self.turn, Role::King).first();
        king.map_or(Bitboard::EMPTY, |king| self.threats_in_variant(king, self.occupied()))
    }

    #[inline(never)]
    pub(in crate::chess::rules) fn any_move_in_variant(&self, test: &mut dyn FnMut(Move) -> bool) -> bool {
        self.ending().is_none() && self.any_candidate(|candidate| self.breach(candidate).is_none() && test(candidate))
    }

    /// Counts the legal moves, but no more than `enough`.
    #[inline(never)]
    pub(in crate::chess::rules) fn count_moves_in_variant(&self, enough: u32) -> u32 {
        let mut found = 0;
        self.any_move_in_variant(&mut |_| {
            found += 1;
            found >= enough
        });
        found
    }

    /// Only what leaves moves without a meaning is a flaw here.
    #[cold]
    pub(in crate::chess::rules) fn flaws_in_variant(&self) -> Vec<Flaw> {
        let rules = self.variant.rules();
        let wrong_kings = Color::BOTH.into_iter().filter(|&color| !rules.has_its_kings(self, color));
        let mut flaws: Vec<Flaw> =
            wrong_kings.map(|color| Flaw::Kings { color, count: self.pieces(color, Role::King).len() }).collect();
        if flaws.is_empty() {
            flaws.extend(self.with_turn_passed().checkers().first().map(|by| Flaw::WaitingSideInCheck { by }));
        }
        flaws.extend(rules.misplaced_pawns(self).first().map(Flaw::PawnOnBackRank));
        flaws
    }
}
