//! What is counted, and in which groups.

use serde::{Deserialize, Serialize};

use super::accumulator::Accumulator;
use super::group::{Group, Groups};
use super::recent::Recent;
use crate::chess::game::Game;
use crate::chess::rules::Color;
use crate::query::classify::tags;
use crate::query::expression::{Aggregate, Context, Expression, Formula, Function, Subject};
use crate::query::fields::{Field, Scope};
use crate::query::value::{Type, Value, fits_integer};
use crate::query::value_list::{Stored, ValueList};

/// Between the parts of a group's key.
pub(crate) const SEPARATOR: char = '\u{1F}';
const UNKNOWN: &str = "?";

/// What a row counts.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Per {
    Game,
    Player,
    Move,
}

/// The options that say what is counted, as they are saved.
#[derive(Clone, Default, PartialEq, Eq, Debug)]
pub(crate) struct Plan {
    pub by: Vec<String>,
    pub columns: Vec<String>,
    /// What a row counts. By default, games are counted unless something is asked of a player.
    pub per: Option<Per>,
    /// The name that was asked for. Only this person's side of each game counts.
    pub profile: Option<String>,
}

/// What is wrong with one of the options of a [`Plan`].
#[derive(Debug, thiserror::Error)]
#[error("{option}: {cause}")]
pub(crate) struct PlanError {
    pub option: &'static str,
    pub cause: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Grouping {
    pub keys: Vec<Expression>,
    pub columns: Vec<Formula>,
    aggregates: Vec<Aggregate>,
    pub scope: Scope,
    /// The plan, with one spelling for each thing, so that plans can be compared.
    pub plan: Plan,
    pub is_by_player: bool,
}

/// What a thread keeps from game to game.
#[derive(Default)]
pub(crate) struct Buffers {
    /// The rows of the game at hand, each with the index of its group.
    subjects: Vec<Subject>,
    indices: Vec<usize>,
    cells: ValueList,
    scratch: String,
}

impl Grouping {
    pub fn new(plan: &Plan) -> Result<Self, PlanError> {
        let inferred = || match plan.profile {
            None => Self::at(Scope::Game, plan).or_else(|_| Self::at(Scope::Side, plan)),
            Some(_) => Self::at(Scope::Side, plan),
        };
        let mut grouping = match plan.per {
            Some(Per::Move) => Self::at(Scope::Move, plan),
            Some(Per::Player) => Self::at(Scope::Side, plan),
            Some(Per::Game) if plan.profile.is_none() => Self::at(Scope::Game, plan),
            Some(Per::Game) | None => inferred(),
        }?;
        grouping.plan.per.take_if(|_| inferred().is_ok_and(|inferred| inferred.scope == grouping.scope));
        Ok(grouping)
    }

    fn at(scope: Scope, plan: &Plan) -> Result<Self, PlanError> {
        let mut aggregates = Vec::new();
        let keys: Result<Vec<_>, _> = plan.by.iter().map(|item| Expression::new(item, scope)).collect();
        let keys = keys.map_err(|cause| PlanError { option: "by", cause })?;
        let columns: Result<Vec<_>, _> =
            plan.columns.iter().map(|item| Formula::new(item, scope, &mut aggregates)).collect();
        let columns = columns.map_err(|cause| PlanError { option: "columns", cause })?;
        let plan = Plan { by: keys.iter().map(|key| key.written.clone()).collect(), ..plan.clone() };
        Ok(Self { is_by_player: plan.by.iter().any(|key| key == "player"), keys, columns, aggregates, scope, plan })
    }

    pub fn is_personal(&self) -> bool {
        self.scope == Scope::Side
    }

    /// Whether it gives one person's results, with the further sections of a profile.
    pub fn is_profile(&self) -> bool {
        self.plan.profile.is_some() && !self.is_custom()
    }

    /// Whether it has columns of its own, in place of results and totals.
    pub fn is_custom(&self) -> bool {
        self.scope == Scope::Move || !self.columns.is_empty()
    }

    pub fn expressions(&self) -> impl Iterator<Item = &Expression> {
        self.keys.iter().chain(self.aggregates.iter().map(|aggregate| &aggregate.argument))
    }

