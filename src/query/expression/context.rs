//! A game with what expressions have worked out about it.

use super::plies::Plies;
use super::squares::Board;
use super::tree::{Predicate, Read};
use crate::chess::game::{Game, Setup, Spot};
use crate::chess::rules::{Color, Follower, Placement, Position};
use crate::query::fields::{At, Field, Scope};
use crate::query::value::Value;
use crate::query::value_list::ValueList;

pub(crate) struct Context<'g> {
    pub game: &'g Game<'g>,
    pub at: At<'g>,
    pub(super) us: Color,
    /// The side that is us in every column, whoever has moved.
    pub protagonist: Option<Color>,
    /// Whose the fields of a side are, if not the mover's.
    pub(super) player: Option<Color>,
    /// The positions of the main line, once they are wanted out of order.
    positions: Vec<Position>,
    placements: Vec<Placement>,
    /// The ply that the positions of `at` are those of.
    shown: usize,
    /// Where predicates that look along the line hold, and for which side.
    pub(super) known: Vec<(*const Predicate, Color, Plies)>,
    buffer: String,
    pub(super) other_buffer: String,
}

impl<'g> Context<'g> {
    #[inline]
    pub fn new(game: &'g Game<'g>) -> Self {
        Self {
            game,
            at: At::new(game),
            us: Color::White,
            protagonist: None,
            player: None,
            positions: Vec::new(),
            placements: Vec::new(),
            shown: 0,
            known: Vec::new(),
            buffer: String::new(),
            other_buffer: String::new(),
        }
    }

    pub fn all_plies(&self) -> Plies {
        Plies::all(self.game.line.len() + 1)
    }

    /// Who made the move that led to a position.
    pub fn mover(&self, ply: usize) -> Color {
        !self.game.turn_after(ply)
    }

    fn place_all(&mut self) {
        match self.game.setup {
            Setup::Unknown => self.placements.push(Placement::of(&Position::EMPTY)),
            _ => self.placements.extend(self.game.boards::<Placement>()),
        }
    }

    #[inline(always)]
    pub(super) fn board(&mut self, ply: usize) -> Board<'_> {
        if self.placements.is_empty() {
            self.place_all();
        }
        Board { placement: &self.placements[ply], played: self.game.line.get(ply.wrapping_sub(1)), us: self.us }
    }

    #[inline(always)]
    fn go_to(&mut self, ply: usize) {
        self.at.point_to(self.shown);
        match ply.wrapping_sub(self.shown) {
            0 => {}
            1 => drop(self.at.advance()),
            _ => self.jump_to(ply),
        }
        self.shown = ply;
    }

    fn jump_to(&mut self, ply: usize) {
        if ply <= 1 {
            self.at.go_to(self.game.start, Spot::start(self.game), true);
            self.shown = 0;
            return self.go_to(ply);
        }
        let before = ply - 1;
        if self.positions.is_empty() {
            self.positions.extend(self.game.positions());
        }
        let now = Spot {
            position: self.positions[ply],
            ply: ply as u32,
            played: Some(self.game.line[before]),
            is_reached: true,
        };
        self.at.go_to(self.positions[before], now, true);
    }

    /// Reads a field at a ply. A side's field is that of `player`, or else the mover's.
    #[inline(always)]
    pub(super) fn read_at(&mut self, read: &Read, ply: usize, player: Option<Color>) -> Value<'_> {
        let scope = read.field.scope();
        if read.field.sees_board() {
            self.go_to(ply);
        } else {
            self.at.point_to(ply);
        }
        self.at.side = match (read.side, player) {
            (Some(side), _) => side.color(self.us),
            (None, Some(player)) => player,
            (None, None) if scope == Scope::Side && ply == 0 => return Value::Null,
            (None, None) => self.mover(ply),
        };
        read.field.read(&self.at, &mut self.buffer)
    }

    /// Adds a field's value at each move of the main line.
    pub(super) fn read_line(&mut self, field: &Field, cells: &mut ValueList) {
        self.go_to(0);
        field.read_line(&mut self.at, &mut self.buffer, cells);
        self.shown = if field.sees_board() { self.at.now.ply as usize } else { 0 };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_is_the_same_along_a_line_and_without_a_board_that_it_does_not_see() {
        let game = crate::chess::replay::game(
            "1. e4 $1 {[%eval 0.2] [%clk 0:01:00]} d5 {[%eval 3.1]} 2. e5 {[%eval 0] [%clk 0:00:50]} f5 3. exf6 Nc6 4. fxg7 Be6 5. gxh8=Q Qd7 6. Qh5+ Bf7 7. Nf3 O-O-O *",
        );
        for entry in crate::query::fields::REGISTRY.iter().filter(|entry| entry.scope == Scope::Move) {
            let read = Read::from(Field::named(entry.name, Scope::Move).unwrap());
            let (mut context, mut at, mut cells) = (Context::new(&game), At::new(&game), ValueList::default());
            context.read_line(&read.field, &mut cells);
            let mut line = cells.values();
            while at.advance() {
                assert_eq!(line.next(), Some(read.field.read(&at, &mut String::new())), "{}", entry.name);
                assert_eq!(
                    context.read(&read, at.now.ply as usize),
                    read.field.read(&at, &mut String::new()),
                    "{}",
                    entry.name
                );
            }
        }
    }
}
