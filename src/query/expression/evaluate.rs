//! What a predicate or a number is at one position, and at which positions a predicate holds.
//!
//! The second operand of `and`, `or` and `then` is tested only where the first leaves the answer open.

use super::context::Context;
use super::plies::Plies;
use super::text::{self, Comparison};
use super::tree::{Number, Predicate, Read};
use crate::chess::rules::{Bitboard, Role};
use crate::query::value::Value;

impl Context<'_> {
    /// The plies among the `wanted` ones at which a predicate holds.
    pub(super) fn plies(&mut self, predicate: &Predicate, wanted: &Plies) -> Plies {
        match predicate {
            _ if wanted.is_empty() => wanted.emptied(),
            Predicate::PerGame { predicate, .. } if self.holds(predicate, 0) => wanted.clone(),
            Predicate::PerGame { .. } => wanted.emptied(),
            Predicate::Not(predicate) => wanted.except(&self.plies(predicate, wanted)),
            Predicate::And(first, second) => {
                let held = self.plies(first, wanted);
                self.plies(second, &held)
            }
            Predicate::Or(first, second) => {
                let held = self.plies(first, wanted);
                held.or(&self.plies(second, &wanted.except(&held)))
            }
            Predicate::For(predicate, length) => self.runs(predicate, *length, wanted),
            Predicate::Within(first, reach, second) => {
                let held = self.plies(first, wanted);
                if held.is_empty() {
                    return held;
                }
                held.followed_by(&self.plies(second, &held.followers(*reach)), *reach)
            }
            Predicate::Play(play) => play.plies(self.game, wanted, self.us),
            Predicate::Any(set) => {
                let (set, within) = set.apart_from_region(self.us);
                wanted.filtered(|ply| self.board(ply).find(set, within).any())
            }
            _ => wanted.filtered(|ply| self.holds(predicate, ply)),
        }
    }

    /// Each run of that length has a ply that is a multiple of it, so only around those can there be one.
    fn runs(&mut self, predicate: &Predicate, length: usize, wanted: &Plies) -> Plies {
        let samples = self.plies(predicate, &wanted.multiples_of(length));
        if samples.is_empty() {
            return samples;
        }
        let unsampled = samples.around(length - 1).except(&samples);
        wanted.starting_runs(&self.plies(predicate, &unsampled).or(&samples), length)
    }

    /// All plies at which a predicate holds, worked out once for each side.
    fn remembered(&mut self, predicate: &Predicate) -> &Plies {
        let place = self.known.iter().position(|&(known, us, _)| std::ptr::eq(known, predicate) && us == self.us);
        let place = place.unwrap_or_else(|| {
            let player = self.player.take();
            let plies = self.plies(predicate, &self.all_plies());
            self.player = player;
            self.known.push((predicate, self.us, plies));
            self.known.len() - 1
        });
        &self.known[place].2
    }

    /// The first ply at which a predicate holds.
    fn first(&mut self, predicate: &Predicate) -> Option<usize> {
        self.remembered(predicate).iter().next()
    }

    #[inline(always)]
    pub(super) fn read(&mut self, read: &Read, ply: usize) -> Value<'_> {
        let (ply, player) = match read.first.as_ref().map(|condition| self.first(condition)) {
            None => (ply, self.player),
            Some(Some(first)) => (first, None),
            Some(None) => return Value::Null,
        };
        self.read_at(read, ply, player)
    }

    fn first_number(&mut self, number: &Number, condition: &Predicate) -> f64 {
        let player = self.player.take();
        let value = self.first(condition).map_or(f64::NAN, |ply| self.number(number, ply));
        self.player = player;
        value
    }

    pub(super) fn holds(&mut self, predicate: &Predicate, ply: usize) -> bool {
        match predicate {
            Predicate::Any(set) => self.board(ply).find(set, Bitboard::ALL).any(),
            Predicate::Play(play) => play.led_to(self.game, ply, self.us),
            Predicate::Field(read) => matches!(self.read(read, ply), Value::Boolean(true)),
            Predicate::Compare(comparison, left, right) => {
                comparison.accepts(self.number(left, ply).partial_cmp(&self.number(right, ply)))
            }
            Predicate::Text(read, test) => match self.read(read, ply) {
                Value::Null => false,
                Value::Text(text) => test.holds(&text),
                Value::Word(word) => test.holds(word),
                other => test.holds(&other.to_text()),
            },
            Predicate::Texts(comparison, left, right) => self.texts_compare(*comparison, left, right, ply),
            Predicate::Game(test) => test.0(self.game),
            Predicate::Not(predicate) => !self.holds(predicate, ply),
            Predicate::And(first, second) => self.holds(first, ply) && self.holds(second, ply),
            Predicate::Or(first, second) => self.holds(first, ply) || self.holds(second, ply),
            Predicate::PerGame { predicate, .. } => self.holds(predicate, ply),
            Predicate::For(..) | Predicate::Within(..) => self.remembered(predicate).has(ply),
        }
    }

    fn texts_compare(&mut self, comparison: Comparison, left: &Read, right: &Read, ply: usize) -> bool {
        let mut other = std::mem::take(&mut self.other_buffer);
        other.clear();
        self.read(right, ply).write_plain(&mut other);
        let compares = |text: &str| {
            !matches!(&*other, "" | "?") && text::compares(text, comparison, other.trim(), text::number(&other))
        };
        let holds = match self.read(left, ply) {
            Value::Text(text) => compares(&text),
            Value::Word(word) => compares(word),
            _ => false,
        };
        self.other_buffer = other;
        holds
    }

    /// NaN if it is unknown.
    pub(super) fn number(&mut self, number: &Number, ply: usize) -> f64 {
        match number {
            Number::Constant(number) => *number,
            Number::Field(read) => number_in(&self.read(read, ply)),
            Number::Count(set) => self.board(ply).find(set, Bitboard::ALL).len().into(),
            Number::Material(set) => {
                let board = self.board(ply);
                let found = board.find(set, Bitboard::ALL);
                Role::ALL
                    .into_iter()
                    .map(|role| role.value() * (found & board.placement.role(role)).len() as i32)
                    .sum::<i32>()
                    .into()
            }
            Number::Times(predicate) => self.remembered(predicate).len().into(),
            Number::First(number, condition) => self.first_number(number, condition),
            Number::Predicate(predicate) => self.holds(predicate, ply).into(),
            Number::Absolute(number) => self.number(number, ply).abs(),
            Number::Arithmetic(operator, left, right) => {
                operator.apply(self.number(left, ply), self.number(right, ply))
            }
        }
    }
}

/// True counts as 1, and what is no number as NaN.
#[inline(always)]
pub(crate) fn number_in(value: &Value) -> f64 {
    match value {
        Value::Integer(number) => *number as f64,
        Value::Float(number) => *number,
        Value::Boolean(holds) => (*holds).into(),
        Value::Text(text) => text::number(text).unwrap_or(f64::NAN),
        Value::Null | Value::Word(_) => f64::NAN,
    }
}
