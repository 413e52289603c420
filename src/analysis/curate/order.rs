//! The order of `filter --sort`, as keys whose bytes compare as the games should.

use crate::chess::game::{Game, Needs};
use crate::query::classify::fold;
use crate::query::expression::{Context, Expression, Subject, number_in};
use crate::query::fields::{Field, Scope};
use crate::query::value::Value;

/// Text that differs only after so many bytes counts as equal.
const LONGEST: usize = 4000;

#[derive(Default)]
pub(crate) struct Order(Vec<SortKey>);

struct SortKey {
    expression: Expression,
    direction: Direction,
    dots: Dots,
}

/// What a dot between digits means.
#[derive(Clone, Copy, PartialEq)]
enum Dots {
    /// Text that is one number sorts by its value, as `--where` compares it.
    Decimal,
    /// Rounds and dates sort part by part.
    BetweenParts,
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Up,
    Down,
}

impl Order {
    /// Each item is an expression, after `-` for downwards.
    pub fn new(items: &[String]) -> Result<Self, String> {
        let key = |item: &String| {
            let direction = if item.starts_with('-') { Direction::Down } else { Direction::Up };
            let expression = Expression::new(item.strip_prefix('-').unwrap_or(item).trim(), Scope::Game)?;
            let dots = if expression.fields().any(has_parts) { Dots::BetweenParts } else { Dots::Decimal };
            Ok(SortKey { expression, direction, dots })
        };
        items.iter().map(key).collect::<Result<_, _>>().map(Self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn needs(&self) -> Needs {
        self.0.iter().map(|key| key.expression.needs()).collect()
    }

    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.0.iter().flat_map(|key| key.expression.fields())
    }

    pub fn key(&self, game: &Game) -> Vec<u8> {
        let (mut context, mut key) = (Context::new(game), Vec::with_capacity(48));
        for SortKey { expression, direction, dots } in &self.0 {
            push(&expression.read(&mut context, Subject::Game), *direction, *dots, &mut key);
        }
        key
    }
}

fn has_parts(field: &Field) -> bool {
    let name = field.name.to_ascii_lowercase();
    name.ends_with("round") || name.ends_with("date")
}

/// Unknown values come last in either direction.
fn push(value: &Value, direction: Direction, dots: Dots, key: &mut Vec<u8>) {
    let says_nothing = |text: &str| text.chars().all(|c| "?.-* ".contains(c));
    // Digits alone need no float, which would round a long id.
    let is_whole = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    key.push(0);
    let start = key.len();
    match value {
        Value::Text(text) if dots == Dots::Decimal && !is_whole(text) && number_in(value).is_finite() => {
            push_written_number(number_in(value), key)
        }
        Value::Text(text) if !says_nothing(text) => push_text(text, key),
        Value::Word(word) if !says_nothing(word) => push_text(word, key),
        &Value::Integer(number) => push_number(number as f64, key),
        &Value::Float(number) => push_number(number, key),
        &Value::Boolean(truth) => key.push(truth.into()),
        _ => key[start - 1] = 1,
    }
    if direction == Direction::Down {
        for byte in &mut key[start..] {
            *byte = !*byte;
        }
    }
}

fn push_number(number: f64, key: &mut Vec<u8>) {
    let bits = (number + 0.0).to_bits();
    key.extend((if number < 0.0 { !bits } else { bits | 1 << 63 }).to_be_bytes());
}

/// A signed or decimal number of a tag, in its place among the whole numbers that [`push_text`] writes.
fn push_written_number(number: f64, key: &mut Vec<u8>) {
    if number < 0.0 {
        key.push(1);
        return push_number(number, key);
    }
    let text = number.abs().to_string();
    let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
    push_digits(whole.as_bytes(), key);
    key.extend(fraction.bytes());
    key.push(0);
}

/// The shorter number comes first.
fn push_digits(run: &[u8], key: &mut Vec<u8>) {
    let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
    key.extend([b'0', digits.len().min(255) as u8]);
    key.extend(digits);
}

/// Adds a text to a sort key without case and accents, and with each run of digits as a number: `9.2` comes before
/// `9.10`.
fn push_text(text: &str, key: &mut Vec<u8>) {
    let folded = fold(text.trim());
    let bytes = &folded.as_bytes()[..folded.len().min(LONGEST)];
    for run in bytes.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        match run[0] {
            b'0'..=b'9' => push_digits(run, key),
            // A surname ends at its comma, whether a space follows or not.
            b',' => key.push(1),
            b' ' if key.last() == Some(&1) => {}
            other => key.push(other.to_ascii_lowercase().max(2)),
        }
    }
    key.push(0);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The known values must rise, and one that is not known follows them.
    fn assert_rising(known: &[Value], unknown: Value) {
        for direction in [Direction::Up, Direction::Down] {
            let mut values: Vec<&Value> = known.iter().collect();
            if direction == Direction::Down {
                values.reverse();
            }
            let keys = values.into_iter().chain([&unknown]).map(|value| {
                let mut key = Vec::new();
                push(value, direction, Dots::Decimal, &mut key);
                key
            });
            assert!(keys.is_sorted_by(|a, b| a < b), "{known:?}");
        }
    }

    #[test]
    fn text_sorts_by_its_numbers_and_without_case_or_accents() {
        assert_rising(&["1", "02", "9", "9.2", "9.10", "10.1", "final"].map(Value::Word), Value::Word("?"));
        assert_rising(&["de Wit", "Éder", "Li, An", "Li,Bo", "Li, Cy", "Li Cao", "Lim"].map(Value::Word), Value::Null);
        assert_rising(&["2024.03.09", "2024.11.02", "2024.??.??"].map(Value::Word), Value::Word("????.??.??"));
    }

    #[test]
    fn numbers_sort_by_their_value() {
        assert_rising(&[-300.0, -0.5, 0.0, 0.25, 2700.0].map(Value::Float), Value::Null);
    }

    #[test]
    fn a_tag_of_signed_and_decimal_numbers_sorts_by_value_and_a_round_by_its_parts() {
        let numbers = ["-12", "-5", "-0.5", "0", "+0.25", "0.3", "+3", "9.10", "9.2", "10", "word"];
        assert_rising(&numbers.map(|text| Value::Text(text.into())), Value::Text("-".into()));
        let order = Order::new(&["round".into()]).unwrap();
        let key = |round| order.key(&crate::chess::replay::game(&format!("[Round \"{round}\"]\n*")));
        assert!(key("9.2") < key("9.10"));
    }
}