    pub fn empty_group(&self) -> Group {
        Group {
            aggregates: self.aggregates.iter().map(|aggregate| Accumulator::new(aggregate.function)).collect(),
            ..Group::default()
        }
    }

    pub fn value(&self, column: &Formula, group: &Group) -> Value<'static> {
        let result = |index: usize| group.aggregates.get(index)?.result(self.aggregates[index].function);
        column.value(group.games, &|index| result(index).unwrap_or(f64::NAN))
    }

    /// Refuses groups with a figure that is too large to be right.
    pub fn check_range(&self, groups: &Groups) -> Result<(), String> {
        for (place, Aggregate { function, argument }) in self.aggregates.iter().enumerate() {
            let is_whole = argument.kind == Type::Integer && *function != Function::Mean;
            let is_too_large = |kept: &Accumulator| {
                matches!(kept, Accumulator::Overflowed)
                    || is_whole && kept.result(*function).is_some_and(|figure| !fits_integer(figure))
            };
            if groups.values().filter_map(|group| group.aggregates.get(place)).any(is_too_large) {
                return Err(format!(
                    "the values of `{}` are too large to be counted; divide them first",
                    argument.name
                ));
            }
        }
        Ok(())
    }

    /// Counts a game, or some of its sides or moves.
    pub(super) fn add(
        &self,
        (groups, recent): (&mut Groups, &mut Recent),
        context: &mut Context,
        subjects: impl Iterator<Item = Subject>,
        buffers: &mut Buffers,
    ) {
        if self.keys.is_empty() && !self.is_custom() {
            return;
        }
        buffers.subjects.clear();
        buffers.subjects.extend(subjects);
        if self.is_by_player {
            buffers.subjects.retain(|&subject| !matches!(subject, Subject::Side(side) if is_bye(context.game, side)));
        }
        self.find(groups, recent, context, buffers);
        let Buffers { subjects, indices, cells, scratch, .. } = buffers;
        for (&subject, &index) in subjects.iter().zip(&*indices) {
            match subject {
                Subject::Game => groups[index].add(context.game, Color::White),
                Subject::Side(side) => groups[index].add(context.game, side),
                Subject::Move(_) => groups[index].games += 1,
            }
        }
        for (place, aggregate) in self.aggregates.iter().enumerate() {
            cells.clear();
            aggregate.argument.read_each(context, subjects, cells);
            for (cell, &index) in cells.all.iter().zip(&*indices) {
                groups[index].aggregates[place].add(cell, &cells.text, scratch);
            }
        }
    }

    /// Notes the index of each row's group, which is added if it is new.
    fn find(&self, groups: &mut Groups, recent: &mut Recent, context: &mut Context, buffers: &mut Buffers) {
        let Buffers { subjects, indices, cells, scratch: key } = buffers;
        cells.clear();
        for part in &self.keys {
            part.read_each(context, subjects, cells);
        }
        let mut index_of = |row: usize| {
            key.clear();
            for (part, cell) in self.keys.iter().zip(cells.all.iter().skip(row).step_by(subjects.len())) {
                push_part(part, &cell.value(&cells.text), key);
                key.push(SEPARATOR);
            }
            key.pop();
            groups.get_index_of(&key[..]).unwrap_or_else(|| groups.insert_full(key[..].into(), self.empty_group()).0)
        };
        indices.clear();
        indices.extend((0..subjects.len()).map(|row| match cells.all.get(row) {
            Some(&Stored::Short(word)) if self.keys.len() == 1 => recent.index_of(word, || index_of(row)),
            _ => index_of(row),
        }));
    }
}

fn push_part(part: &Expression, value: &Value, key: &mut String) {
    match value {
        Value::Null => key.push_str(UNKNOWN),
        Value::Text(text) => match text.trim() {
            "" => key.push_str(UNKNOWN),
            "-" if part.field().is_some_and(Field::is_proper_name) => key.push_str(UNKNOWN),
            text if text.contains(SEPARATOR) => key.push_str(&text.replace(SEPARATOR, " ")),
            text => key.push_str(text),
        },
        other => other.write_plain(key),
    }
}

fn is_bye(game: &Game, side: Color) -> bool {
    game.plies == 0 && game.header().known(tags::player_key(side)).is_none_or(|name| name.eq_ignore_ascii_case("bye"))
}
