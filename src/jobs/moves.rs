//! `moves`: a row for each half-move of each valid game's main line.

use std::str::FromStr;

use crate::classify::annotation::{self, Eval, Notes};
use crate::notation::{Notation, fen};
use crate::output::{Cell, Column, Rows, Shape, Type};
use crate::pgn::write::Line;
use crate::pipeline::{Job, Needs, Record};
use crate::replay::Verdict;
use crate::rules::{MoveKind, Role};

macro_rules! fields {
    ($($field:ident $name:literal $kind:ident,)*) => {
        #[derive(Clone, PartialEq, Debug)]
        pub(crate) enum Field { $($field,)* Tag(String) }

        impl Field {
            pub const ALL: &[Self] = &[$(Self::$field),*];

            pub fn column(&self) -> Column {
                match self {
                    $(Self::$field => Column::new($name, Type::$kind),)*
                    Self::Tag(name) => Column::new(name, Type::Text),
                }
            }
        }
    };
}

fields! {
    File "file" Text, Game "game" Integer, Ply "ply" Integer, Color "color" Text, San "san" Text, Uci "uci" Text,
    Piece "piece" Text, From "from" Text, To "to" Text, Capture "capture" Boolean, Captured "captured" Text,
    Promotion "promotion" Text, Check "check" Boolean, Fen "fen" Text, Clock "clock" Float, TimeSpent "time_spent" Float,
    Eval "eval" Integer, MateIn "mate_in" Integer, Loss "cp_loss" Integer,
}

impl FromStr for Field {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let (name, names) = (name.trim(), || Self::ALL.iter().map(|field| field.column().name));
        let tag = super::tag_column(name).map(|tag| Self::Tag(tag.into()));
        let computed = names().position(|known| known == name).map(|index| Self::ALL[index].clone());
        computed.or(tag).ok_or_else(|| {
            format!("name a tag, as in WhiteElo or tag:id, or one of {}", names().collect::<Vec<_>>().join(", "))
        })
    }
}

impl Field {
    /// What fits a screen.
    pub const BRIEF: &[Self] = &[
        Self::Game,
        Self::Ply,
        Self::San,
        Self::Uci,
        Self::Piece,
        Self::Captured,
        Self::Clock,
        Self::TimeSpent,
        Self::Eval,
        Self::Loss,
    ];

    fn is_note(&self) -> bool {
        matches!(self, Self::Clock | Self::TimeSpent | Self::Eval | Self::MateIn | Self::Loss)
    }

    /// The cell, if it is the same in all of a game's rows.
    fn of_game<'a>(&self, record: &Record<'a>) -> Option<Cell<'a>> {
        match self {
            Self::File => Some(Cell::Text(record.source.name.as_str().into())),
            Self::Game => Some(Cell::integer(Some(record.place.game))),
            Self::Tag(name) => Some(Cell::text(record.header().named(name))),
            _ => None,
        }
    }
}

pub(crate) struct Moves<'a> {
    pub fields: &'a [Field],
    pub shape: &'a Shape,
}

impl Job for Moves<'_> {
    /// The rows, and the games that were left out.
    type Part = (Rows, u64);

    fn needs(&self) -> Needs {
        Needs::ALL
    }

    fn work(&self, records: &[Record]) -> Self::Part {
        let (mut rows, valid) =
            (self.shape.rows(), || records.iter().filter(|record| record.judged.verdict == Verdict::Valid));
        rows.text.reserve(valid().map(|record| record.judged.line.len() * (60 + 6 * self.fields.len())).sum());
        valid().for_each(|record| self.game(record, &mut rows));
        (rows, (records.len() - valid().count()) as u64)
    }
}

impl Moves<'_> {
    fn game(&self, record: &Record, rows: &mut Rows) {
        let (judged, shape) = (&record.judged, self.shape);
        let notes = if self.fields.iter().any(Field::is_note) { notes(record) } else { Vec::new() };
        let constants: Vec<_> =
            self.fields.iter().map(|field| field.of_game(record).map(|cell| shape.prepare(cell))).collect();
        let (mut line, mut fens) = (Line { before: judged.start, now: judged.start }, fen::Writer::new());
        for (index, &ply) in judged.line.iter().enumerate() {
            line.play(ply.played());
            let (notes, played) = (notes.get(index).copied().unwrap_or_default(), ply.played());
            let moved = |word| Cell::word((played.kind() != MoveKind::Pass).then_some(word));
            let seconds = |millis: Option<i64>| Cell::float(millis.map(|millis| millis as f64 / 1000.0));
            let Line { before, now } = &line;
            // Each arm pushes its own cell, so that the spelling of its type is compiled into it.
            for (field, constant) in self.fields.iter().zip(&constants) {
                match field {
                    Field::File | Field::Game | Field::Tag(_) => {
                        constant.iter().for_each(|cell| shape.push_prepared(rows, cell))
                    }
                    Field::Ply => shape.push(rows, &Cell::Integer(index as i64 + 1)),
                    Field::Color => shape.push(rows, &Cell::Word(before.turn.name())),
                    Field::San => shape.push_word(rows, |out| Notation::STANDARD.write_ply(before, ply, now, out)),
                    Field::Uci => shape.push_word(rows, |out| Notation::Uci.write_ply(before, ply, now, out)),
                    Field::Piece => shape.push(rows, &moved(played.role().name())),
                    Field::From => shape.push(rows, &moved(played.from().text())),
                    Field::To => shape.push(rows, &moved(played.landing().text())),
                    Field::Capture => shape.push(rows, &Cell::Boolean(played.is_capture())),
                    Field::Captured => shape.push(rows, &Cell::word(before.captured_by(played).map(Role::name))),
                    Field::Promotion => shape.push(rows, &Cell::word(played.promotion().map(Role::name))),
                    Field::Check => shape.push(rows, &Cell::Boolean(ply.gives_check())),
                    Field::Fen => shape.push_word(rows, |out| fens.write(now, out)),
                    Field::Clock => shape.push(rows, &seconds(notes.clock)),
                    Field::TimeSpent => shape.push(rows, &seconds(notes.spent)),
                    Field::Eval => shape.push(rows, &Cell::integer(notes.eval.and_then(Eval::centipawns))),
                    Field::MateIn => shape.push(rows, &Cell::integer(notes.eval.and_then(Eval::mate))),
                    Field::Loss => shape.push(rows, &Cell::integer(notes.loss)),
                }
            }
        }
    }
}

fn notes(record: &Record) -> Vec<Notes> {
    if memchr::memchr2(b'{', b';', record.text).is_none() {
        return Vec::new();
    }
    annotation::main_line(record.header(), &record.elements(), record.judged.start.turn)
}
