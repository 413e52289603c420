//! Cells kept by column, for Parquet.

use crate::value::Value;

/// One column of some rows. Only the list for its type is used.
#[derive(Default)]
pub(super) struct Values {
    /// 1 for each row that has a value, and 0 for a null.
    pub present: Vec<i16>,
    pub integers: Vec<i64>,
    pub floats: Vec<f64>,
    pub booleans: Vec<bool>,
    pub text: Vec<u8>,
    pub lengths: Vec<usize>,
}

impl Values {
    #[inline]
    pub fn push(&mut self, cell: &Value) {
        self.present.push((!matches!(cell, Value::Null)).into());
        let mut push_text = |text: &str| {
            self.text.extend_from_slice(text.as_bytes());
            self.lengths.push(text.len());
        };
        match *cell {
            Value::Null => {}
            Value::Text(ref text) => push_text(text),
            Value::Word(word) => push_text(word),
            Value::Integer(number) => self.integers.push(number),
            Value::Float(number) => self.floats.push(number),
            Value::Boolean(truth) => self.booleans.push(truth),
        }
    }
}
