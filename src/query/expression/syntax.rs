//! An expression as it is written, before its words are known.

use super::play::Play;
use super::squares::{Join, Pieces};
use super::text::Comparison;
use crate::chess::rules::Bitboard;

#[derive(Debug)]
pub(super) struct Syntax<'a> {
    pub text: &'a str,
    pub form: Form<'a>,
}

#[derive(Debug)]
pub(super) enum Form<'a> {
    Number(f64),
    Text(String),
    /// A field, or a set of squares that takes one word. Only its place in the expression tells which.
    Word,
    Region(Bitboard),
    Pieces(Pieces),
    Play(Play),
    Call(&'a str, Vec<Syntax<'a>>),
    Prefix(Prefix, Box<Syntax<'a>>),
    Infix(Infix, Box<Syntax<'a>>, Box<Syntax<'a>>),
    For(Box<Syntax<'a>>, usize),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Prefix {
    Near,
    No,
    Minus,
    Not,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Infix {
    Join(Join),
    Arithmetic(Operator),
    Compare(Comparison),
    /// Whether a match is wanted, or none.
    Matches(bool),
    And,
    Or,
    /// `then` is within one ply, and `later` within any number.
    Within(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Band,
}

impl Operator {
    /// NaN stands for an unknown number, as which a quotient by zero counts too.
    pub fn apply(self, left: f64, right: f64) -> f64 {
        let result = match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide => left / right,
            Self::Band => (left / right).floor() * right,
        };
        if result.is_finite() { result + 0.0 } else { f64::NAN }
    }
}
