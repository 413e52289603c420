//! `--tag 'NAME OP VALUE'`.

use regex::Regex;

use crate::chess::pgn::Key;
use crate::query::expression::{Comparison, Query, Test};
use crate::query::fields::{Field, Scope};

/// Unlike in `--where`, a game without the tag passes `!=` and `!~`.
pub(crate) fn parse_condition(text: &str) -> Result<Query, String> {
    let (name, rest) = text.split_at(text.find(['=', '!', '<', '>', '~']).unwrap_or(text.len()));
    let name = name.trim();
    let operator = ["==", "!=", "<=", ">=", "!~", "=~", "~=", "=", "<", ">", "~"]
        .into_iter()
        .find(|operator| rest.starts_with(operator));
    let value = rest[operator.map_or(0, str::len)..].trim();
    if operator.is_some_and(|operator| !operator.contains('~')) && has_second_test(value) {
        return Err(
            "--tag takes one test: give it again for another, use --where, or put the value in double quotes".into()
        );
    }
    let value = value.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(value);
    let test = match operator {
        None if rest.is_empty() && !name.is_empty() && !name.contains(' ') => Test::Present,
        Some(_) if name.is_empty() => return Err("the tag's name is missing, as in 'WhiteElo >= 2500'".into()),
        None => return Err("write NAME OP VALUE with one of = != < <= > >= ~ !~, as in 'WhiteElo >= 2500'".into()),
        Some("!=") => Test::compare(name, Comparison::EQUAL, value),
        Some(operator) => match Comparison::written(operator) {
            Some(comparison) => Test::compare(name, comparison, value),
            None => Test::Match(Regex::new(value).map_err(|error| error.to_string())?, true),
        },
    };
    // A game without an `ECO` tag fails a test of `eco`, as it does one of `ECO`.
    let is_standard = Key::of(name.as_bytes()) != Key::Other;
    let field = if is_standard { Field::tag(name) } else { Field::tag_or_named(name, Scope::Game) };
    let query = Query::of_text(field, test);
    Ok(if rest.starts_with('!') { query.negated() } else { query })
}

/// Whether a value goes on with another test, as in `2000 and BlackElo > 2000`.
fn has_second_test(value: &str) -> bool {
    let lower = value.to_ascii_lowercase();
    let joins = |word| lower.split_once(word).is_some_and(|(_, later)| later.contains(['=', '<', '>', '~']));
    !value.starts_with('"') && [" and ", " or ", "&", "|", ",", ";"].into_iter().any(joins)
}

#[cfg(test)]
mod tests {
    use super::parse_condition;
    use crate::chess::replay::game;
    use crate::query::expression::Context;

    fn holds(test: &str, tags: &str) -> bool {
        parse_condition(test).unwrap().holds(&mut Context::new(&game(&format!("{tags}\n1. e4 e5 *"))))
    }

    #[test]
    fn rounds_compare_part_by_part_and_other_numbers_as_numbers() {
        assert!(holds("Round > 1.9", "[Round \"1.10\"]") && !holds("Round = 1.1", "[Round \"1.10\"]"));
        assert!(!holds("Score > 1.9", "[Score \"1.10\"]") && holds("plies > 1", "") && !holds("eco = C20", ""));
    }

    #[test]
    fn two_tests_in_one_are_refused_but_a_name_with_and_is_not() {
        assert!(parse_condition("WhiteElo > 2000 and BlackElo > 2000").is_err());
        assert!(holds("Black = Duke and Count", "[Black \"Duke and Count\"]"));
    }
}
