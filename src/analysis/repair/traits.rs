//! What a player notices about a move at a glance.

use crate::chess::rules::{Bitboard, Color, File, Move, Position, Role, Square, attacks};
use crate::query::classify::opening;

/// The material of a side at or below which its king and pawns behave otherwise.
const ENDGAME: i32 = 20;

/// The six roles, and then the pawn and the king in an endgame.
pub(super) const MOVERS: usize = 8;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum Trait {
    /// The target, by the mover, and the rank from its own side or the file from the nearer edge.
    ToRank(usize, usize),
    FromRank(usize, usize),
    ToFile(usize, usize),
    FromFile(usize, usize),
    Takes(Role),
    /// What the exchange on its square wins, by [`size`].
    Wins(usize),
    Loses(usize),
    /// The piece stood to lose so much where it was.
    Flees(usize),
    Recaptures,
    /// The move takes a piece that attacks one in danger.
    TakesAttacker,
    Guards,
    Checks,
    /// The move safely attacks a greater piece, or one without a guard.
    AttacksGreater,
    AttacksLoose,
    Castles,
    Promotes,
    Underpromotes,
    /// The distance of its target from the last move's.
    NearLastMove(usize),
    /// The logarithm of the number of named lines that go on with it.
    Theory(usize),
}

/// What all moves of a position have in common.
pub(super) struct PositionFacts<'a> {
    position: &'a Position,
    last: Option<Square>,
    /// The squares attacked by the other side.
    attacked: Bitboard,
    /// Our pieces that can be taken at a gain, and those of theirs that attack them.
    in_danger: Bitboard,
    attackers: Bitboard,
    is_endgame: bool,
    is_theory: bool,
}

impl<'a> PositionFacts<'a> {
    pub fn new(position: &'a Position, last: Option<Square>) -> Self {
        let (them, occupied) = (!position.turn, position.occupied());
        let mut facts = Self {
            position,
            last,
            attacked: attacked_by(position, them),
            in_danger: Bitboard::EMPTY,
            attackers: Bitboard::EMPTY,
            is_endgame: position.material(them) <= ENDGAME,
            is_theory: opening::lines_through(position) > 0,
        };
        for square in facts.attacked & position.side(position.turn) & !position.role(Role::King) {
            if facts.danger(square) > 0 {
                facts.in_danger |= square.bit();
                facts.attackers |= position.attackers(square, them, occupied);
            }
        }
        facts
    }

    fn danger(&self, square: Square) -> i32 {
        let prize = self.position.role_at(square).map_or(0, Role::value);
        exchange(self.position, square, !self.position.turn, self.position.occupied(), prize)
    }

    pub fn describe(&self, played: Move, mut note: impl FnMut(Trait)) {
        if self.is_theory {
            let lines = opening::lines_through(&self.position.after(played));
            lines.checked_ilog(4).into_iter().for_each(|order| note(Trait::Theory(order.min(4) as usize)));
        }
        if played.wing().is_some() {
            return note(Trait::Castles);
        }
        self.describe_squares(played, &mut note);
        let lost = self.describe_exchange(played, &mut note);
        self.describe_reach(played, lost == 0, &mut note);
    }

    fn describe_squares(&self, played: Move, note: &mut impl FnMut(Trait)) {
        let mover = match played.role() {
            Role::Pawn if self.is_endgame => 6,
            Role::King if self.is_endgame => 7,
            role => role as usize,
        };
        let rank = |square: Square| self.position.turn.rank(square.rank()) as usize;
        let file = |square: Square| square.file().distance(File::A).min(square.file().distance(File::H)).into();
        note(Trait::ToRank(mover, rank(played.to())));
        note(Trait::FromRank(mover, rank(played.from())));
        note(Trait::ToFile(mover, file(played.to())));
        note(Trait::FromFile(mover, file(played.from())));
        if let Some(last) = self.last {
            note(if last == played.to() {
                Trait::Recaptures
            } else {
                Trait::NearLastMove(last.distance(played.to()).into())
            });
        }
        if let Some(role) = played.promotion() {
            note(if role == Role::Queen { Trait::Promotes } else { Trait::Underpromotes });
        }
    }

