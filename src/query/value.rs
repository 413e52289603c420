//! What a field gives and a table's cell holds.

use std::borrow::Cow;
use std::fmt::Write;

use crate::support::text::push_integer;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Type {
    Text,
    Integer,
    Float,
    Boolean,
}

impl Type {
    pub fn name(self) -> &'static str {
        ["text", "integer", "number", "boolean"][self as usize]
    }
}

#[derive(Clone, PartialEq, Debug, serde::Serialize)]
#[serde(untagged)]
// A plain tag is read sooner than one that hides in the text's capacity.
#[repr(u8)]
pub(crate) enum Value<'a> {
    Null,
    /// Text from a file.
    Text(Cow<'a, str>),
    /// Text of our own that no format needs to escape.
    Word(&'a str),
    Integer(i64),
    Float(f64),
    Boolean(bool),
}

pub(crate) fn fits_integer(number: f64) -> bool {
    number.abs() < i64::MAX as f64
}

impl<'a> Value<'a> {
    pub fn text(text: Option<impl Into<Cow<'a, str>>>) -> Self {
        text.map_or(Self::Null, |text| Self::Text(text.into()))
    }

    pub fn word(word: Option<&'a str>) -> Self {
        word.map_or(Self::Null, Self::Word)
    }

    pub fn integer(number: Option<impl TryInto<i64>>) -> Self {
        number.and_then(|number| number.try_into().ok()).map_or(Self::Null, Self::Integer)
    }

    pub fn float(number: Option<f64>) -> Self {
        number.map_or(Self::Null, Self::Float)
    }

    /// A number of a type. It is null for NaN, and for a number that the type cannot hold.
    pub fn of_number(number: f64, kind: Type) -> Self {
        match kind {
            _ if number.is_nan() => Self::Null,
            Type::Integer => Self::integer(fits_integer(number).then_some(number as i64)),
            Type::Boolean => Self::Boolean(number != 0.0),
            Type::Float | Type::Text => Self::Float(number),
        }
    }

    pub fn kind(&self) -> Option<Type> {
        match self {
            Self::Null => None,
            Self::Text(_) | Self::Word(_) => Some(Type::Text),
            Self::Integer(_) => Some(Type::Integer),
            Self::Float(_) => Some(Type::Float),
            Self::Boolean(_) => Some(Type::Boolean),
        }
    }

    pub fn into_owned(self) -> Value<'static> {
        match self {
            Self::Null => Value::Null,
            Self::Text(text) => Value::Text(text.into_owned().into()),
            Self::Word(word) => Value::Text(word.to_string().into()),
            Self::Integer(number) => Value::Integer(number),
            Self::Float(number) => Value::Float(number),
            Self::Boolean(truth) => Value::Boolean(truth),
        }
    }

    pub fn to_text(&self) -> String {
        let mut text = String::new();
        self.write_plain(&mut text);
        text
    }

    #[inline(always)]
    pub fn write_plain(&self, out: &mut String) {
        match *self {
            Self::Null => {}
            Self::Text(ref text) => out.push_str(text),
            Self::Word(word) => out.push_str(word),
            Self::Integer(number) => push_integer(number, out),
            Self::Float(number) => push_float(number, out),
            Self::Boolean(truth) => out.push_str(if truth { "true" } else { "false" }),
        }
    }
}

/// Always with a point, which keeps a column of whole seconds from being loaded as integers.
#[inline(always)]
fn push_float(number: f64, out: &mut String) {
    // Adding this leaves a whole number in the low bits, without the tests that a cast has.
    const ROUNDER: f64 = (1u64 << 52) as f64;
    let small = (number + ROUNDER).to_bits() as u32;
    if f64::from(small) == number {
        push_integer(small.into(), out);
        out.push_str(".0");
    } else {
        push_any_float(number, out);
    }
}

fn push_any_float(number: f64, out: &mut String) {
    let _ = if number == number as i64 as f64 { write!(out, "{}.0", number as i64) } else { write!(out, "{number}") };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_has_a_point_and_no_needless_digit() {
        let texts = [0.0, -0.0, 7.0, -3.0, 0.5, 2.5, 5e9].map(|number| Value::Float(number).to_text());
        assert_eq!(texts, ["0.0", "0.0", "7.0", "-3.0", "0.5", "2.5", "5000000000.0"]);
    }
}
