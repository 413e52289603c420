//! The order of the groups. Keys go from low to high; figures from high to low, and ties by key.

use std::cmp::Ordering;

use super::figures::Figure;
use super::groups::GroupRows;
use crate::analysis::stats::{Group, Grouping, Groups, SEPARATOR};
use crate::query::expression::Expression;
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
        let kinds = grouping.keys.iter().zip(GroupRows::key_kinds(grouping));
        let orders: Vec<KeyOrder> = kinds.map(|(key, kind)| KeyOrder::new(key, kind)).collect();
        let first = if let Self::Key(part) = self { part } else { 0 };
        let is_plain_text = first == 0 && orders.iter().all(|&order| order == KeyOrder::Text);
        let by_keys = |ours: &str, theirs: &str| {
            let parts = ours.split(SEPARATOR).zip(theirs.split(SEPARATOR));
            let mut parts =
                orders.iter().zip(parts).skip(first).map(|(order, (ours, theirs))| order.compare(ours, theirs));
            let by_parts = if is_plain_text { None } else { parts.find(|order| order.is_ne()) };
            by_parts.unwrap_or_else(|| KeyOrder::Text.compare(ours, theirs))
        };
        groups.par_sort_unstable_by(|ours, _, theirs, _| by_keys(ours, theirs));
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
            Self::Figure(figure) => groups.par_sort_by_cached_key(|_, group| rank(figure(group))),
            Self::Column(index) => {
                groups.par_sort_by_cached_key(|_, group| rank(grouping.value(&grouping.columns[index], group)))
            }
        }
    }
}

/// How the values of one key are ordered.
#[derive(Clone, Copy, PartialEq)]
enum KeyOrder {
    /// Text that starts with a number goes in the order of that.
    Text,
    Number,
    Steps(&'static [&'static str]),
}

impl KeyOrder {
    fn new(key: &Expression, kind: Type) -> Self {
        match (key.field().map_or(&[][..], Field::steps), kind) {
            (steps @ [_, ..], _) => Self::Steps(steps),
            (_, Type::Integer | Type::Float) => Self::Number,
            _ => Self::Text,
        }
    }

    fn compare(self, ours: &str, theirs: &str) -> Ordering {
        let starts_with_digit = |key: &str| key.as_bytes().first().is_some_and(u8::is_ascii_digit);
        if self == Self::Text && !starts_with_digit(ours) && !starts_with_digit(theirs) {
            return ours.cmp(theirs);
        }
        let rank = |key: &str| {
            let number = match self {
                Self::Text => key[..key.bytes().take_while(u8::is_ascii_digit).count()].parse().ok(),
                Self::Number => key.parse().ok(),
                Self::Steps(steps) => steps.iter().position(|&step| step == key).map(|place| place as f64),
            };
            Rank(number.unwrap_or(f64::INFINITY))
        };
        (rank(ours), ours).cmp(&(rank(theirs), theirs))
    }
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
