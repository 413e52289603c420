//! An expression whose words and types are known.

use std::fmt;
use std::sync::Arc;

use super::play::Play;
use super::squares::{Side, Squares};
use super::syntax::Operator;
use super::text::{Comparison, Test};
use crate::chess::game::{Game, Needs};
use crate::query::fields::{Field, Scope};

/// A field, and for `our_elo` and its like, whose it is.
#[derive(Clone, Debug)]
pub(super) struct Read {
    pub field: Field,
    pub side: Option<Side>,
    /// For `first(field, condition)`: the field is read at the first position where this holds.
    pub first: Option<Box<Predicate>>,
}

impl From<Field> for Read {
    fn from(field: Field) -> Self {
        Self { field, side: None, first: None }
    }
}

impl Read {
    /// The field, if it is read as it is.
    pub fn plain(&self) -> Option<&Field> {
        (self.side.is_none() && self.first.is_none()).then_some(&self.field)
    }
}

#[derive(Clone, Debug)]
pub(super) enum Number {
    Constant(f64),
    Field(Read),
    Count(Squares),
    Material(Squares),
    Times(Box<Predicate>),
    /// A number at the first position where a predicate holds.
    First(Box<Self>, Box<Predicate>),
    Predicate(Box<Predicate>),
    Absolute(Box<Self>),
    Arithmetic(Operator, Box<Self>, Box<Self>),
}

#[derive(Clone, Debug)]
pub(super) enum Predicate {
    Any(Squares),
    Play(Play),
    Field(Read),
    Compare(Comparison, Number, Number),
    Text(Read, Test),
    Texts(Comparison, Read, Read),
    Game(GameTest),
    Not(Box<Self>),
    And(Box<Self>, Box<Self>),
    Or(Box<Self>, Box<Self>),
    For(Box<Self>, usize),
    Within(Box<Self>, usize, Box<Self>),
    /// A predicate that is the same all through a game, and `is_early` if it can be told before the replay.
    PerGame {
        predicate: Box<Self>,
        is_early: bool,
        is_relative: bool,
    },
}

/// A test of a whole game for which the language has no words, such as whether it starts with one of a file's lines.
#[derive(Clone)]
pub(super) struct GameTest(pub Arc<dyn Fn(&Game) -> bool + Send + Sync>);

impl fmt::Debug for GameTest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("GameTest")
    }
}

/// What an expression looks at.
#[derive(Clone, Debug)]
pub(super) struct Uses {
    pub fields: Vec<Field>,
    pub needs: Needs,
    pub scope: Scope,
    /// The expression speaks of us or of them.
    pub is_relative: bool,
}

impl Uses {
    pub const NOTHING: Self = Self { fields: Vec::new(), needs: Needs::PLACE, scope: Scope::Game, is_relative: false };

    pub fn of(field: &Field) -> Self {
        Self { fields: vec![field.clone()], needs: field.needs(), scope: field.scope(), is_relative: false }
    }

    pub fn add(&mut self, other: Self) {
        self.fields.extend(other.fields);
        self.needs = self.needs | other.needs;
        self.scope = self.scope.max(other.scope);
        self.is_relative |= other.is_relative;
    }

    /// Marks a predicate that uses only this as steady, if it is.
    pub fn settle(&self, predicate: Predicate) -> Predicate {
        match self.scope {
            Scope::Game => Predicate::PerGame {
                predicate: predicate.into(),
                is_early: !self.needs.includes(Needs::VERDICT),
                is_relative: self.is_relative,
            },
            Scope::Side | Scope::Move => predicate,
        }
    }
}
