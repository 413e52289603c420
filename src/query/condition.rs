//! `--tag 'NAME OP VALUE'`.

use std::cmp::Ordering;
use std::str::FromStr;

use regex::Regex;

use crate::classify::fold;
use crate::fields::{At, Field, Scope};
use crate::pgn::Key;
use crate::value::Value;

#[derive(Clone, Debug)]
pub(crate) struct Condition {
    pub field: Field,
    test: Test,
    negated: bool,
}

#[derive(Clone, Debug)]
enum Test {
    Present,
    /// Holds if the tag compares to the value in one of these ways.
    Compare {
        value: String,
        number: Option<f64>,
        accepted: &'static [Ordering],
    },
    /// The same for a round, whose parts compare one by one: 1.10 comes after 1.9.
    Round {
        parts: Vec<u64>,
        accepted: &'static [Ordering],
    },
    Match(Regex),
}

impl FromStr for Condition {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, rest) = text.split_at(text.find(['=', '!', '<', '>', '~']).unwrap_or(text.len()));
        let operator = ["==", "!=", "<=", ">=", "!~", "=~", "~=", "=", "<", ">", "~"]
            .into_iter()
            .find(|operator| rest.starts_with(operator));
        let value = rest[operator.map_or(0, str::len)..].trim();
        if operator.is_some_and(|operator| !operator.contains('~')) && has_second_test(value) {
            return Err("--tag takes one test: give it again for another, or put the value in double quotes".into());
        }
        let value = value.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(value);
        let compare = |accepted| match round(value).filter(|_| Key::of(name.trim().as_bytes()) == Key::Round) {
            Some(parts) => Test::Round { parts, accepted },
            None => Test::Compare { value: fold(value).to_ascii_lowercase(), number: number(value), accepted },
        };
        let test = match operator {
            None if rest.is_empty() && !name.trim().is_empty() && !name.trim().contains(' ') => Test::Present,
            Some(_) if name.trim().is_empty() => {
                return Err("the tag's name is missing, as in 'WhiteElo >= 2500'".into());
            }
            None => return Err("write NAME OP VALUE with one of = != < <= > >= ~ !~, as in 'WhiteElo >= 2500'".into()),
            Some("=" | "==" | "!=") => compare(&[Ordering::Equal]),
            Some("<") => compare(&[Ordering::Less]),
            Some(">") => compare(&[Ordering::Greater]),
            Some("<=") => compare(&[Ordering::Less, Ordering::Equal]),
            Some(">=") => compare(&[Ordering::Greater, Ordering::Equal]),
            Some(_) => Test::Match(Regex::new(value).map_err(|error| error.to_string())?),
        };
        // A game without an `ECO` tag fails a test of `eco`, as it does one of `ECO`.
        let is_standard = Key::of(name.trim().as_bytes()) != Key::Other;
        let field = if is_standard { Field::tag(name.trim()) } else { Field::tag_or_named(name, Scope::Game) };
        Ok(Self { field, test, negated: rest.starts_with('!') })
    }
}

/// As in `2000 and BlackElo > 2000`.
fn has_second_test(value: &str) -> bool {
    let lower = value.to_ascii_lowercase();
    let joins = |word| lower.split_once(word).is_some_and(|(_, later)| later.contains(['=', '<', '>', '~']));
    !value.starts_with('"') && [" and ", " or ", "&", "|", ",", ";"].into_iter().any(joins)
}

fn round(text: &str) -> Option<Vec<u64>> {
    text.trim().split('.').map(|part| part.parse().ok()).collect()
}

fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

impl Condition {
    pub fn holds(&self, at: &At) -> bool {
        let holds = match self.field.read(at, &mut String::new()) {
            Value::Null => false,
            Value::Text(text) => self.test.holds(&text),
            other => self.test.holds(&other.to_text()),
        };
        holds != self.negated
    }
}

impl Test {
    fn holds(&self, actual: &str) -> bool {
        match self {
            Self::Present => true,
            Self::Round { parts, accepted } => {
                round(actual).is_some_and(|actual| accepted.contains(&actual.cmp(parts)))
            }
            Self::Match(regex) => regex.is_match(actual),
            Self::Compare { value, number: wanted, accepted } => {
                let as_text = || fold(actual.trim()).bytes().map(|byte| byte.to_ascii_lowercase()).cmp(value.bytes());
                let order = match (wanted, wanted.and_then(|_| number(actual))) {
                    // Round 1.10 is not round 1.1.
                    (Some(_), Some(_))
                        if accepted.len() == 1 && accepted[0] == Ordering::Equal && actual.contains('.') =>
                    {
                        Some(as_text())
                    }
                    (Some(wanted), Some(actual)) => actual.partial_cmp(wanted),
                    // A date compares with a year as text; `?` and words compare with no number.
                    (Some(_), None) => (actual.matches('.').count() == 2 && !actual.starts_with('?')).then(as_text),
                    (None, _) => (!actual.starts_with('?') || value.starts_with('?')).then(as_text),
                };
                order.is_some_and(|order| accepted.contains(&order))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{At, Condition};
    use crate::replay::game;

    fn holds(test: &str, tags: &str) -> bool {
        test.parse::<Condition>().unwrap().holds(&At::new(&game(&format!("{tags}\n1. e4 e5 *"))))
    }

    #[test]
    fn rounds_compare_part_by_part_and_other_numbers_as_numbers() {
        assert!(holds("Round > 1.9", "[Round \"1.10\"]") && !holds("Round = 1.1", "[Round \"1.10\"]"));
        assert!(!holds("Score > 1.9", "[Score \"1.10\"]") && holds("plies > 1", "") && !holds("eco = C20", ""));
    }

    #[test]
    fn two_tests_in_one_are_refused_but_a_name_with_and_is_not() {
        assert!("WhiteElo > 2000 and BlackElo > 2000".parse::<Condition>().is_err());
        assert!(holds("Black = Duke and Count", "[Black \"Duke and Count\"]"));
    }
}
