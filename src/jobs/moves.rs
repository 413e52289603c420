//! `moves`: a row for each half-move of each valid game's main line.

use std::str::FromStr;

use crate::classify::annotation::{self, Eval, Notes};
use crate::notation::{Notation, fen};
use crate::output::{Cell, Column, Rows, Shape, Type};
use crate::pgn::write::Line;
use crate::pipeline::{Job, Needs, Record};
use crate::replay::Verdict;
use crate::rules::{MoveKind, Ply, Role};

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
        let tag = name
            .strip_prefix("tag:")
            .or(name.starts_with(char::is_uppercase).then_some(name))
            .map(|tag| Self::Tag(tag.into()));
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
        let constants: Vec<Option<Cell>> = self.fields.iter().map(|field| field.of_game(record)).collect();
        let (mut line, mut fens) = (Line { before: judged.start, now: judged.start }, fen::Writer::new());
        for (index, &ply) in judged.line.iter().enumerate() {
            line.play(ply.played());
            let notes = notes.get(index).copied().unwrap_or_default();
            for (field, constant) in self.fields.iter().zip(&constants) {
                match (field, constant) {
                    (_, Some(cell)) => shape.push(rows, cell),
                    (Field::San, _) => shape
                        .push_word(rows, |out| Notation::STANDARD.write(&line.before, ply.played(), &line.now, out)),
                    (Field::Uci, _) => {
                        shape.push_word(rows, |out| Notation::Uci.write(&line.before, ply.played(), &line.now, out))
                    }
                    (Field::Fen, _) => shape.push_word(rows, |out| fens.write(&line.now, out)),
                    (Field::Ply, _) => shape.push(rows, &Cell::Integer(index as i64 + 1)),
                    _ => shape.push(rows, &cell(field, ply, &line, &notes)),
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

#[inline]
fn cell(field: &Field, ply: Ply, line: &Line, notes: &Notes) -> Cell<'static> {
    let played = ply.played();
    let moved = |word| Cell::word((played.kind() != MoveKind::Pass).then_some(word));
    match (field, notes.eval) {
        (Field::Color, _) => Cell::Word(line.before.turn.name()),
        (Field::Piece, _) => moved(played.role().name()),
        (Field::From, _) => moved(played.from().text()),
        (Field::To, _) => moved(played.landing().text()),
        (Field::Capture, _) => Cell::Boolean(played.is_capture()),
        (Field::Captured, _) => Cell::word(line.before.captured_by(played).map(Role::name)),
        (Field::Promotion, _) => Cell::word(played.promotion().map(Role::name)),
        (Field::Check, _) => Cell::Boolean(ply.gives_check()),
        (Field::Clock, _) => Cell::float(notes.clock.map(|millis| millis as f64 / 1000.0)),
        (Field::TimeSpent, _) => Cell::float(notes.spent.map(|millis| millis as f64 / 1000.0)),
        (Field::Eval, Some(Eval::Centipawns(score))) => Cell::Integer(score),
        (Field::MateIn, Some(Eval::Mate(moves))) => Cell::Integer(moves),
        (Field::Loss, _) => Cell::integer(notes.loss),
        _ => Cell::Null,
    }
}
