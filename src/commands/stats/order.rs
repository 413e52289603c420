//! The order of the groups. Keys go from low to high; figures from high to low, and ties by key.

use std::cmp::Ordering;

use super::figures::Figure;
use super::groups::GroupRows;
use crate::analysis::stats::{Group, Grouping, Groups, SEPARATOR};
use crate::query::fields::Field;
use crate::query::value::{Type, Value};
use crate::support::text::nearest;

#[derive(Clone, Copy)]
pub(crate) enum Order {
    /// Rows are sorted by their key, from this part of it on.
    Key(usize),
    Figure(fn(&Group) -> Value<'static>),
    /// Rows are sorted by one of `--columns`.
    Column(usize),
}

/// How a figure is read for an order. One that is rounded where it is shown counts with all its digits.
fn reader(name: &str) -> Option<fn(&Group) -> Value<'static>> {
    match name {
        "score" => Some(|group| Value::float(group.score())),
        "elo" => Some(|group| Value::float(group.elo_difference()[0])),
        "plies" => Some(|group| Value::float(group.mean_plies())),
        _ => Figure::named(name).map(|figure| figure.read),
    }
}

impl Order {
    pub fn new(name: Option<&str>, grouping: &Grouping) -> Result<Self, String> {
        let is_scale = grouping.keys.first().and_then(|key| key.field()).is_some_and(Field::is_scale);
        let name = name.unwrap_or(if is_scale { "key" } else { "games" });
        let column = grouping.columns.iter().position(|column| column.name == name).map(Self::Column);
        let figure = reader(name).map(Self::Figure);
        let key = grouping.keys.iter().position(|key| key.name == name).or((name == "key").then_some(0)).map(Self::Key);
        column.or(if grouping.is_custom() { key.or(figure) } else { figure.or(key) }).ok_or_else(|| {
            let columns = GroupRows::new(grouping, &Groups::default(), false).columns();
            let names: Vec<&str> = columns.iter().map(|column| column.name.as_str()).collect();
            let advice = nearest(name, names.iter().copied()).map(|near| format!("the nearest is `{near}`"));
            format!(
                "there is no column `{name}`; {}",
                advice.unwrap_or_else(|| format!("there are {}", names.join(", ")))
            )
        })
    }

    /// Groups without the figure come last either way.
    pub fn apply(self, is_reversed: bool, grouping: &Grouping, groups: &mut Groups) {
        let is_number: Vec<bool> =
            GroupRows::key_kinds(grouping).map(|kind| matches!(kind, Type::Integer | Type::Float)).collect();
        let first = if let Self::Key(part) = self { part } else { 0 };
        let by_keys = |ours: &str, theirs: &str| {
            let part = |key, index| str::split(key, SEPARATOR).nth(index).unwrap_or_default();
            let mut parts =
                (first..is_number.len()).map(|index| by_part(part(ours, index), part(theirs, index), is_number[index]));
            let by_parts = (first > 0 || is_number.contains(&true)).then(|| parts.find(|order| order.is_ne()));
            by_parts.flatten().unwrap_or_else(|| by_part(ours, theirs, false))
        };
        groups.sort_unstable_by(|ours, _, theirs, _| by_keys(ours, theirs));
        let rank = |value: Value| {
            let number = match value {
                Value::Integer(number) => number as f64,
                Value::Float(number) => number,
                _ => return Rank(f64::INFINITY),
            };
            Rank(if is_reversed { number } else { -number } + 0.0)
        };
        match self {
            Self::Key(_) if is_reversed => groups.reverse(),
            Self::Key(_) => {}
            Self::Figure(figure) => groups.sort_by_cached_key(|_, group| rank(figure(group))),
            Self::Column(index) => {
                groups.sort_by_cached_key(|_, group| rank(grouping.value(&grouping.columns[index], group)))
            }
        }
    }
}

/// Text that starts with a number goes in the order of that.
fn by_part(ours: &str, theirs: &str, is_number: bool) -> Ordering {
    let number = |key: &str| {
        let digits = if is_number { key.len() } else { key.bytes().take_while(u8::is_ascii_digit).count() };
        Rank(key[..digits].parse().unwrap_or(f64::INFINITY))
    };
    (number(ours), ours).cmp(&(number(theirs), theirs))
}

#[derive(PartialEq)]
struct Rank(f64);

impl Eq for Rank {}

impl PartialOrd for Rank {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Rank {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}
