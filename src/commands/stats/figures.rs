//! The usual figures of a group.

use crate::analysis::stats::Group;
use crate::analysis::stats::summary::rounded;
use crate::query::value::Type::{Float, Integer};
use crate::query::value::{Type, Value};

#[derive(Clone, Copy)]
pub(super) struct Figure {
    name: &'static str,
    /// The name that it has on a screen, or where moves are counted.
    other_name: &'static str,
    pub kind: Type,
    pub read: fn(&Group) -> Value<'static>,
}

const fn figure(name: &'static str, kind: Type, read: fn(&Group) -> Value<'static>) -> Figure {
    Figure { name, other_name: name, kind, read }
}

impl Figure {
    const fn or(self, other_name: &'static str) -> Self {
        Self { other_name, ..self }
    }

    /// Finds a figure by either of its names.
    pub fn named(name: &str) -> Option<Self> {
        FIGURES.into_iter().find(|figure| figure.name == name || figure.other_name == name)
    }
}

fn tenths(value: Option<f64>) -> Value<'static> {
    Value::float(value.map(|value| (value * 10.0).round() / 10.0 + 0.0))
}

const FIGURES: [Figure; 16] = [
    figure("games", Integer, |group| Value::integer(Some(group.games))).or("moves"),
    figure("white_wins", Integer, |group| Value::integer(Some(group.white_wins))),
    figure("draws", Integer, |group| Value::integer(Some(group.draws))).or("drawn"),
    figure("black_wins", Integer, |group| Value::integer(Some(group.black_wins))),
    figure("unfinished", Integer, |group| Value::integer(Some(group.games.saturating_sub(group.finished())))),
    figure("wins", Integer, |group| Value::integer(Some(group.wins))).or("won"),
    figure("losses", Integer, |group| Value::integer(Some(group.losses()))).or("lost"),
    figure("points", Float, |group| Value::Float(group.points())),
    figure("score", Float, |group| Value::float(group.score().map(rounded))),
    figure("score%", Float, |group| tenths(group.score().map(|score| 100.0 * score))),
    figure("mean_plies", Float, |group| tenths(group.mean_plies())),
    figure("average_opponent", Integer, |group| Value::integer(group.average_opponent())).or("opp"),
    figure("performance", Integer, |group| Value::integer(group.performance())).or("perf"),
    figure("elo", Float, |group| tenths(group.elo_difference()[0])),
    figure("elo_low", Float, |group| tenths(group.elo_difference()[1])).or("low"),
    figure("elo_high", Float, |group| tenths(group.elo_difference()[2])).or("high"),
];
