//! Groups as the rows of a table.

use std::io::{self, Write};

use foldhash::fast::FixedState;
use indexmap::IndexMap;
use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use serde_json::{Map, Value as Json};

use super::figures::Figure;
use crate::analysis::stats::{Group, Grouping, Groups, SEPARATOR};
use crate::query::fields::Scope;
use crate::query::value::{Type, Value};
use crate::run::output::panel::{Bar, Panel};
use crate::run::output::{Column, Columns, Output, Table, TableStyle};
use crate::support::text::{json, printable};

struct Row<'a> {
    key: &'a str,
    group: &'a Group,
}

pub(crate) struct GroupRows<'a> {
    keys: usize,
    groups: &'a Groups,
    columns: Columns<'a, Row<'a>>,
}

impl<'a> GroupRows<'a> {
    /// `brief` keeps the columns that fit a screen.
    pub fn new(grouping: &'a Grouping, groups: &'a Groups, brief: bool) -> Self {
        let mut columns = Columns::<Row>::new();
        for (part, (key, kind)) in grouping.keys.iter().zip(Self::key_kinds(grouping)).enumerate() {
            columns.add(&key.name, kind, move |row| {
                key_value(row.key.split(SEPARATOR).nth(part).unwrap_or_default(), kind)
            });
        }
        for name in Self::figure_names(grouping, groups, brief).split(' ') {
            let Figure { kind, read, .. } = Figure::named(name).expect("each of these names a figure");
            if !brief || groups.is_empty() || groups.values().any(|group| read(group) != Value::Null) {
                columns.add(name, kind, move |row| read(row.group));
            }
        }
        for column in &grouping.columns {
            columns.add(&column.name, column.kind, move |row| match grouping.value(column, row.group) {
                Value::Float(number) if brief => Value::Float((number * 1000.0).round() / 1000.0 + 0.0),
                value => value,
            });
        }
        Self { keys: grouping.keys.len(), groups, columns }
    }

    fn figure_names(grouping: &Grouping, groups: &Groups, brief: bool) -> &'static str {
        match (grouping.is_personal(), brief) {
            _ if grouping.scope == Scope::Move => "moves",
            _ if grouping.is_custom() => "games",
            (false, false) => "games white_wins draws black_wins unfinished score mean_plies",
            (false, true) => "games white_wins draws black_wins score% mean_plies",
            (true, false) => {
                "games white_wins draws black_wins unfinished wins losses points score mean_plies \
                 average_opponent performance elo elo_low elo_high"
            }
            (true, true) if groups.values().any(|group| group.rated > 0) => {
                "games won drawn lost points score% opp perf"
            }
            (true, true) => "games won drawn lost points score% elo low high",
        }
    }

    pub fn keys(&self) -> usize {
        self.keys
    }

    /// Beside the usual figures, a field is a key as text, with `?` where it is unknown.
    pub(super) fn key_kinds(grouping: &Grouping) -> impl Iterator<Item = Type> {
        grouping
            .keys
            .iter()
            .map(|key| if grouping.is_custom() || key.field().is_none() { key.kind } else { Type::Text })
    }

    pub fn columns(&self) -> Vec<Column> {
        self.columns.heads()
    }

    fn rows(&self) -> impl Iterator<Item = Row<'a>> {
        self.groups.iter().map(|(key, group)| Row { key, group })
    }

    /// The cells of the first so many groups.
    pub fn first_rows(&self, count: usize) -> Vec<Vec<Value<'static>>> {
        self.rows().take(count).map(|row| self.columns.cells(&row).map(Value::into_owned).collect()).collect()
    }

    /// A chart of the first groups for each of its own columns, or else for the count.
    pub fn charts(&self) -> Vec<Panel> {
        const BARS: usize = 30;
        let rows = self.first_rows(BARS);
        let (keys, columns) = (self.keys(), self.columns());
        let bar = |row: &[Value], column: usize| {
            let label: Vec<String> = row[..keys].iter().map(Value::to_text).collect();
            let figure = row[column].to_text();
            let aside = if column > keys { row[keys].to_text() } else { String::new() };
            Some(Bar { label: printable(&label.join(", ")).into(), size: figure.parse().ok()?, figure, aside })
        };
        let chart = |column: usize| Panel {
            title: printable(&columns[column].name).into(),
            note: if column > keys { format!("and {}", columns[keys].name) } else { String::new() },
            bars: rows.iter().filter_map(|row| bar(row, column)).collect(),
        };
        ((keys + 1).min(columns.len() - 1)..columns.len()).map(chart).collect()
    }

    pub fn write(&self, style: TableStyle, out: Output) -> io::Result<Output> {
        let schema = self.columns.schema(style);
        let mut table = Table::new(&schema, out)?;
        table.push_all(self.groups.len(), |index, rows| {
            let (key, group) = self.groups.get_index(index).expect("each row is a group");
            rows.push_row(self.columns.cells(&Row { key, group }));
        })?;
        table.finish()
    }

    /// The totals with the groups as their last field, one group a line. Only one is held as JSON at a time.
    pub fn write_json(&self, totals: Map<String, Json>, out: &mut impl Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Document<'d, 'a> {
            #[serde(flatten)]
            totals: Map<String, Json>,
            groups: &'d GroupRows<'a>,
        }
        json::write_indented(&Document { totals, groups: self }, out)
    }
}

fn key_value(part: &str, kind: Type) -> Value<'_> {
    match kind {
        Type::Text => Value::Text(part.into()),
        Type::Integer => Value::integer(part.parse::<i64>().ok()),
        Type::Float => Value::float(part.parse().ok()),
        Type::Boolean => part.parse().map_or(Value::Null, Value::Boolean),
    }
}

impl Serialize for GroupRows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.groups.len()))?;
        for row in self.rows() {
            let group: IndexMap<_, _, FixedState> = self.columns.named_cells(&row).collect();
            let line = json::line(&group).map_err(S::Error::custom)?;
            list.serialize_element(&RawValue::from_string(line).map_err(S::Error::custom)?)?;
        }
        list.end()
    }
}
