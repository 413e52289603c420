//! Where a line of moves leaves a repertoire. All goes by position, so a line may leave and come back.

use std::sync::LazyLock;

use super::table::Repertoire;
use crate::chess::polyglot::{Keyed, MoveCode};
use crate::chess::rules::{Color, Ply, Position};

static KEYED_START: LazyLock<Keyed> = LazyLock::new(|| Keyed::new(Position::START));

/// A move of a game in a position that a repertoire has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Departure {
    /// The half-move's number, from 1.
    pub ply: usize,
    pub before: Position,
    pub played: Ply,
}

/// A position of a line that a repertoire has.
#[derive(Clone, Copy)]
struct Visit {
    plies: usize,
    position: Position,
    has_moves: bool,
}

impl Visit {
    fn departure(&self, line: &[Ply]) -> Option<Departure> {
        Some(Departure { ply: self.plies + 1, before: self.position, played: *line.get(self.plies)? })
    }
}

impl Repertoire {
    /// Gives each position of a line that the parts for a side have. A book lists no ends of lines, so a position also
    /// counts if a move of the repertoire has led to it.
    #[inline]
    fn follow(&self, start: &Position, line: &[Ply], side: Option<Color>, mut visit: impl FnMut(Visit)) {
        let mut keyed = if *start == Position::START { *KEYED_START } else { Keyed::new(*start) };
        let mut is_followed = false;
        for plies in 0..=line.len() {
            let next = line.get(plies).map(|ply| ply.played());
            let mut is_known = std::mem::take(&mut is_followed);
            let mut has_moves = false;
            self.codes(keyed.key(), side).for_each(|code| {
                is_known = true;
                has_moves |= code != MoveCode::NONE;
                is_followed |= code != MoveCode::NONE && next.is_some_and(|next| code.spells(next));
            });
            if is_known {
                visit(Visit { plies, position: keyed.position, has_moves });
            } else if self.horizon.is_passed_by(&keyed.position) {
                return;
            }
            let Some(next) = next else { return };
            keyed.play(next);
        }
    }

    /// The move after the line's last position that the repertoire has, if the repertoire has other moves there.
    pub fn deviation(&self, start: &Position, line: &[Ply], side: Option<Color>) -> Option<Departure> {
        let mut last = None;
        self.follow(start, line, side, |visit| last = Some(visit));
        last.filter(|visit| visit.has_moves)?.departure(line)
    }

    /// The moves of a side's opponent that lead from a position of the repertoire to one where it has no move.
    /// Where it is open who the opponent is, they are all moves that lead out of the repertoire.
    pub fn gaps(&self, start: &Position, line: &[Ply], side: Option<Color>) -> Vec<Departure> {
        let mut visits = Vec::new();
        self.follow(start, line, side, |visit| visits.push(visit));
        let mut gaps = Vec::new();
        for (place, visit) in visits.iter().enumerate() {
            let next = visits.get(place + 1).filter(|next| next.plies == visit.plies + 1);
            let is_gap = match side {
                Some(side) => visit.position.turn != side && next.is_none_or(|next| !next.has_moves),
                None => next.is_none(),
            };
            let can_be_answered = |gap: &Departure| gap.before.after(gap.played.played()).has_moves(1);
            gaps.extend(visit.departure(line).filter(|_| is_gap).filter(can_be_answered));
        }
        gaps
    }

    /// Whether any part is for a side.
    pub fn serves(&self, side: Color) -> bool {
        self.parts.iter().any(|part| part.side.is_none_or(|own| own == side))
    }
}
