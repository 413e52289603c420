//! Which groups a game belongs to.

use super::Groups;
use crate::classify::tags;
use crate::fields::{At, Field, Scope};
use crate::value::Value;

/// Between the parts of a group's key.
pub(crate) const SEPARATOR: char = '\u{1F}';
const UNKNOWN: &str = "?";

#[derive(Clone, Debug)]
pub(crate) struct Grouping {
    pub keys: Vec<Field>,
    /// The name that was asked for. Only this person's side of each game counts.
    pub profile: Option<String>,
    /// `Side` if a game counts once for each player, from that player's side.
    pub scope: Scope,
}

impl Grouping {
    pub fn new(names: &[String], profile: Option<String>) -> Result<Self, String> {
        let keys = |scope| names.iter().map(|name| Field::named(name, scope)).collect::<Result<Vec<_>, _>>();
        let scope = if profile.is_none() && keys(Scope::Game).is_ok() { Scope::Game } else { Scope::Side };
        Ok(Self { keys: keys(scope)?, profile, scope })
    }

    pub fn is_personal(&self) -> bool {
        self.scope == Scope::Side
    }

    /// Counts a game for the side that `at` has.
    pub fn add(&self, groups: &mut Groups, at: &At) {
        if self.keys.is_empty() || is_bye(at) && self.keys.iter().any(|key| key.to_string() == "player") {
            return;
        }
        let (mut key, mut buffer) = (String::new(), String::new());
        for field in &self.keys {
            let text = match field.read(at, &mut buffer) {
                Value::Text(text) => text,
                Value::Word(word) => word.into(),
                other => other.to_text().into(),
            };
            match text.trim() {
                "" => key.push_str(UNKNOWN),
                "-" if field.is_proper_name() => key.push_str(UNKNOWN),
                text if text.contains(SEPARATOR) => key.push_str(&text.replace(SEPARATOR, " ")),
                text => key.push_str(text),
            }
            key.push(SEPARATOR);
        }
        key.pop();
        let index =
            groups.get_index_of(key.as_str()).unwrap_or_else(|| groups.insert_full(key.into(), Default::default()).0);
        groups[index].add(at.game, at.side);
    }
}

fn is_bye(at: &At) -> bool {
    at.game.plies == 0
        && at.header().known(tags::player_key(at.side)).is_none_or(|name| name.eq_ignore_ascii_case("bye"))
}
