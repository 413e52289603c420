//! `fields`: the registry, as rows and as a page of the manual.

use super::Report;
use super::run::write_only;
use crate::query::fields::{Definition, REGISTRY, Scope};
use crate::query::value::{Type, Value};
use crate::run::output::{Columns, Sink, Table, TableStyle};
use crate::run::session::{Error, Session};

pub(crate) fn fields(session: &Session, style: TableStyle, sink: Sink) -> Result<Report, Error> {
    let mut columns = Columns::<Definition>::new();
    columns.add("name", Type::Text, |field| Value::Text(field.name.into()));
    columns.add("scope", Type::Text, |field| Value::Word(field.scope.name()));
    columns.add("type", Type::Text, |field| Value::Word(field.kind.name()));
    columns.add("meaning", Type::Text, |field| Value::Text(field.help.replace('`', "").into()));
    let schema = columns.schema(style);
    write_only(session, sink, |out| {
        let mut table = Table::new(&schema, out)?;
        REGISTRY.iter().try_for_each(|field| table.push(columns.cells(field)))?;
        table.finish()
    })
}

/// The page `docs/fields.md`.
pub(crate) fn markdown() -> String {
    let mut page = String::from(include_str!("fields.md"));
    for scope in [Scope::Game, Scope::Side, Scope::Move] {
        page += &format!("\n## Of a {}\n\n| Field | Type | Meaning |\n|---|---|---|\n", scope.name());
        for entry in REGISTRY.iter().filter(|entry| entry.scope == scope) {
            page += &format!("| `{}` | {} | {} |\n", entry.name, entry.kind.name(), entry.help);
        }
    }
    page
}
