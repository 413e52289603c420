//! `fields`: the registry, as rows and as a page of the manual.

use crate::fields::{REGISTRY, Scope};
use crate::output::{Column, Rows, Shape};
use crate::value::{Type, Value};

pub(crate) fn columns() -> Vec<Column> {
    ["name", "scope", "type", "meaning"].map(|name| Column::new(name, Type::Text)).into()
}

pub(crate) fn rows(shape: &Shape) -> Rows {
    let mut rows = shape.rows();
    for entry in REGISTRY {
        let cells = [entry.name, entry.scope.name(), entry.kind.name(), &entry.help.replace('`', "")];
        shape.push_all(&mut rows, cells.map(|text| Value::Text(text.into())));
    }
    rows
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
