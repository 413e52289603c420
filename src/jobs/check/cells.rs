//! A finding as a row of JSON or CSV.

use super::baseline;
use crate::game::{Finding, Game};
use crate::jobs::diagnostic::Diagnostic;
use crate::notation::fen;
use crate::output::{Rows, Shape};
use crate::pgn::Key;
use crate::repair::Suggestion;
use crate::text::shortened;
use crate::value::{Type, Value};

pub(super) const COLUMNS: [(&str, Type); 20] = [
    ("file", Type::Text),
    ("game", Type::Integer),
    ("line", Type::Integer),
    ("column", Type::Integer),
    ("severity", Type::Text),
    ("code", Type::Text),
    ("article", Type::Text),
    ("message", Type::Text),
    ("ply", Type::Integer),
    ("move", Type::Text),
    ("fen", Type::Text),
    ("in_variation", Type::Boolean),
    ("white", Type::Text),
    ("black", Type::Text),
    ("site", Type::Text),
    ("help", Type::Text),
    ("suggestion", Type::Text),
    ("suggestion_ply", Type::Integer),
    ("suggestion_certain", Type::Boolean),
    ("id", Type::Text),
];

const LONGEST_NAME: usize = 300;
const LONGEST_MOVE: usize = 40;

pub(super) struct Cells<'a> {
    pub game: &'a Game<'a>,
    pub diagnostic: &'a Diagnostic<'a>,
    pub suggestion: Option<&'a Suggestion>,
    pub id: u64,
}

impl Cells<'_> {
    /// The shape has a column for the row's type before the others.
    pub fn push_json(&self, shape: &Shape, rows: &mut Rows) {
        shape.push_known(rows, &Value::Word("finding"));
        self.each(
            #[inline(always)]
            |cell| shape.push_known(rows, &cell),
        );
    }

    pub fn push_csv(&self, shape: &Shape, rows: &mut Rows) {
        self.each(|cell| shape.push(rows, &cell));
    }

    /// In the order of [`COLUMNS`]. A call for each cell lets the compiler settle its type.
    #[inline(always)]
    fn each(&self, mut push: impl FnMut(Value)) {
        let Self { game, diagnostic, suggestion, id } = *self;
        let Finding { code, span, message, article, ply, in_variation, position, .. } = diagnostic.finding;
        push(Value::Text(diagnostic.file.into()));
        push(Value::integer(game.is_chess().then_some(game.place.game)));
        push(Value::integer(Some(diagnostic.place.line)));
        push(Value::integer(Some(diagnostic.place.column)));
        push(Value::Word(code.severity().name()));
        push(Value::Word(code.name()));
        push(Value::word(Some(*article).filter(|article| !article.is_empty())));
        push(Value::Text(message.into()));
        push(Value::integer(*ply));
        push(Value::text(ply.map(|_| shortened(span.text(&game.text), LONGEST_MOVE))));
        push(Value::text(position.as_ref().map(fen::to_string)));
        push(Value::Boolean(*in_variation));
        for name in [game.header().get(Key::White), game.header().get(Key::Black), game.address()] {
            push(Value::text(name.as_deref().map(|name| shortened(name, LONGEST_NAME))));
        }
        push(Value::text(diagnostic.help.as_deref()));
        push(Value::text(suggestion.map(|it| it.text.as_str())));
        push(Value::integer(suggestion.map(|it| it.ply)));
        push(suggestion.map_or(Value::Null, |it| Value::Boolean(it.certain)));
        push(Value::Word(&baseline::spelt(id)));
    }
}
