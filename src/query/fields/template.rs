//! Text with `{white}`, `{year}` and the like in it: captions, the names of files, and tags' values.

use super::{At, Field, Scope};

/// Padding beyond this is no padding but a mistake.
const WIDEST: usize = 19;

#[derive(Clone, Debug)]
enum Segment<T> {
    Text(String),
    /// `{n}` or `{n:4}`: a count padded with zeros to a width. It is known only in input order.
    Number(usize),
    Field(T),
}

#[derive(Clone, Debug)]
pub(crate) struct Template(Vec<Segment<Field>>);

/// A template in which only the number is still missing.
#[derive(Clone, Debug)]
pub(crate) struct Filled(Vec<Segment<String>>);

impl Template {
    /// `{n}` is a number only for a move, which is what diagrams show.
    pub fn new(mut text: &str, scope: Scope) -> Self {
        let mut segments = Vec::new();
        while let Some((head, after)) = text.split_once('}') {
            let (before, segment) = match head.rsplit_once('{') {
                Some((before, name)) => (before, placeholder(name, scope)),
                None => (head, Segment::Text("}".into())),
            };
            segments.extend([Segment::Text(before.into()), segment]);
            text = after;
        }
        segments.push(Segment::Text(text.into()));
        Self(segments)
    }

    pub fn varies(&self) -> bool {
        self.0.iter().any(|segment| !matches!(segment, Segment::Text(_)))
    }

    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.0.iter().filter_map(|segment| if let Segment::Field(field) = segment { Some(field) } else { None })
    }

    /// An unknown value is `?`. A tag that the game lacks stays in its braces, since they may be meant as text.
    pub fn fill(&self, at: &At) -> Filled {
        let missing = |field: &Field| if field.is_tag() { format!("{{{}}}", field.name) } else { "?".into() };
        self.fill_with(|field| Segment::Field(field.text(at).unwrap_or_else(|| missing(field))))
    }

    /// Each value passes through `make_safe`. The number stands in for a missing one.
    pub fn fill_path(&self, at: &At, make_safe: impl Fn(&str) -> String) -> Filled {
        self.fill_with(|field| field.text(at).map_or(Segment::Number(0), |value| Segment::Field(make_safe(&value))))
    }

    fn fill_with(&self, value: impl Fn(&Field) -> Segment<String>) -> Filled {
        let fill = |segment: &Segment<Field>| match segment {
            Segment::Text(text) => Segment::Text(text.clone()),
            Segment::Number(width) => Segment::Number(*width),
            Segment::Field(field) => value(field),
        };
        Filled(self.0.iter().map(fill).collect())
    }
}

fn placeholder(name: &str, scope: Scope) -> Segment<Field> {
    let width = if name == "n" { Some(0) } else { name.strip_prefix("n:").and_then(|width| width.parse().ok()) };
    match width.filter(|&width| width <= WIDEST && scope == Scope::Move) {
        Some(width) => Segment::Number(width),
        None => Segment::Field(Field::named_or_tag(name, scope)),
    }
}

impl Filled {
    pub fn literal(text: String) -> Self {
        Self(vec![Segment::Text(text)])
    }

    pub fn numbered(&self, number: u64) -> String {
        let text = |segment: &Segment<String>| match segment {
            Segment::Text(text) | Segment::Field(text) => text.clone(),
            Segment::Number(width) => format!("{number:0width$}"),
        };
        self.0.iter().map(text).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::{At, Scope, Template};
    use crate::chess::replay::game;

    #[test]
    fn fields_tags_and_numbers_are_filled_in_and_other_braces_stay() {
        let game = game("[White \"{year}\"]\n[Date \"1999.01.20\"]\n1. e4 *");
        let template = Template::new("} {n:3}: {white}, {year}, {black} {Board} {", Scope::Move);
        assert_eq!(template.fill(&At::new(&game)).numbered(7), "} 007: {year}, 1999, ? {Board} {");
    }
}
