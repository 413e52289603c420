//! A diagram in plain words, for screen readers.

use super::Figure;
use crate::chess::rules::{Color, Position, Role, Variant};
use crate::support::text::{counted, listed};

/// The state of the side whose turn it is.
pub(super) enum State {
    ToMove,
    Checkmated,
    Stalemated,
    /// A variant's own rule has ended the game, with this winner.
    Ended(Option<Color>),
}

impl State {
    pub fn of(figure: &Figure) -> Self {
        let position = &figure.position;
        match figure.checked_king() {
            _ if let Some(ending) = position.ending() => Self::Ended(ending.winner),
            Some(_) if position.is_playable() && position.is_checkmate() => Self::Checkmated,
            None if position.is_playable() && !position.has_moves(1) => Self::Stalemated,
            _ => Self::ToMove,
        }
    }
}

pub(super) fn turn(figure: &Figure) -> String {
    let turn = figure.position.turn;
    match State::of(figure) {
        State::ToMove => format!("{turn} to move"),
        State::Checkmated => format!("{turn} is checkmated"),
        State::Stalemated => format!("{turn} is stalemated"),
        State::Ended(Some(winner)) => format!("{winner} has won"),
        State::Ended(None) => "The game is drawn".into(),
    }
}

/// What a variant has beside the board: a line for each side's pocket, or for the checks that were given.
pub(super) fn beside(position: &Position) -> Vec<String> {
    let pocket = |color: Color| {
        let pieces: Vec<String> =
            position.pockets.of(color).map(|(role, count)| counted(count.into(), role.name())).collect();
        format!("{color} holds {}", if pieces.is_empty() { "nothing".into() } else { listed(pieces, "and") })
    };
    match position.variant {
        Variant::Crazyhouse => Color::BOTH.map(pocket).into(),
        Variant::ThreeCheck => {
            vec![format!("Checks given: {} by White, {} by Black", position.checks[0], position.checks[1])]
        }
        _ => Vec::new(),
    }
}

/// Sentences on lines of their own. The caption is not among them.
pub(crate) fn describe(figure: &Figure) -> String {
    let (position, turn) = (&figure.position, turn(figure));
    let check = if figure.checked_king().is_some() && turn.ends_with("to move") { ", in check" } else { "" };
    let mut text = format!("{turn}{check}.\n");
    text.extend(Color::BOTH.map(|color| format!("{color}: {}.\n", army(position, color))));
    text.extend(beside(position).into_iter().map(|line| line + ".\n"));
    text.extend(figure.last_squares().map(|[from, to]| match from == to {
        true => format!("The last move was a drop on {to}.\n"),
        false => format!("The last move was from {from} to {to}.\n"),
    }));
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
