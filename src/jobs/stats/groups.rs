//! Groups as the rows of a table.

use std::io::{self, Write};

use foldhash::fast::FixedState;
use indexmap::IndexMap;
use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use serde_json::{Map, Value as Json};

use crate::output::panel::{BOLD, styled};
use crate::output::{Column, Shape, Table};
use crate::rules::Color;
use crate::stats::summary::rounded;
use crate::stats::{Group, Grouping, Groups, Merge, SEPARATOR};
use crate::text::{counted, json, printable};
use crate::value::{Type, Value};

type Figure = (&'static str, Type, fn(&Group) -> Value<'static>);

fn tenths(value: Option<f64>) -> Value<'static> {
    Value::float(value.map(|value| (value * 10.0).round() / 10.0 + 0.0))
}

const FIGURES: [Figure; 15] = [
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
];

/// The same figures under names that fit a screen, and the score in per cent.
const FOR_PEOPLE: [Figure; 8] = [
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
}

impl<'a> GroupRows<'a> {
    /// `brief` keeps the columns that fit a screen.
    pub fn new(grouping: &'a Grouping, groups: &'a Groups, brief: bool) -> Self {
        let names = match (grouping.is_personal(), brief) {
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
        Self { grouping, groups, figures }
    }

    pub fn columns(&self) -> Vec<Column> {
        let keys = self.grouping.keys.iter().map(|key| Column::new(&key.name, Type::Text));
        keys.chain(self.figures.iter().map(|&&(name, kind, _)| Column::new(name, kind))).collect()
    }

    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = Value<'a>>> {
        self.groups.iter().map(|(key, group)| {
            let keys = key.split(SEPARATOR).chain(std::iter::repeat("")).take(self.grouping.keys.len());
            keys.map(|key| Value::Text(key.into())).chain(self.figures.iter().map(move |figure| figure.2(group)))
        })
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

/// The lines above a profile's table: the person's results in all games, and with each colour.
pub(crate) fn profile(grouping: &Grouping, groups: &Groups, color: bool) -> String {
    let line = |label: &str, side: Option<&str>| {
        let mut sum = Group::default();
        groups
            .iter()
            .filter(|(key, _)| side.is_none_or(|side| key.split(SEPARATOR).next() == Some(side)))
            .for_each(|(_, group)| sum.absorb(group.clone()));
        let score = sum.score().map(|score| format!(", {:.1}%", 100.0 * score));
        let performance = sum.performance().map(|rating| format!(", performance {rating}"));
        let results = format!(
            "+{} ={} -{}{}{}",
            sum.wins,
            sum.draws,
            sum.losses(),
            score.unwrap_or_default(),
            performance.unwrap_or_default()
        );
        format!("{}: {}, {results}\n", styled(&printable(label), BOLD, color), counted(sum.games, "game"))
    };
    let sides = Color::BOTH
        .into_iter()
        .filter(|_| grouping.keys.first().is_some_and(|key| key.to_string() == "color"))
        .map(|side| line(&format!("  as {side}"), Some(side.name())));
    grouping.profile.iter().map(|name| line(name, None)).chain(sides).chain(["\n".into()]).collect()
}
