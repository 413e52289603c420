//! What a truth or a number is at one position, and at which positions a truth holds.
//!
//! The second operand of `and`, `or` and `then` is tested only where the first leaves the answer open.

use super::plies::Plies;
use super::scene::Scene;
use super::text::{self, Comparison};
use super::tree::{Number, Read, Truth};
use crate::rules::{Bitboard, Role};
use crate::value::Value;

impl Scene<'_> {
    /// The plies among the `wanted` ones at which a predicate holds.
    pub(super) fn plies(&mut self, truth: &Truth, wanted: &Plies) -> Plies {
        match truth {
            _ if wanted.is_empty() => wanted.emptied(),
            Truth::Steady { truth, .. } if self.holds(truth, 0) => wanted.clone(),
            Truth::Steady { .. } => wanted.emptied(),
            Truth::Not(truth) => wanted.except(&self.plies(truth, wanted)),
            Truth::And(first, second) => {
                let held = self.plies(first, wanted);
                self.plies(second, &held)
            }
            Truth::Or(first, second) => {
                let held = self.plies(first, wanted);
                held.or(&self.plies(second, &wanted.except(&held)))
            }
            Truth::For(truth, length) => self.runs(truth, *length, wanted),
            Truth::Within(first, reach, second) => {
                let held = self.plies(first, wanted);
                if held.is_empty() {
                    return held;
                }
                held.followed_by(&self.plies(second, &held.followers(*reach)), *reach)
            }
            Truth::Play(play) => play.plies(self.game, wanted, self.us),
            Truth::Any(set) => wanted.filtered(|ply| self.board(ply).find(set, Bitboard::ALL).any()),
            _ => wanted.filtered(|ply| self.holds(truth, ply)),
        }
    }

    /// Each run of that length has a ply that is a multiple of it, so only around those can there be one.
    fn runs(&mut self, truth: &Truth, length: usize, wanted: &Plies) -> Plies {
        let samples = self.plies(truth, &wanted.multiples_of(length));
        if samples.is_empty() {
            return samples;
        }
        let unsampled = samples.around(length - 1).except(&samples);
        wanted.starting_runs(&self.plies(truth, &unsampled).or(&samples), length)
    }

    /// All plies at which a truth holds, worked out once for each side.
    fn remembered(&mut self, truth: &Truth) -> &Plies {
        let place = self.known.iter().position(|&(known, us, _)| std::ptr::eq(known, truth) && us == self.us);
        let place = place.unwrap_or_else(|| {
            let player = self.player.take();
            let plies = self.plies(truth, &self.all_plies());
            self.player = player;
            self.known.push((truth, self.us, plies));
            self.known.len() - 1
        });
        &self.known[place].2
    }

    pub(super) fn holds(&mut self, truth: &Truth, ply: usize) -> bool {
        match truth {
            Truth::Any(set) => self.board(ply).find(set, Bitboard::ALL).any(),
            Truth::Play(play) => play.led_to(self.game, ply, self.us),
            Truth::Field(read) => matches!(self.read(read, ply), Value::Boolean(true)),
            Truth::Compare(comparison, left, right) => {
                comparison.accepts(self.number(left, ply).partial_cmp(&self.number(right, ply)))
            }
            Truth::Text(read, test) => match self.read(read, ply) {
                Value::Null => false,
                Value::Text(text) => test.holds(&text),
                Value::Word(word) => test.holds(word),
                other => test.holds(&other.to_text()),
            },
            Truth::Texts(comparison, left, right) => self.texts_compare(*comparison, left, right, ply),
            Truth::Game(test) => test.0(self.game),
            Truth::Not(truth) => !self.holds(truth, ply),
            Truth::And(first, second) => self.holds(first, ply) && self.holds(second, ply),
            Truth::Or(first, second) => self.holds(first, ply) || self.holds(second, ply),
            Truth::Steady { truth, .. } => self.holds(truth, ply),
            Truth::For(..) | Truth::Within(..) => self.remembered(truth).has(ply),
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
            Number::Times(truth) => self.remembered(truth).len().into(),
            Number::Truth(truth) => self.holds(truth, ply).into(),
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
        Value::Boolean(truth) => (*truth).into(),
        Value::Text(text) => text::number(text).unwrap_or(f64::NAN),
        Value::Null | Value::Word(_) => f64::NAN,
    }
}