    /// Gives what the other side wins by taking the piece.
    fn describe_exchange(&self, played: Move, note: &mut impl FnMut(Trait)) -> i32 {
        let (position, from, to) = (self.position, played.from(), played.to());
        let victim = position.captured_by(played);
        // A line piece that attacks the mover also attacks the squares behind it.
        let may_be_taken = (self.attacked & (to.bit() | from.bit())).any();
        let occupied = position.occupied() ^ from.bit();
        let lost =
            if may_be_taken { exchange(position, to, !position.turn, occupied, played.role().value()) } else { 0 };
        victim.into_iter().for_each(|victim| note(Trait::Takes(victim)));
        match victim.map_or(0, Role::value) - lost {
            0 => {}
            won @ 1.. => note(Trait::Wins(size(won))),
            won => note(Trait::Loses(size(-won))),
        }
        if self.in_danger.has(from) {
            note(Trait::Flees(size(self.danger(from))));
        } else if self.attackers.has(to) {
            note(Trait::TakesAttacker);
        }
        lost
    }

    fn describe_reach(&self, played: Move, is_safe: bool, note: &mut impl FnMut(Trait)) {
        let (position, role, from) = (self.position, played.role_after(), played.from());
        let reach = attacks::of(role, position.turn, played.to(), position.occupied() ^ from.bit());
        let targets = reach & position.side(!position.turn);
        let pieces = targets & !position.role(Role::King);
        if targets != pieces {
            note(Trait::Checks);
        }
        if !is_safe {
            return;
        }
        let is_greater = |square| position.role_at(square).is_some_and(|other| other.value() > worth(role));
        if pieces.into_iter().any(is_greater) {
            note(Trait::AttacksGreater);
        } else if (pieces & !self.attacked).any() {
            note(Trait::AttacksLoose);
        }
        if (reach & self.in_danger & !from.bit()).any() {
            note(Trait::Guards);
        }
    }
}

/// A pawn, two, a minor piece, a rook, and more.
fn size(pawns: i32) -> usize {
    [0, 0, 1, 2, 2, 3, 4][pawns.clamp(0, 6) as usize]
}

fn worth(role: Role) -> i32 {
    if role == Role::King { 100 } else { role.value() }
}

fn attacked_by(position: &Position, side: Color) -> Bitboard {
    let mut attacked = position.pieces(side, Role::Pawn).ahead(side).beside();
    for role in Role::ALL.into_iter().skip(1) {
        for from in position.pieces(side, role) {
            attacked |= attacks::of(role, side, from, position.occupied());
        }
    }
    attacked
}

/// What `side` gains by capturing on a square, if both sides go on capturing there only while it pays.
fn exchange(position: &Position, square: Square, side: Color, occupied: Bitboard, prize: i32) -> i32 {
    let attackers = position.attackers(square, side, occupied) & occupied;
    let cheapest = Role::ALL.into_iter().find_map(|role| Some((role, (attackers & position.role(role)).first()?)));
    cheapest.map_or(0, |(role, from)| {
        (prize - exchange(position, square, !side, occupied ^ from.bit(), worth(role))).max(0)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::replay::game;

    fn of_last(moves: &str) -> Vec<Trait> {
        let game = game(moves);
        let (before, played) = game.positions().zip(game.moves()).last().unwrap();
        let last = game.moves().nth(game.line.len() - 2).map(Move::to);
        let mut traits = Vec::new();
        PositionFacts::new(&before, last).describe(played, |found| traits.push(found));
        traits
    }

    #[test]
    fn exchanges_threats_and_theory_are_noticed() {
        let examples = [
            ("1. e4 d5 2. exd5 Qxd5 *", Trait::Recaptures),
            ("1. e4 d5 2. exd5 Qxd5 *", Trait::Wins(0)),
            ("1. e4 d5 2. exd5 Qxd5 3. Nc3 *", Trait::AttacksGreater),
            ("1. e4 d5 2. exd5 Qxd5 3. Nc3 Qa5 *", Trait::Flees(4)),
            ("1. e4 e5 2. Ba6 *", Trait::Loses(2)),
            ("1. e4 e5 2. Nf3 Nc6 *", Trait::Guards),
            ("1. e4 e5 *", Trait::Theory(4)),
        ];
        for (moves, expected) in examples {
            assert!(of_last(moves).contains(&expected), "{moves}: {:?}", of_last(moves));
        }
    }
}
