//! A diagram in plain words, for screen readers.

use super::Figure;
use crate::chess::rules::{Color, Position, Role};
use crate::support::text::listed;

/// The state of the side whose turn it is.
pub(super) enum State {
    ToMove,
    Checkmated,
    Stalemated,
}

impl State {
    pub fn of(figure: &Figure) -> Self {
        let position = &figure.position;
        match figure.checked_king() {
            Some(_) if position.is_playable() && position.is_checkmate() => Self::Checkmated,
            None if position.is_playable() && !position.has_moves(1) => Self::Stalemated,
            _ => Self::ToMove,
        }
    }
}

pub(super) fn turn(figure: &Figure) -> String {
    format!("{} {}", figure.position.turn, ["to move", "is checkmated", "is stalemated"][State::of(figure) as usize])
}

/// Sentences on lines of their own. The caption is not among them.
pub(crate) fn describe(figure: &Figure) -> String {
    let (position, turn) = (&figure.position, turn(figure));
    let check = if figure.checked_king().is_some() && turn.ends_with("to move") { ", in check" } else { "" };
    let mut text = format!("{turn}{check}.\n");
    text.extend(Color::BOTH.map(|color| format!("{color}: {}.\n", army(position, color))));
    text.extend(figure.last_squares().map(|[from, to]| format!("The last move was from {from} to {to}.\n")));
    text.extend(figure.marks.iter().map(|mark| match mark.is_arrow() {
        true => format!("A {} arrow points from {} to {}.\n", mark.ink.name(), mark.from, mark.to),
        false => format!("The square {} is marked {}.\n", mark.from, mark.ink.name()),
    }));
    text
}

/// `king on g1; rooks on a1 and f1`.
fn army(position: &Position, color: Color) -> String {
    let group = |role: Role| {
        let mut squares: Vec<_> = position.pieces(color, role).into_iter().collect();
        squares.sort_by_key(|square| square.file());
        (!squares.is_empty())
            .then(|| format!("{role}{} on {}", if squares.len() > 1 { "s" } else { "" }, listed(&squares, "and")))
    };
    let groups: Vec<String> = Role::ALL.into_iter().rev().filter_map(group).collect();
    if groups.is_empty() { "no pieces".into() } else { groups.join("; ") }
}
