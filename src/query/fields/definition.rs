//! All that is known of one field.

use super::At;
use super::line::{ReadMove, WriteWords, for_each_mover};
use crate::chess::game::Needs;
use crate::query::classify::annotation::Annotation;
use crate::query::value::{Type, Value};
use crate::query::value_list::{Stored, ValueList};

/// What a field is about, from the widest to the narrowest. Where a scope is in use, so are the wider ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(crate) enum Scope {
    Game,
    /// One of the two players in a game. At a move, that is the mover.
    Side,
    Move,
}

impl Scope {
    pub fn name(self) -> &'static str {
        ["game", "side", "move"][self as usize]
    }
}

/// What a run must be given beside its games, for a field to be read.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Reference {
    Tablebase,
    Repertoire,
}

/// What a field looks at, when it is read at a move.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Sight {
    /// The field reads only the move, who made it, and what it took.
    Move,
    /// Anything but the positions, so nothing has to be played for it.
    Game,
    /// The position before or after the move too.
    Board,
}

type Read = for<'a> fn(&'a At<'a>) -> Value<'a>;

#[derive(Clone, Copy, Debug)]
enum Reader {
    Value(Read),
    Words(&'static dyn WriteWords),
    OfMove(&'static dyn ReadMove),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Definition {
    pub name: &'static str,
    pub scope: Scope,
    pub kind: Type,
    pub needs: Needs,
    pub help: &'static str,
    /// The field's values have an order of their own, in which groups are listed.
    pub is_scale: bool,
    /// That order, for words that do not start with a number.
    pub steps: &'static [&'static str],
    /// Among groups, `-` is no name but "unknown".
    pub is_name: bool,
    /// The field's values are the names of squares.
    pub is_square: bool,
    /// What a game must have for it to be known.
    pub annotation: Option<Annotation>,
    pub reference: Option<Reference>,
    pub(super) sight: Sight,
    reader: Reader,
}

impl Definition {
    const fn new(scope: Scope, name: &'static str, kind: Type, needs: Needs, reader: Reader) -> Self {
        let needs = if matches!(scope, Scope::Move) { needs.and(Needs::MOVES) } else { needs };
        Self {
            name,
            scope,
            kind,
            needs,
            help: "",
            is_scale: false,
            steps: &[],
            is_name: false,
            is_square: false,
            annotation: None,
            reference: None,
            sight: if matches!(scope, Scope::Move) { Sight::Board } else { Sight::Game },
            reader,
        }
    }

    pub(super) const fn of_game(name: &'static str, kind: Type, needs: Needs, read: Read) -> Self {
        Self::new(Scope::Game, name, kind, needs, Reader::Value(read))
    }

    pub(super) const fn of_side(name: &'static str, kind: Type, needs: Needs, read: Read) -> Self {
        Self::new(Scope::Side, name, kind, needs, Reader::Value(read))
    }

    pub(super) const fn of_move<F>(name: &'static str, kind: Type, needs: Needs, read: &'static F) -> Self
    where
        F: for<'a> Fn(&'a At<'a>) -> Value<'a> + Sync,
    {
        Self::new(Scope::Move, name, kind, needs, Reader::OfMove(read))
    }

    /// Text that is spelt into a buffer, which spares allocating it.
    pub(super) const fn formatted<F>(scope: Scope, name: &'static str, needs: Needs, format: &'static F) -> Self
    where
        F: Fn(&At, &mut String) -> Option<()> + Sync,
    {
        Self::new(scope, name, Type::Text, needs, Reader::Words(format))
    }

    pub(super) const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    pub(super) const fn scale(self) -> Self {
        Self { is_scale: true, ..self }
    }

    pub(super) const fn scale_of(self, steps: &'static [&'static str]) -> Self {
        Self { steps, ..self.scale() }
    }

    /// Marks a field of a move that needs no position, so that none is played out for it. Without this mark,
    /// `stats --per move --columns 'mean(time_spent)'` takes 36% more instructions.
    pub(super) const fn without_board(self) -> Self {
        Self { sight: Sight::Game, ..self }
    }

    /// Marks a field that the move alone decides, so that `moves` formats it once for each different move. Without this
    /// mark, `moves` takes 43% more instructions.
    pub(super) const fn told_by_move(self) -> Self {
        Self { sight: Sight::Move, ..self }
    }

    pub(super) const fn rests_on(self, annotation: Annotation) -> Self {
        Self { annotation: Some(annotation), ..self }
    }

    pub(super) const fn looks_in(self, reference: Reference) -> Self {
        Self { reference: Some(reference), ..self }
    }

    pub(super) const fn square(self) -> Self {
        Self { is_square: true, ..self }
    }

    pub(super) const fn proper_name(self) -> Self {
        Self { is_name: true, ..self }
    }

    #[inline(always)]
    pub(super) fn read<'a>(&self, at: &'a At<'a>, buffer: &'a mut String) -> Value<'a> {
        match self.reader {
            Reader::Value(read) => read(at),
            Reader::OfMove(reader) => reader.read(at),
            Reader::Words(writer) => {
                buffer.clear();
                writer.append(at, buffer).map_or(Value::Null, |()| Value::Word(buffer))
            }
        }
    }

    /// Adds its value at each move of the main line, from the mover's side. `at` stands at the start.
    pub(super) fn read_line(&self, at: &mut At, cells: &mut ValueList) {
        match self.reader {
            Reader::OfMove(reader) => reader.read_line(at, self.sight == Sight::Board, cells),
            Reader::Words(writer) => writer.read_line(at, self.sight == Sight::Board, cells),
            Reader::Value(read) => for_each_mover(at, cells, |at, texts| Stored::new(read(at), texts)),
        }
    }
}
