//! Groups as the rows of a table.

use std::io::{self, Write};

use foldhash::fast::FixedState;
use indexmap::IndexMap;
use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use serde_json::{Map, Value as Json};

use crate::fields::Scope;
use crate::output::panel::{Bar, Panel};
use crate::output::{Column, Shape, Table};
use crate::stats::summary::rounded;
use crate::stats::{Group, Grouping, Groups, SEPARATOR};
use crate::text::{json, printable};
use crate::value::{Type, Value};

pub(super) type Figure = (&'static str, Type, fn(&Group) -> Value<'static>);

fn tenths(value: Option<f64>) -> Value<'static> {
    Value::float(value.map(|value| (value * 10.0).round() / 10.0 + 0.0))
}

pub(super) const FIGURES: [Figure; 16] = [
    ("games", Type::Integer, |group| Value::integer(Some(group.games))),
    ("white_wins", Type::Integer, |group| Value::integer(Some(group.white_wins))),
    ("draws", Type::Integer, |group| Value::integer(Some(group.draws))),
    ("black_wins", Type::Integer, |group| Value::integer(Some(group.black_wins))),
    ("unfinished", Type::Integer, |group| Value::integer(Some(group.games.saturating_sub(group.finished())))),
    ("wins", Type::Integer, |group| Value::integer(Some(group.wins))),
    ("losses", Type::Integer, |group| Value::integer(Some(group.losses()))),
    ("points", Type::Float, |group| Value::Float(group.points())),
    ("score", Type::Float, |group| Value::float(group.score().map(rounded))),
    ("mean_plies", Type::Float, |group| tenths(group.mean_plies())),
    ("average_opponent", Type::Integer, |group| Value::integer(group.average_opponent())),
    ("performance", Type::Integer, |group| Value::integer(group.performance())),
    ("elo", Type::Float, |group| tenths(group.elo_difference()[0])),
    ("elo_low", Type::Float, |group| tenths(group.elo_difference()[1])),
    ("elo_high", Type::Float, |group| tenths(group.elo_difference()[2])),
    ("moves", Type::Integer, |group| Value::integer(Some(group.games))),
];

/// The same figures under names that fit a screen, and the score in per cent.
pub(super) const FOR_PEOPLE: [Figure; 8] = [
    ("won", Type::Integer, FIGURES[5].2),
    ("drawn", Type::Integer, FIGURES[2].2),
    ("lost", Type::Integer, FIGURES[6].2),
    ("score%", Type::Float, |group| tenths(group.score().map(|score| 100.0 * score))),
    ("opp", Type::Integer, FIGURES[10].2),
    ("perf", Type::Integer, FIGURES[11].2),
    ("low", Type::Float, FIGURES[13].2),
    ("high", Type::Float, FIGURES[14].2),
];

pub(crate) struct GroupRows<'a> {
    grouping: &'a Grouping,
    groups: &'a Groups,
    figures: Vec<&'static Figure>,
    brief: bool,
}

impl<'a> GroupRows<'a> {
    /// `brief` keeps the columns that fit a screen.
    pub fn new(grouping: &'a Grouping, groups: &'a Groups, brief: bool) -> Self {
        let names = match (grouping.is_personal(), brief) {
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
        };
        let has_news = |figure: &&Figure| {
            !brief || groups.is_empty() || groups.values().any(|group| figure.2(group) != Value::Null)
        };
        let figures = names
            .split(' ')
            .filter_map(|name| FIGURES.iter().chain(&FOR_PEOPLE).find(|figure| figure.0 == name))
            .filter(has_news)
            .collect();
        Self { grouping, groups, figures, brief }
    }

    pub fn keys(&self) -> usize {
        self.grouping.keys.len()
    }

    /// Beside the usual figures, a field is a key as text, with `?` where it is unknown.
    pub(super) fn key_kinds(grouping: &Grouping) -> impl Iterator<Item = Type> {
        grouping
            .keys
            .iter()
            .map(|key| if grouping.is_custom() || key.field().is_none() { key.kind } else { Type::Text })
    }

    pub fn columns(&self) -> Vec<Column> {
        let keys = self
            .grouping
            .keys
            .iter()
            .zip(Self::key_kinds(self.grouping))
            .map(|(key, kind)| Column::new(&key.name, kind));
        let figures = self.figures.iter().map(|&&(name, kind, _)| Column::new(name, kind));
        keys.chain(figures)
            .chain(self.grouping.columns.iter().map(|column| Column::new(&column.name, column.kind)))
            .collect()
    }

    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = Value<'a>>> {
        self.groups.iter().map(move |(key, group)| {
            let parts = key.split(SEPARATOR).chain(std::iter::repeat(""));
            let keys = Self::key_kinds(self.grouping).zip(parts).map(|(kind, part)| key_value(part, kind));
            let own = self.grouping.columns.iter().map(move |column| match self.grouping.value(column, group) {
                Value::Float(number) if self.brief => Value::Float((number * 1000.0).round() / 1000.0 + 0.0),
                value => value,
            });
            keys.chain(self.figures.iter().map(move |figure| figure.2(group))).chain(own)
        })
    }

    /// A chart of the first groups for each of its own columns, or else for the count.
    pub fn charts(&self) -> Vec<Panel> {
        const BARS: usize = 30;
        let rows: Vec<Vec<Value>> = self.rows().take(BARS).map(Iterator::collect).collect();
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

    pub fn write(&self, shape: &Shape, table: &mut Table) -> io::Result<()> {
        let mut rows = shape.rows();
        for cells in self.rows() {
            shape.push_all(&mut rows, cells);
            if rows.count == 1000 {
                table.write(std::mem::replace(&mut rows, shape.rows()))?;
            }
        }
        table.write(rows)
    }

    /// The totals with the groups as their last field, one group a line. Only one is held as JSON at a time.
    pub fn write_json(&self, totals: Map<String, Json>, out: &mut impl Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Document<'a> {
            #[serde(flatten)]
            totals: Map<String, Json>,
            groups: &'a GroupRows<'a>,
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
        let columns = self.columns();
        let mut list = serializer.serialize_seq(Some(self.groups.len()))?;
        for cells in self.rows() {
            let group: IndexMap<_, _, FixedState> = columns.iter().map(|column| &column.name).zip(cells).collect();
            let line = json::line(&group).map_err(S::Error::custom)?;
            list.serialize_element(&RawValue::from_string(line).map_err(S::Error::custom)?)?;
        }
        list.end()
    }
}
