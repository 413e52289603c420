//! A finding as a row of JSON or CSV.

use std::borrow::Cow;

use super::baseline;
use crate::commands::diagnostic::Diagnostic;
use crate::game::{Finding, Game};
use crate::notation::fen;
use crate::output::{Rows, Shape, push_member};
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

#[inline(always)]
fn name<'a>(text: &'a Option<Cow<str>>) -> Value<'a> {
    Value::text(text.as_deref().map(|text| shortened(text, LONGEST_NAME)))
}

impl Cells<'_> {
    /// Null cells are left out.
    pub fn push_json(&self, out: &mut String) {
        out.push_str(r#"{"type":"finding""#);
        let mut names = COLUMNS.iter().map(|(name, _)| name);
        self.each(
            #[inline(always)]
            |cell| {
                if let Some(name) = names.next().filter(|_| !matches!(cell, Value::Null)) {
                    push_member(name, &cell, out);
                }
            },
        );
        out.push_str("}\n");
    }

    pub fn push_csv(&self, shape: &Shape, rows: &mut Rows) {
        self.each(|cell| shape.push(rows, &cell));
    }

    /// In the order of [`COLUMNS`]. A call for each cell lets the compiler settle its name and type.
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
        let (white, black, site) = (game.header().get(Key::White), game.header().get(Key::Black), game.address());
        push(name(&white));
        push(name(&black));
        push(name(&site));
        push(Value::text(diagnostic.help.as_deref()));
        push(Value::text(suggestion.map(|it| it.text.as_str())));
        push(Value::integer(suggestion.map(|it| it.ply)));
        push(suggestion.map_or(Value::Null, |it| Value::Boolean(it.certain)));
        push(Value::Word(&baseline::spelt(id)));
    }
}
