//! `fields`: the registry, as rows and as a page of the manual.

use super::Report;
use super::run::write_only;
use crate::fields::{REGISTRY, Scope};
use crate::output::{Column, Shape, Sink, Table, TableStyle};
use crate::session::{Error, Session};
use crate::value::{Type, Value};

pub(crate) fn fields(session: &Session, style: TableStyle, sink: Sink) -> Result<Report, Error> {
    let shape =
        Shape::new(["name", "scope", "type", "meaning"].map(|name| Column::new(name, Type::Text)).into(), style);
    write_only(session, sink, |out| {
        let mut table = Table::new(&shape, out)?;
        table.write_all(REGISTRY.iter().map(|entry| {
            let cells = [entry.name, entry.scope.name(), entry.kind.name(), &entry.help.replace('`', "")];
            cells.map(|text| Value::Text(text.to_string().into()))
        }))?;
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
