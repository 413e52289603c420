//! One game in JSON: ours, Lichess's, Chess.com's, or any object of named values.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::columns::{self, are_of_chess_com, game_column};
use super::record::Written;
use super::{lichess, tree};
use crate::chess::game::GameBuilder;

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
pub(super) fn write(record: &str, out: &mut String) -> serde_json::Result<Written> {
    let object: Object = serde_json::from_str(record)?;
    let is_lichess = object.get("players").is_some_and(|players| players.starts_with('{'));
    if is_lichess && object.get("pgn").is_none() {
        return Ok(lichess::write(&serde_json::from_str(record)?, out));
    }
    if let Some(tags) = object.get("tags").filter(|tags| tags.starts_with('{') && object.get("start").is_some()) {
        let mut game = GameBuilder::new(out);
        for (name, value) in serde_json::from_str::<Object>(tags)?.columns()? {
            game.tag(name, &value);
        }
        return Ok(tree::build(&serde_json::from_str(record)?, game).into());
    }
    let mut columns = object.columns()?;
    let Some(game) = game_column(columns.iter().map(|(name, _)| *name)) else { return Ok(Written::NoGame) };
    let (_, game) = columns.remove(game);
    // The PGN of both sites says all that the rest of their records does.
    if is_lichess || game.starts_with('[') && are_of_chess_com(object.0.iter().map(|(name, _)| &*name.0)) {
        columns.clear();
    }
    Ok(columns::write(&game, columns.iter().map(|(name, value)| (columns::tag_name(name), &**value)), out))
}
