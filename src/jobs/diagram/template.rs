//! File names and captions with `{n}`, `{id}` and the like in them.

use crate::game::Game;
use crate::output::safe_name;

#[derive(Clone, Debug)]
enum Segment {
    Text(String),
    /// The diagram's number, padded with zeros to a width. It is known only in input order.
    Number(usize),
    Field(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Template(Vec<Segment>);

impl Template {
    pub fn new(mut text: &str) -> Self {
        let mut segments = Vec::new();
        while let Some((before, name, after)) = text
            .split_once('}')
            .and_then(|(head, after)| head.rsplit_once('{').map(|(before, name)| (before, name, after)))
        {
            let width = name
                .strip_prefix("n:")
                .and_then(|width| width.parse().ok())
                .filter(|&width| width < 20)
                .or((name == "n").then_some(0));
            segments.extend([
                Segment::Text(before.into()),
                width.map_or_else(|| Segment::Field(name.into()), Segment::Number),
            ]);
            text = after;
        }
        segments.push(Segment::Text(text.into()));
        Self(segments)
    }

    pub fn literal(text: String) -> Self {
        Self(vec![Segment::Text(text)])
    }

    pub fn varies(&self) -> bool {
        self.0.len() > 1
    }

    /// Fills in the fields of a caption. A name that the game does not have stays as it was written.
    pub fn caption(&self, game: &Game, ply: usize) -> Self {
        self.fill(|name| Segment::Text(field(name, game, ply).unwrap_or_else(|| format!("{{{name}}}"))))
    }

    /// Fills in the fields of a path, so that none can leave its folder. The number stands in for a missing one.
    pub fn path(&self, game: &Game, ply: usize) -> Self {
        self.fill(|name| field(name, game, ply).map_or(Segment::Number(0), |value| Segment::Text(safe_name(&value))))
    }

    fn fill(&self, value: impl Fn(&str) -> Segment) -> Self {
        Self(
            self.0
                .iter()
                .map(|segment| if let Segment::Field(name) = segment { value(name) } else { segment.clone() })
                .collect(),
        )
    }

    pub fn numbered(&self, number: u64) -> String {
        let text = |segment: &Segment| match segment {
            Segment::Text(text) | Segment::Field(text) => text.clone(),
            Segment::Number(width) => format!("{number:0width$}"),
        };
        self.0.iter().map(text).collect()
    }
}

fn field(name: &str, game: &Game, ply: usize) -> Option<String> {
    let tag = |name| game.header().named(name).map(String::from);
    tag(name).or_else(|| match name {
        "game" => Some(game.place.game.to_string()),
        "ply" => Some(ply.to_string()),
        "file" => game.origin.name.rsplit(['/', '\\']).next()?.split('.').next().map(String::from),
        "id" => tag("PuzzleId"),
        _ => None,
    })
}
