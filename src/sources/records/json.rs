//! Games in JSON: ours, Lichess's, Chess.com's, or any objects of named values.

use super::content::Content;
use super::csv::SAMPLE_CELLS;
use super::frame::{self, Framed};
use super::hints::Hints;
use super::object::{Cell, Object};
use super::record::Written;
use super::{lichess, tree};
use crate::chess::game::GameBuilder;

/// The most names that the first objects may have among them. Those with further names are read one by one.
const MOST_NAMES: usize = 500;

/// What the first objects of an input say about the rest.
#[derive(Clone, Debug)]
pub(crate) struct Objects {
    names: Vec<String>,
    pub(super) content: Option<Content>,
    hints: Hints,
}

fn is_of_lichess(object: &Object) -> bool {
    object.get("players").is_some_and(|players| players.starts_with('{'))
}

/// The tags of an object that `filter --format jsonl` wrote.
fn tags_of_tree<'a>(object: &Object<'a>) -> Option<&'a str> {
    object.get("tags").filter(|tags| tags.starts_with('{') && object.get("start").is_some())
}

impl Objects {
    pub(super) fn new(mut head: &[u8], hints: &Hints) -> Self {
        let mut names: Vec<String> = Vec::new();
        let mut sample: Vec<Vec<String>> = Vec::new();
        while !head.is_empty() && sample.len() * names.len() < SAMPLE_CELLS {
            let Some(Framed::Record(length) | Framed::Gap(length)) = frame::next(head, true) else { break };
            let record = String::from_utf8_lossy(head.split_off(..length.max(1)).unwrap_or_default());
            let object =
                serde_json::from_str(&record).ok().filter(|it| !is_of_lichess(it) && tags_of_tree(it).is_none());
            let Some(cells) = object.and_then(|object| object.cells().ok()) else { continue };
            for (name, _) in &cells {
                if names.len() < MOST_NAMES && !names.iter().any(|known| known == name) {
                    names.push(name.to_string());
                }
            }
            sample.push(aligned(&names, &cells).0.into_iter().map(String::from).collect());
        }
        sample.iter_mut().for_each(|row| row.resize(names.len(), String::new()));
        Self { content: Content::of(&names, &sample, hints), names, hints: hints.clone() }
    }

    /// Writes nothing for an object that holds no game.
    pub(super) fn write(&self, record: &str, out: &mut String) -> serde_json::Result<Written> {
        let object: Object = serde_json::from_str(record)?;
        if is_of_lichess(&object) {
            return Ok(lichess::write(&serde_json::from_str(record)?, out));
        }
        if let Some(tags) = tags_of_tree(&object) {
            let mut game = GameBuilder::new(out);
            for (name, value) in serde_json::from_str::<Object>(tags)?.cells()? {
                game.tag(&name, &value);
            }
            return Ok(tree::build(&serde_json::from_str(record)?, game).into());
        }
        let cells = object.cells()?;
        let (row, has_others) = aligned(&self.names, &cells);
        match &self.content {
            Some(content @ Content::Positions(_)) => return Ok(content.write(&row, out)),
            Some(content @ Content::Games(layout))
                if !has_others && cells.iter().any(|(name, _)| *name == self.names[layout.game]) =>
            {
                return Ok(content.write(&row, out));
            }
            _ => {}
        }
        Ok(self.write_alone(cells, out))
    }

    /// Reads an object that is unlike the first ones as a table of its own.
    fn write_alone(&self, cells: Vec<Cell>, out: &mut String) -> Written {
        let (names, row): (Vec<String>, Vec<String>) =
            cells.into_iter().map(|(name, value)| (name.into(), value.into())).unzip();
        let sample = [row];
        match Content::of(&names, &sample, &self.hints) {
            Some(content @ Content::Games(_)) => content.write(&sample[0], out),
            _ => Written::NoGame,
        }
    }
}

/// An object's values in the order of some names, and whether it has any under other names.
fn aligned<'a>(names: &[String], cells: &'a [Cell]) -> (Vec<&'a str>, bool) {
    let mut row = vec![""; names.len()];
    let mut has_others = false;
    for (place, (name, value)) in cells.iter().enumerate() {
        let usual = Some(place).filter(|&place| names.get(place).is_some_and(|known| known == name));
        match usual.or_else(|| names.iter().position(|known| known == name)) {
            Some(column) => row[column] = value,
            None => has_others = true,
        }
    }
    (row, has_others)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn objects_may_differ_in_their_members_and_in_their_order() {
        let objects = Objects::new(br#"{"white":"a","moves":"e4"}{"moves":"d4","winner":"black"}"#, &Hints::default());
        let pgn = |record: &str| {
            let mut out = String::new();
            objects.write(record, &mut out).unwrap();
            out.split_whitespace().collect::<Vec<_>>().join(" ")
        };
        assert_eq!(pgn(r#"{"winner":"b","moves":["c4"]}"#), r#"[Result "0-1"] [winner "b"] 1. c4 0-1"#);
        assert_eq!(pgn(r#"{"black":"b","pgn":"1. b3 *"}"#), r#"[Black "b"] 1. b3 *"#);
        assert_eq!(pgn(r#"{"white":"a"}"#), "");
    }
}
