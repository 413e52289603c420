//! `games`: a row for each game.

use std::cell::LazyCell;
use std::str::FromStr;

use crate::classify::mate::{self, Mate};
use crate::classify::opening::{self, Opening};
use crate::classify::tags;
use crate::game::{Game, Needs, Setup, Severity};
use crate::notation::{Notation, fen, write};
use crate::output::{Cell, Column, Rows, Shape, Type};
use crate::pgn::Key;
use crate::pipeline::Job;
use crate::rules::Color;

/// A game, with the figures that several columns share.
struct Row<'a> {
    game: &'a Game<'a>,
    opening: &'a dyn Fn() -> Option<Opening>,
    mate: Option<Mate>,
}

impl<'a> Row<'a> {
    fn tag(&self, key: Key) -> Cell<'a> {
        Cell::text(self.game.header().get(key))
    }

    fn of_mate(&self, field: fn(&Mate) -> Option<&'static str>) -> Cell<'a> {
        Cell::word(self.mate.as_ref().and_then(field))
    }

    fn moves(&self, notation: Notation) -> Cell<'a> {
        let spelt =
            self.game.positions().zip(&self.game.line).map(|(before, ply)| notation.spell(&before, ply.played()));
        Cell::Text(spelt.collect::<Vec<_>>().join(" ").into())
    }
}

type Getter = for<'a> fn(&Row<'a>) -> Cell<'a>;

/// The columns up to [`USUAL`] are those that the formats for scripts have by default.
const COMPUTED: [(&str, Type, Getter); 37] = [
    ("file", Type::Text, |row| Cell::Text(row.game.origin.name.as_str().into())),
    ("game", Type::Integer, |row| Cell::integer(Some(row.game.place.game))),
    ("line", Type::Integer, |row| Cell::integer(Some(row.game.place.line))),
    ("verdict", Type::Text, |row| Cell::Word(row.game.verdict.name())),
    ("plies", Type::Integer, |row| Cell::Integer(row.game.plies.into())),
    ("end", Type::Text, |row| Cell::Word(row.game.end().name())),
    ("fen", Type::Text, |row| Cell::text((row.game.setup != Setup::Unknown).then(|| fen::to_string(&row.game.last)))),
    ("result", Type::Text, |row| Cell::Word(row.game.result.text())),
    ("white", Type::Text, |row| row.tag(Key::White)),
    ("black", Type::Text, |row| row.tag(Key::Black)),
    ("white_elo", Type::Integer, |row| Cell::integer(tags::rating(row.game.header(), Color::White))),
    ("black_elo", Type::Integer, |row| Cell::integer(tags::rating(row.game.header(), Color::Black))),
    ("event", Type::Text, |row| row.tag(Key::Event)),
    ("site", Type::Text, |row| row.tag(Key::Site)),
    ("date", Type::Text, |row| Cell::text(row.game.header().date().map(|date| date.iso()))),
    ("round", Type::Text, |row| row.tag(Key::Round)),
    ("eco", Type::Text, |row| Cell::word((row.opening)().map(|opening| opening.eco))),
    ("opening", Type::Text, |row| Cell::text((row.opening)().map(|opening| opening.name))),
    ("time_control", Type::Text, |row| row.tag(Key::TimeControl)),
    ("speed", Type::Text, |row| Cell::Word(tags::speed(row.game.header()))),
    ("termination", Type::Text, |row| Cell::Word(tags::termination(row.game.header()))),
    ("cannot_mate", Type::Text, |row| Cell::word(row.game.cannot_mate().map(|sides| sides.name()))),
    ("mate_piece", Type::Text, |row| row.of_mate(|mate| Some(mate.piece.name()))),
    ("mate_square", Type::Text, |row| row.of_mate(|mate| Some(mate.square.text()))),
    ("mate_check", Type::Text, |row| row.of_mate(|mate| Some(mate.check))),
    ("mate_by", Type::Text, |row| row.of_mate(|mate| mate.special)),
    ("mate_pattern", Type::Text, |row| {
        Cell::text(row.mate.as_ref().map(|mate| mate.patterns.join(" ")).filter(|names| !names.is_empty()))
    }),
    ("error", Type::Text, |row| Cell::word(row.game.first_error().map(|error| error.code.name()))),
    ("warnings", Type::Integer, |row| {
        Cell::integer(Some(row.game.findings.iter().filter(|it| it.code.severity() != Severity::Error).count()))
    }),
    ("year", Type::Integer, |row| Cell::integer(row.game.header().date().map(|date| date.year))),
    ("start", Type::Text, |row| {
        Cell::text((row.game.setup != Setup::Unknown).then(|| fen::to_string(&row.game.start)))
    }),
    ("captures", Type::Integer, |row| {
        Cell::integer(Some(row.game.line.iter().filter(|ply| ply.played().is_capture()).count()))
    }),
    ("checks", Type::Integer, |row| Cell::integer(Some(row.game.line.iter().filter(|ply| ply.gives_check()).count()))),
    ("last_move", Type::Text, |row| {
        let last = row.game.positions().zip(&row.game.line).last();
        Cell::text(last.map(|(before, ply)| write::numbered(&before, ply.played())))
    }),
    ("moves", Type::Text, |row| row.moves(Notation::STANDARD)),
    ("uci", Type::Text, |row| row.moves(Notation::Uci)),
    ("language", Type::Text, |row| Cell::Word(row.game.language.code)),
];
const USUAL: usize = 29;

/// A computed column by its index, or a tag.
#[derive(Clone, Debug)]
pub(crate) enum Field {
    Computed(usize),
    Tag(String),
}

impl FromStr for Field {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let name = name.trim();
        let tag = super::tag_column(name).map(|tag| Self::Tag(tag.into()));
        let computed = COMPUTED.iter().position(|column| column.0 == name).map(Self::Computed);
        computed.or(tag).ok_or_else(|| {
            format!("name a tag, as in WhiteTitle or tag:id, or one of {}", COMPUTED.map(|column| column.0).join(", "))
        })
    }
}

impl Field {
    pub fn usual() -> Vec<Self> {
        (0..USUAL).map(Self::Computed).collect()
    }

    /// What fits a screen.
    pub fn brief(several_files: bool, mates: bool) -> Vec<Self> {
        let last = if mates { "last_move mate_piece mate_pattern" } else { "plies end verdict" };
        let names = several_files
            .then_some("file")
            .into_iter()
            .chain("game white black result".split(' '))
            .chain(last.split(' '));
        names.flat_map(str::parse).collect()
    }

    pub fn column(&self) -> Column {
        match self {
            Self::Computed(index) => Column::new(COMPUTED[*index].0, COMPUTED[*index].1),
            Self::Tag(name) => Column::new(name, Type::Text),
        }
    }
}

pub(crate) struct Games<'a> {
    pub fields: &'a [Field],
    pub shape: &'a Shape,
}

impl Job for Games<'_> {
    type State = ();
    type Part = Rows;

    fn needs(&self) -> Needs {
        Needs::TAGS | Needs::MOVES
    }

    fn work(&self, (): &mut (), games: &mut [Game]) -> std::io::Result<Rows> {
        let mut rows = self.shape.rows();
        for game in &*games {
            let opening = LazyCell::new(|| opening::of(game));
            let row = Row { game, opening: &|| *opening, mate: mate::of(game) };
            for field in self.fields {
                let cell = match field {
                    Field::Computed(index) => COMPUTED[*index].2(&row),
                    Field::Tag(name) => Cell::text(game.header().named(name)),
                };
                self.shape.push(&mut rows, &cell);
            }
        }
        Ok(rows)
    }
}
