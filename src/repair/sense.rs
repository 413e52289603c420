//! How little sense a legal line makes. A wrong repair leaves pieces where the players would have taken them.

use crate::rules::{Bitboard, Color, Move, Position, Role, Square, attacks};

fn worth(role: Role) -> i32 {
    if role == Role::King { 100 } else { role.value() }
}

/// What `side` gains by capturing on a square, if both sides go on capturing there only while it pays.
fn exchange(position: &Position, square: Square, side: Color, occupied: Bitboard, prize: i32) -> i32 {
    let attackers = position.attackers(square, side, occupied) & occupied;
    let cheapest = Role::ALL.into_iter().find_map(|role| Some((role, (attackers & position.role(role)).first()?)));
    cheapest.map_or(0, |(role, from)| {
        (prize - exchange(position, square, !side, occupied ^ from.bit(), worth(role))).max(0)
    })
}

/// The most that the side to move can win by one exchange.
fn loot(position: &Position) -> i32 {
    let (us, pawns) = (position.turn, position.pieces(position.turn, Role::Pawn));
    let mut attacked = pawns.ahead(us).beside();
    for role in Role::ALL.into_iter().skip(1) {
        for from in position.pieces(us, role) {
            attacked |= attacks::of(role, us, from, position.occupied());
        }
    }
    let gain = |square| {
        position.role_at(square).map_or(0, |role| exchange(position, square, us, position.occupied(), role.value()))
    };
    (attacked & position.side(!us) & !position.role(Role::King)).into_iter().map(gain).max().unwrap_or(0)
}

fn surprise(pawns: i32) -> f32 {
    [0.0, 0.6, 1.8, 2.6, 2.8, 3.2][pawns.clamp(0, 5) as usize]
}

/// The cost of some moves: for material that each leaves untaken, and for material that it gives away.
pub(super) fn oddness(start: &Position, moves: &[Move]) -> f32 {
    let (mut position, mut offered) = (*start, if start.in_check() { 0 } else { loot(start) });
    let cost = |&played: &Move| {
        let taken =
            position.captured_by(played).map_or(0, Role::value) + played.promotion().map_or(0, |role| role.value() - 1);
        position.play(played);
        let (missed, given, check) = (offered - taken, loot(&position), position.in_check());
        offered = if check { 0 } else { given };
        (if check { 0.3 } else { 1.0 }) * (surprise(missed) + 0.6 * surprise(given - taken))
    };
    moves.iter().map(cost).sum()
}
