//! How little sense a legal line makes. A wrong repair leaves pieces where the players would have taken them.

use crate::rules::{Bitboard, Color, Move, Position, Role, Square};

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
    let prey = position.side(!position.turn) & !position.role(Role::King);
    let gain = |square| {
        position
            .role_at(square)
            .map_or(0, |role| exchange(position, square, position.turn, position.occupied(), role.value()))
    };
    prey.into_iter().map(gain).max().unwrap_or(0)
}

fn surprise(pawns: i32) -> f32 {
    [0.0, 0.6, 1.8, 2.6, 2.8, 3.2][pawns.clamp(0, 5) as usize]
}

/// The cost of one move: for material that it leaves untaken, and for material that it gives away.
pub(super) fn oddness(before: &Position, played: Move) -> f32 {
    let after = before.after(played);
    let taken =
        before.captured_by(played).map_or(0, Role::value) + played.promotion().map_or(0, |role| role.value() - 1);
    let missed = if before.in_check() { 0 } else { loot(before) - taken };
    let given = loot(&after) - taken;
    let forcing = if after.in_check() { 0.3 } else { 1.0 };
    forcing * (surprise(missed) + 0.6 * surprise(given))
}
