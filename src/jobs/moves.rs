//! `moves`: a row for each half-move of each valid game's main line.

use std::str::FromStr;

use crate::classify::annotation::{self, Eval, Notes};
use crate::game::{Game, Needs, Verdict};
use crate::notation::{Notation, fen};
use crate::output::{Cell, Choice, Column, Columns, Rows, Shape, Type};
use crate::pipeline::Job;
use crate::rules::{Bitboard, Color, Move, MoveKind, Ply, Position, Role, Square};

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

    /// The cells of a field that has only a few.
    fn choices(&self) -> Vec<Cell<'static>> {
        let words = |words: Vec<&'static str>| words.into_iter().map(Cell::Word).chain([Cell::Null]).collect();
        match self {
            Self::Color => words(Color::BOTH.map(Color::name).into()),
            Self::Piece | Self::Captured | Self::Promotion => words(Role::ALL.map(Role::name).into()),
            Self::From | Self::To => words(Bitboard::ALL.into_iter().map(Square::text).collect()),
            Self::Capture | Self::Check => vec![Cell::Boolean(false), Cell::Boolean(true)],
            _ => Vec::new(),
        }
    }
}

pub(crate) struct Moves<'a> {
    pub fields: &'a [Field],
    pub shape: &'a Shape,
}

impl Job for Moves<'_> {
    /// The rows, and the games that were left out.
    type State = ();
    type Part = (Rows, u64);

    fn needs(&self) -> Needs {
        if self.fields.iter().any(Field::is_note) { Needs::MOVETEXT } else { Needs::TAGS | Needs::MOVES }
    }

    fn work(&self, (): &mut (), games: &mut [Game]) -> std::io::Result<Self::Part> {
        let valid = || games.iter().filter(|game| game.verdict == Verdict::Valid);
        let plies: usize = valid().map(|game| game.line.len()).sum();
        let mut columns = Columns::new(self.shape, STRETCH, plies * (60 + 6 * self.fields.len()));
        let choices: Vec<_> = self
            .fields
            .iter()
            .zip(0..)
            .map(|(field, at)| field.choices().into_iter().map(|cell| columns.choice(at, cell)).collect())
            .collect();
        valid().for_each(|game| self.game(game, &choices, &mut columns));
        Ok((columns.finish(), (games.len() - valid().count()) as u64))
    }
}

impl Moves<'_> {
    fn game(&self, game: &Game, choices: &[Vec<Choice>], columns: &mut Columns) {
        let notes = if self.fields.iter().any(Field::is_note) { annotation::main_line(game) } else { Vec::new() };
        let (mut positions, mut now) = (Vec::with_capacity(game.line.len().min(STRETCH) + 1), game.start);
        for (plies, first) in game.line.chunks(STRETCH).zip((0..).step_by(STRETCH)) {
            positions.clear();
            positions.push(now);
            positions.extend(plies.iter().map(|ply| {
                now.play_inline(ply.played());
                now
            }));
            let stretch =
                Stretch { game, first, plies, positions: &positions, notes: notes.get(first..).unwrap_or_default() };
            self.fields.iter().zip(choices).for_each(|(field, choices)| stretch.push(field, choices, columns));
            columns.drain(plies.len());
        }
    }
}

/// Plies whose columns are made together, and stay in the cache.
const STRETCH: usize = 128;

/// Some plies of a game, after `first` others, with the positions around them.
struct Stretch<'a> {
    game: &'a Game<'a>,
    first: usize,
    plies: &'a [Ply],
    positions: &'a [Position],
    /// Empty for a game without comments.
    notes: &'a [Notes],
}

impl Stretch<'_> {
    fn push(&self, field: &Field, choices: &[Choice], columns: &mut Columns) {
        let Self { game, first, plies, positions, .. } = *self;
        let (moves, steps) = (plies.iter().map(|ply| ply.played()), plies.iter().zip(positions.windows(2)));
        let notes = (0..plies.len()).map(|index| self.notes.get(index).copied().unwrap_or_default());
        // Among the choices, no value comes last.
        let role = |role: Option<Role>| role.map_or(Role::ALL.len(), |role| role as usize);
        let square = |played: Move, square: Square| if played.kind() == MoveKind::Pass { 64 } else { square.index() };
        let seconds = |millis: Option<i64>| Cell::float(millis.map(|millis| millis as f64 / 1000.0));
        match field {
            Field::File => columns.push_same(Cell::Text(game.origin.name.as_str().into()), plies.len()),
            Field::Game => columns.push_same(Cell::integer(Some(game.place.game)), plies.len()),
            Field::Tag(name) => columns.push_same(Cell::text(game.header().named(name)), plies.len()),
            Field::Ply => columns.push((first..first + plies.len()).map(|index| Cell::Integer(index as i64 + 1))),
            Field::Color => columns.push_chosen(choices, steps.map(|(_, around)| around[0].turn as usize)),
            Field::San | Field::Uci => {
                let notation = if *field == Field::San { Notation::STANDARD } else { Notation::Uci };
                columns.push_words(steps, |(&ply, around), out| notation.write_ply(&around[0], ply, &around[1], out));
            }
            Field::Piece => columns.push_chosen(
                choices,
                moves.map(|played| role((played.kind() != MoveKind::Pass).then_some(played.role()))),
            ),
            Field::From => columns.push_chosen(choices, moves.map(|played| square(played, played.from()))),
            Field::To => columns.push_chosen(choices, moves.map(|played| square(played, played.landing()))),
            Field::Capture => columns.push_chosen(choices, moves.map(|played| played.is_capture().into())),
            Field::Captured => {
                columns.push_chosen(choices, steps.map(|(ply, around)| role(around[0].captured_by(ply.played()))))
            }
            Field::Promotion => columns.push_chosen(choices, moves.map(|played| role(played.promotion()))),
            Field::Check => columns.push_chosen(choices, plies.iter().map(|ply| ply.gives_check().into())),
            Field::Fen => {
                let mut fens = fen::Writer::new();
                columns.push_words(positions[1..].iter(), |position, out| fens.write(position, out));
            }
            Field::Clock => columns.push(notes.map(|notes| seconds(notes.clock))),
            Field::TimeSpent => columns.push(notes.map(|notes| seconds(notes.spent))),
            Field::Eval => columns.push(notes.map(|notes| Cell::integer(notes.eval.and_then(Eval::centipawns)))),
            Field::MateIn => columns.push(notes.map(|notes| Cell::integer(notes.eval.and_then(Eval::mate)))),
            Field::Loss => columns.push(notes.map(|notes| Cell::integer(notes.loss))),
        }
    }
}
