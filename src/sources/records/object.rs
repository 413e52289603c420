//! An object of JSON as a row of named cells.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::headings::{Meaning, NESTING};

/// The objects within objects that are searched for a player's name or rating.
const DEEPEST: usize = 3;

/// A name and its value as text. A null is empty.
pub(super) type Cell<'a> = (Cow<'a, str>, Cow<'a, str>);

#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

/// The members of an object in their order, not yet read.
pub(super) struct Object<'a>(Vec<(Text<'a>, &'a RawValue)>);

impl<'a> Deserialize<'a> for Object<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Object<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut members: M) -> Result<Self, M::Error> {
        while let Some(member) = members.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

fn text(value: &str) -> serde_json::Result<Cow<'_, str>> {
    match value {
        "null" => Ok(Cow::Borrowed("")),
        _ if value.starts_with('"') => serde_json::from_str(value).map(|Text(text)| text),
        _ => Ok(Cow::Borrowed(value)),
    }
}

/// The items of a list, with spaces between them. An object stands for the move that it names.
fn items(list: &str) -> serde_json::Result<String> {
    let mut words = Vec::new();
    for item in serde_json::from_str::<Vec<&RawValue>>(list)?.into_iter().map(RawValue::get) {
        let object = item.starts_with('{').then(|| serde_json::from_str::<Object>(item)).transpose()?;
        let named = object.and_then(|object| ["san", "move", "uci"].into_iter().find_map(|name| object.get(name)));
        words.push(text(named.unwrap_or(item))?);
    }
    Ok(words.join(" "))
}

impl<'a> Object<'a> {
    /// A member's value as it is written.
    pub fn get(&self, wanted: &str) -> Option<&'a str> {
        self.0.iter().find(|(name, _)| name.0 == wanted).map(|(_, value)| value.get())
    }

    /// The members that hold a text, a number or a truth value. Lists count if they hold moves or stand beside a FEN,
    /// and members of nested objects if their names mean something.
    pub fn cells(&self) -> serde_json::Result<Vec<Cell<'a>>> {
        let has_fen = self.0.iter().any(|(name, _)| name.0.eq_ignore_ascii_case("fen"));
        let mut cells = Vec::with_capacity(self.0.len());
        for (Text(name), value) in &self.0 {
            let value = value.get();
            if value.starts_with('{') {
                add_nested(name, value, 1, &mut cells)?;
            } else if !value.starts_with('[') {
                cells.push((name.clone(), text(value)?));
            } else if has_fen || matches!(Meaning::of(name), Some((Meaning::Game, _))) {
                cells.push((name.clone(), items(value)?.into()));
            }
        }
        Ok(cells)
    }
}

fn add_nested<'a>(path: &str, object: &'a str, depth: usize, cells: &mut Vec<Cell<'a>>) -> serde_json::Result<()> {
    for (Text(name), value) in serde_json::from_str::<Object>(object)?.0 {
        let path = format!("{path}{NESTING}{name}");
        let value = value.get();
        if value.starts_with('{') && depth < DEEPEST {
            add_nested(&path, value, depth + 1, cells)?;
        } else if !value.starts_with(['{', '[']) && Meaning::of(&path).is_some() {
            cells.push((path.into(), text(value)?));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn lists_of_moves_and_nested_players_are_cells() {
        let text =
            r#"{"white":{"name":"a","uuid":1},"moves":["e4",{"san":"e5"}],"clocks":[1,2],"rated":true,"note":null}"#;
        let cells = serde_json::from_str::<super::Object>(text).unwrap().cells().unwrap();
        let cells: Vec<String> = cells.iter().map(|(name, value)| format!("{name}={value}")).collect();
        assert_eq!(cells, ["white\u{1F}name=a", "moves=e4 e5", "rated=true", "note="]);
    }
}
