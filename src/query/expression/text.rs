//! How text compares: without regard to case and accents, and as numbers where both sides are such.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use regex::Regex;

use crate::query::classify::fold;

/// The orders in which it holds.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Comparison(&'static [Ordering]);

impl Comparison {
    pub const EQUAL: Self = Self(&[Equal]);
    pub const AT_LEAST: Self = Self(&[Greater, Equal]);
    pub const AT_MOST: Self = Self(&[Less, Equal]);
    pub(super) const UNEQUAL: Self = Self(&[Less, Greater]);

    pub fn written(signs: &str) -> Option<Self> {
        Some(match signs {
            "=" | "==" => Self::EQUAL,
            "!=" => Self::UNEQUAL,
            "<" => Self(&[Less]),
            ">" => Self(&[Greater]),
            "<=" => Self::AT_MOST,
            ">=" => Self::AT_LEAST,
            _ => return None,
        })
    }

    /// The comparison with its sides swapped.
    pub(super) fn reversed(self) -> Self {
        match self.0 {
            [Less] => Self(&[Greater]),
            [Greater] => Self(&[Less]),
            [Less, Equal] => Self(&[Greater, Equal]),
            [Greater, Equal] => Self(&[Less, Equal]),
            _ => self,
        }
    }

    #[inline]
    pub(super) fn accepts(self, order: Option<Ordering>) -> bool {
        order.is_some_and(|order| self.0.contains(&order))
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Test {
    Present,
    /// One of the text's words is exactly one of these.
    AnyWord(Vec<String>),
    Compare {
        value: String,
        number: Option<f64>,
        comparison: Comparison,
    },
    /// The parts of a round compare one by one: 1.10 comes after 1.9.
    Round {
        parts: Vec<u64>,
        comparison: Comparison,
    },
    /// Whether a match is wanted, or none.
    Match(Regex, bool),
}

fn round(text: &str) -> Option<Vec<u64>> {
    text.trim().split('.').map(|part| part.parse().ok()).collect()
}

pub(super) fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

fn text_order(ours: &str, theirs: &str) -> Ordering {
    let lower = |byte: u8| byte.to_ascii_lowercase();
    fold(ours.trim()).bytes().map(lower).cmp(fold(theirs).bytes().map(lower))
}

/// Whether `actual` compares so to `value`, which may be the number `wanted`.
pub(super) fn compares(actual: &str, comparison: Comparison, value: &str, wanted: Option<f64>) -> bool {
    let as_text = || text_order(actual, value);
    let order = match (wanted, wanted.and_then(|_| number(actual))) {
        // Round 1.10 is not round 1.1.
        (Some(_), Some(_))
            if [Comparison::EQUAL, Comparison::UNEQUAL].contains(&comparison) && actual.contains('.') =>
        {
            Some(as_text())
        }
        (Some(wanted), Some(actual)) => actual.partial_cmp(&wanted),
        // A date compares with a year as text; `?` and words compare with no number.
        (Some(_), None) => is_date(actual).then(as_text),
        (None, _) => (!actual.starts_with('?') || value.starts_with('?')).then(as_text),
    };
    comparison.accepts(order)
}

fn is_date(text: &str) -> bool {
    let is_iso = matches!(text.as_bytes(), [b'1' | b'2', _, _, b'0'..=b'9', b'-', b'0' | b'1', ..]);
    is_iso || text.matches('.').count() == 2 && !text.starts_with('?')
}

impl Test {
    /// A comparison of the field of this name with a value.
    pub fn compare(name: &str, comparison: Comparison, value: &str) -> Self {
        match round(value).filter(|_| name.eq_ignore_ascii_case("round")) {
            Some(parts) => Self::Round { parts, comparison },
            None => Self::Compare { value: fold(value).into(), number: number(value), comparison },
        }
    }

    pub(super) fn holds(&self, actual: &str) -> bool {
        match self {
            Self::Present => true,
            Self::AnyWord(words) => actual.split(' ').any(|word| words.iter().any(|wanted| wanted == word)),
            Self::Round { parts, comparison } => comparison.accepts(round(actual).map(|actual| actual.cmp(parts))),
            Self::Match(regex, is_wanted) => regex.is_match(actual) == *is_wanted,
            Self::Compare { value, number, comparison } => compares(actual, *comparison, value, *number),
        }
    }
}
