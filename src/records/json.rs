//! One game in JSON: ours, Lichess's, Chess.com's, or any object of named values.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::columns::{self, game_column};
use super::{lichess, tree};

#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

/// The members of an object in their order, not yet read.
struct Object<'a>(Vec<(Text<'a>, &'a RawValue)>);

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

impl<'a> Object<'a> {
    fn get(&self, wanted: &str) -> Option<&'a str> {
        self.0.iter().find(|(name, _)| name.0 == wanted).map(|(_, value)| value.get())
    }

    /// The members that hold a text, a number or a truth value. A null is an empty text.
    fn columns(&self) -> serde_json::Result<Vec<(&str, Cow<'a, str>)>> {
        let text = |value: &'a str| match value {
            "null" => Ok(Cow::Borrowed("")),
            _ if value.starts_with('"') => serde_json::from_str(value).map(|Text(text)| text),
            _ => Ok(Cow::Borrowed(value)),
        };
        let scalars = self.0.iter().filter(|(_, value)| !value.get().starts_with(['{', '[']));
        scalars.map(|(name, value)| Ok((&*name.0, text(value.get())?))).collect()
    }
}

/// Writes nothing for an object that holds no game.
pub(super) fn write(record: &str, out: &mut String) -> serde_json::Result<()> {
    let object: Object = serde_json::from_str(record)?;
    let is_lichess = object.get("players").is_some_and(|players| players.starts_with('{'));
    if is_lichess && object.get("pgn").is_none() {
        lichess::write(&serde_json::from_str(record)?, out);
        return Ok(());
    }
    if let Some(tags) =
        object.get("tags").filter(|tags| tags.starts_with('{')).filter(|_| object.get("start").is_some())
    {
        for (name, value) in serde_json::from_str::<Object>(tags)?.columns()? {
            crate::pgn::write::tag(name, &value, out);
        }
        tree::write(&serde_json::from_str(record)?, out);
        return Ok(());
    }
    let mut columns = object.columns()?;
    let Some(game) = game_column(columns.iter().map(|(name, _)| *name)) else { return Ok(()) };
    let (_, game) = columns.remove(game);
    // The PGN of both sites says all that the rest of their records does.
    if is_lichess || object.get("time_class").is_some() && object.get("rules").is_some() && game.starts_with('[') {
        columns.clear();
    }
    columns::write(&game, columns.iter().map(|(name, value)| (*name, &**value)), out);
    Ok(())
}
