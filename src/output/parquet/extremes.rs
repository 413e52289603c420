//! The least and the greatest of some values, with which a reader can skip a row group.

use std::cmp::{Ordering, max_by, min_by};

use crate::value::Type;

/// Numbers have the bytes of the plain encoding, and texts their own.
#[derive(PartialEq, Debug)]
pub(super) struct Extremes {
    pub least: Vec<u8>,
    pub most: Vec<u8>,
}

fn order(kind: Type, left: &[u8], right: &[u8]) -> Ordering {
    let bytes = |number: &[u8]| number.try_into().unwrap_or_default();
    match kind {
        Type::Integer => i64::from_le_bytes(bytes(left)).cmp(&i64::from_le_bytes(bytes(right))),
        Type::Float => f64::from_le_bytes(bytes(left)).total_cmp(&f64::from_le_bytes(bytes(right))),
        Type::Text | Type::Boolean => left.cmp(right),
    }
}

impl Extremes {
    pub fn of<'a>(kind: Type, mut values: impl Iterator<Item = &'a [u8]>) -> Option<Self> {
        let mut least = values.next()?;
        let mut most = least;
        for value in values {
            least = min_by(least, value, |left, right| order(kind, left, right));
            most = max_by(most, value, |left, right| order(kind, left, right));
        }
        Some(Self { least: least.into(), most: most.into() })
    }

    pub fn both(&self) -> [&[u8]; 2] {
        [&self.least, &self.most]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_compared_by_value_and_texts_by_bytes() {
        let of = |kind, all: [[u8; 8]; 3]| Extremes::of(kind, all.iter().map(|value| &value[..])).unwrap();
        assert_eq!(of(Type::Integer, [1, 256, -5].map(i64::to_le_bytes)).both(), [-5, 256].map(i64::to_le_bytes));
        assert_eq!(of(Type::Float, [0.5, -2.0, -1.0].map(f64::to_le_bytes)).both(), [-2.0, 0.5].map(f64::to_le_bytes));
        assert_eq!(of(Type::Text, [*b"Petrosia", *b"alekhine", *b"Capablan"]).both(), [b"Capablan", b"alekhine"]);
        assert_eq!(Extremes::of(Type::Text, std::iter::empty()), None);
    }
}
