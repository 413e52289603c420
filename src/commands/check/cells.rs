//! A finding as a row of JSON or CSV.

use std::borrow::Cow;

use arrayvec::ArrayString;

use crate::analysis::repair::Suggestion;
use crate::chess::game::{Finding, Game};
use crate::chess::notation::fen;
use crate::chess::pgn::Key;
use crate::commands::diagnostic::Diagnostic;
use crate::query::value::Type::{Boolean, Integer, Text};
use crate::query::value::Value;
use crate::run::output::{Column, Columns, RowFormat, Schema, TableStyle};
use crate::support::text::shortened;

const LONGEST_NAME: usize = 300;
const LONGEST_MOVE: usize = 40;

pub(super) struct Row<'a> {
    pub game: &'a Game<'a>,
    pub finding: &'a Finding,
    pub diagnostic: Diagnostic<'a>,
    pub suggestion: Option<Suggestion>,
    pub id: ArrayString<16>,
}

fn name(text: Option<Cow<str>>) -> Value {
    Value::text(text.map(|text| match text {
        Cow::Borrowed(text) => shortened(text, LONGEST_NAME),
        Cow::Owned(text) => shortened(&text, LONGEST_NAME).into_owned().into(),
    }))
}

pub(super) fn columns<'a>() -> Columns<'static, Row<'a>> {
    let mut columns = Columns::<Row>::new();
    columns.add("file", Text, |row| Value::Text(row.diagnostic.file.into()));
    columns.add("game", Integer, |row| Value::integer(row.game.is_chess().then_some(row.game.place.game)));
    columns.add("line", Integer, |row| Value::integer(Some(row.diagnostic.place.line)));
    columns.add("column", Integer, |row| Value::integer(Some(row.diagnostic.place.column)));
    columns.add("severity", Text, |row| Value::Word(row.finding.code.severity().name()));
    columns.add("code", Text, |row| Value::Word(row.finding.code.name()));
    columns.add("article", Text, |row| Value::word(Some(row.finding.article).filter(|article| !article.is_empty())));
    columns.add("message", Text, |row| Value::text(Some(&row.finding.message)));
    columns.add("ply", Integer, |row| Value::integer(row.finding.ply));
    columns.add("move", Text, |row| {
        Value::text(row.finding.ply.map(|_| shortened(row.finding.span.text(&row.game.text), LONGEST_MOVE)))
    });
    columns.add("fen", Text, |row| Value::text(row.finding.position.as_ref().map(fen::to_string)));
    columns.add("in_variation", Boolean, |row| Value::Boolean(row.finding.in_variation));
    columns.add("white", Text, |row| name(row.game.header().get(Key::White)));
    columns.add("black", Text, |row| name(row.game.header().get(Key::Black)));
    columns.add("site", Text, |row| name(row.game.address()));
    columns.add("help", Text, |row| Value::text(row.diagnostic.help.as_deref()));
    columns.add("suggestion", Text, |row| Value::text(row.suggestion.as_ref().map(|it| it.text.as_str())));
    columns.add("suggestion_ply", Integer, |row| Value::integer(row.suggestion.as_ref().map(|it| it.ply)));
    columns.add("suggestion_certain", Boolean, |row| {
        row.suggestion.as_ref().map_or(Value::Null, |it| Value::Boolean(it.certain))
    });
    columns.add("id", Text, |row| Value::Word(&row.id));
    columns
}

/// The columns of a line of JSON, which starts with its type since the totals follow the findings.
pub(super) fn json_schema() -> Schema {
    let heads = [vec![Column::new("type", Text)], columns().heads()].concat();
    Schema::new(heads, TableStyle { format: RowFormat::Jsonl, exact: true })
}

pub(super) fn push_json<'a>(schema: &Schema, columns: &Columns<Row<'a>>, row: &Row<'a>, out: &mut String) {
    schema.write_sparse_row([Value::Word("finding")].into_iter().chain(columns.cells(row)), out);
}
