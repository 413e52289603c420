//! Reads a field along a whole main line, in a loop that is compiled for that field.

use std::fmt;

use super::at::At;
use crate::query::value::Value;
use crate::query::value_list::{Stored, ValueList};

pub(super) trait ReadMove: Sync {
    fn read<'a>(&self, at: &'a At<'a>) -> Value<'a>;
    fn read_line(&self, at: &mut At, sees_board: bool, cells: &mut ValueList);
}

impl<F: for<'a> Fn(&'a At<'a>) -> Value<'a> + Sync> ReadMove for F {
    fn read<'a>(&self, at: &'a At<'a>) -> Value<'a> {
        self(at)
    }

    fn read_line(&self, at: &mut At, sees_board: bool, cells: &mut ValueList) {
        along_line(
            at,
            sees_board,
            cells,
            #[inline(always)]
            |at, texts| Stored::new(self(at), texts),
        );
    }
}

impl fmt::Debug for dyn ReadMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("ReadMove")
    }
}

/// Appends words that no format needs to escape, or gives `None` if they are unknown.
pub(super) trait WriteWords: Sync {
    fn append(&self, at: &At, out: &mut String) -> Option<()>;
    fn read_line(&self, at: &mut At, sees_board: bool, cells: &mut ValueList);
}

impl<F: Fn(&At, &mut String) -> Option<()> + Sync> WriteWords for F {
    fn append(&self, at: &At, out: &mut String) -> Option<()> {
        self(at, out)
    }

    fn read_line(&self, at: &mut At, sees_board: bool, cells: &mut ValueList) {
        along_line(
            at,
            sees_board,
            cells,
            #[inline(always)]
            |at, texts| Stored::formatted(texts, |texts| self(at, texts)),
        );
    }
}

impl fmt::Debug for dyn WriteWords {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("WriteWords")
    }
}

/// Adds a cell for each move, of a field that is the same for all moves of a side.
pub(super) fn for_each_mover(at: &mut At, cells: &mut ValueList, mut read: impl FnMut(&At, &mut String) -> Stored) {
    let both = [0, 1].map(|plies| {
        at.side = at.game.turn_after(plies);
        read(at, &mut cells.text)
    });
    cells.all.extend((0..at.game.line.len()).map(|plies| both[plies % 2]));
}

/// Adds a cell for each move. `at` stands at the start, and its positions stay there unless it `sees_board`.
#[inline(always)]
fn along_line(at: &mut At, sees_board: bool, cells: &mut ValueList, mut read: impl FnMut(&At, &mut String) -> Stored) {
    let (line, first, mut mover) = (&at.game.line, cells.all.len(), at.game.start.turn);
    cells.all.resize(first + line.len(), Stored::Null);
    if sees_board {
        for cell in &mut cells.all[first..] {
            at.advance();
            *cell = read(at, &mut cells.text);
        }
        return;
    }
    for ((cell, &played), ply) in cells.all[first..].iter_mut().zip(line).zip(1..) {
        at.now.ply = ply;
        at.now.played = Some(played);
        at.side = mover;
        *cell = read(at, &mut cells.text);
        mover = !mover;
    }
}
