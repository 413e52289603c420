//! From a name that a user gives to the thing that is read.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::definition::{Definition, Reference, Scope, Sight};
use super::line::for_each_mover;
use super::{At, REGISTRY};
use crate::chess::game::Needs;
use crate::chess::notation::write;
use crate::query::classify::annotation::Annotation;
use crate::query::value::{Type, Value};
use crate::query::value_list::{Stored, ValueList};
use crate::support::text::nearest;

#[derive(Clone, Debug)]
pub(crate) struct Field {
    /// The heading of its column.
    pub name: String,
    source: Source,
}

#[derive(Clone, Debug)]
enum Source {
    Definition(&'static Definition),
    Tag(Arc<Sightings>),
    /// The game's own tag of this name if it has one, and else the entry.
    TagOr(&'static Definition),
    /// `line:N`: the first plies of a game from the usual start.
    Line(usize),
}

/// Whether a tag has been looked for, and found.
#[derive(Debug, Default)]
struct Sightings {
    sought: AtomicBool,
    found: AtomicBool,
}

/// The narrowest entry of this name that a scope can use. `game_fen` is the game's, whatever the scope.
fn entry(name: &str, scope: Scope) -> Option<&'static Definition> {
    let narrowest =
        REGISTRY.iter().filter(|entry| entry.name == name && entry.scope <= scope).max_by_key(|entry| entry.scope);
    narrowest.or_else(|| entry(name.strip_prefix("game_")?, Scope::Game))
}

fn advice(name: &str) -> String {
    let near = nearest(name, REGISTRY.iter().map(|entry| entry.name));
    near.map_or("`arbiter fields` lists the fields".into(), |near| format!("the nearest field is `{near}`"))
}

impl Field {
    /// A field by its name, or a tag by a name with a capital or by `tag:NAME`.
    pub fn named(name: &str, scope: Scope) -> Result<Self, String> {
        let name = name.trim();
        if let Some(known) =
            Self::with_argument(name).or_else(|| Some(Self::new(name, Source::Definition(entry(name, scope)?))))
        {
            return Ok(known);
        }
        match entry(name, Scope::Move) {
            _ if name.starts_with(char::is_uppercase) => Ok(Self::tag(name)),
            Some(entry) => {
                Err(format!("`{name}` is a field of a {}, and here is only a {}", entry.scope.name(), scope.name()))
            }
            None => Err(format!("there is no field `{name}`; {}. A tag takes a capital, or `tag:NAME`", advice(name))),
        }
    }

    /// As [`Self::named`], but a name that is no field is a tag, as the lower-case operations of EPD are.
    pub fn named_or_tag(name: &str, scope: Scope) -> Self {
        Self::named(name, scope).unwrap_or_else(|_| Self::tag(name.trim()))
    }

    /// A field for `--tag`, which asks for the game's own tag first, and for the field of that name only where there is
    /// none.
    pub fn tag_or_named(name: &str, scope: Scope) -> Self {
        let name = name.trim();
        let entry = entry(name, scope);
        Self::with_argument(name)
            .or(entry.map(|entry| Self::new(name, Source::TagOr(entry))))
            .unwrap_or_else(|| Self::tag(name))
    }

    /// The Boolean fields by the names that `--has` knows them by: without a leading `has_`, and with hyphens.
    pub fn features() -> impl Iterator<Item = (String, Self)> {
        let is_meant = |definition: &&Definition| {
            definition.kind == Type::Boolean
                && entry(definition.name, Scope::Game).is_none_or(|it| std::ptr::eq(it, *definition))
        };
        REGISTRY.iter().filter(is_meant).map(|definition| {
            let name = definition.name.strip_prefix("has_").unwrap_or(definition.name).replace('_', "-");
            (name, Self::new(definition.name, Source::Definition(definition)))
        })
    }

    pub fn tag(name: &str) -> Self {
        Self::new(name, Source::Tag(Arc::default()))
    }

    fn new(name: &str, source: Source) -> Self {
        Self { name: name.into(), source }
    }

    fn with_argument(name: &str) -> Option<Self> {
        match name.split_once(':')? {
            ("tag", name) if !name.is_empty() => Some(Self::tag(name)),
            ("line", plies) => {
                plies.parse().ok().filter(|&plies| plies > 0).map(|plies| Self::new("line", Source::Line(plies)))
            }
            _ => None,
        }
    }

    fn entry(&self) -> Option<&'static Definition> {
        if let Source::Definition(entry) | Source::TagOr(entry) = self.source { Some(entry) } else { None }
    }

    pub fn is_tag(&self) -> bool {
        matches!(self.source, Source::Tag(_))
    }

    pub fn scope(&self) -> Scope {
        self.entry().map_or(Scope::Game, |entry| entry.scope)
    }

    pub fn kind(&self) -> Type {
        if let Source::Definition(entry) = self.source { entry.kind } else { Type::Text }
    }

    pub fn is_square(&self) -> bool {
        self.entry().is_some_and(|entry| entry.is_square)
    }

    pub fn is_board(&self) -> bool {
        self.entry().is_some_and(|entry| entry.name == "board")
    }

    pub fn is_scale(&self) -> bool {
        self.entry().is_some_and(|entry| entry.is_scale)
    }

    /// The words of a scale in their order, unless that is the order of their numbers.
    pub fn steps(&self) -> &'static [&'static str] {
        self.entry().map_or(&[], |entry| entry.steps)
    }

    pub fn annotation(&self) -> Option<Annotation> {
        self.entry()?.annotation
    }

    pub fn reference(&self) -> Option<Reference> {
        if let Source::Definition(entry) = self.source { entry.reference } else { None }
    }

    pub fn is_proper_name(&self) -> bool {
        self.entry().is_some_and(|entry| entry.is_name)
    }

    #[inline(always)]
    pub fn sees_board(&self) -> bool {
        self.entry().is_some_and(|entry| entry.sight == Sight::Board)
    }

    /// Whether its value follows from the move, who made it and what it took.
    pub fn is_told_by_move(&self) -> bool {
        matches!(self.source, Source::Definition(entry) if entry.sight == Sight::Move)
    }

    pub fn needs(&self) -> Needs {
        match self.source {
            Source::Definition(entry) => entry.needs,
            Source::Tag(_) => Needs::TAGS,
            Source::TagOr(entry) => entry.needs | Needs::TAGS,
            Source::Line(_) => Needs::MOVES,
        }
    }

    /// A value may be spelt into `buffer`.
    #[inline(always)]
    pub fn read<'a>(&self, at: &'a At<'a>, buffer: &'a mut String) -> Value<'a> {
        match &self.source {
            Source::Definition(entry) => entry.read(at, buffer),
            _ => self.read_other(at, buffer),
        }
    }

    fn read_other<'a>(&self, at: &'a At<'a>, buffer: &'a mut String) -> Value<'a> {
        match &self.source {
            Source::Definition(entry) => entry.read(at, buffer),
            Source::TagOr(entry) => at.header().named(&self.name).map_or_else(|| entry.read(at, buffer), Value::Text),
            Source::Tag(sightings) => {
                let value = at.header().named(&self.name);
                // Only the first sighting writes, since threads that share a written flag slow each other down.
                let flag = if value.is_some() { &sightings.found } else { &sightings.sought };
                if !flag.load(Relaxed) {
                    flag.store(true, Relaxed);
                }
                Value::text(value)
            }
            Source::Line(plies) => {
                let line = at.game.has_usual_start().then(|| write::line(&at.game.start, at.game.moves().take(*plies)));
                Value::text(line.filter(|line| !line.is_empty()))
            }
        }
    }

    /// Adds its value at each move of the main line. `at` stands at the start.
    pub fn read_line(&self, at: &mut At, buffer: &mut String, cells: &mut ValueList) {
        match self.source {
            Source::Definition(entry) => entry.read_line(at, cells),
            Source::TagOr(entry) if at.header().named(&self.name).is_none() => entry.read_line(at, cells),
            _ => for_each_mover(at, cells, |at, texts| Stored::new(self.read_other(at, buffer), texts)),
        }
    }

    /// The value as text, if it is known.
    pub fn text(&self, at: &At) -> Option<String> {
        let mut buffer = String::new();
        match self.read(at, &mut buffer) {
            Value::Null => None,
            value => Some(value.to_text()),
        }
    }

    /// After a run: a warning if this is a tag that no game had, and so perhaps a misspelt field.
    pub fn warning(&self) -> Option<String> {
        let Source::Tag(sightings) = &self.source else { return None };
        let is_missing = sightings.sought.load(Relaxed) && !sightings.found.load(Relaxed);
        is_missing.then(|| format!("no game has a tag `{}`; {}", self.name, advice(&self.name.to_ascii_lowercase())))
    }
}

/// The name that [`Field::named`] takes.
impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.source {
            Source::Definition(_) | Source::TagOr(_) => f.write_str(&self.name),
            Source::Tag(_) => write!(f, "tag:{}", self.name),
            Source::Line(plies) => write!(f, "line:{plies}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{At, Field, Scope};
    use crate::chess::replay::game;

    #[test]
    fn the_narrowest_scope_in_use_wins() {
        let game = game("1. e4 e5 *");
        let mut at = At::new(&game);
        at.advance();
        let read = |name, scope| Field::named(name, scope).unwrap().text(&at).unwrap();
        assert_eq!(
            [read("uci", Scope::Move), read("uci", Scope::Game), read("game_uci", Scope::Move)],
            ["e2e4", "e2e4 e7e5", "e2e4 e7e5"]
        );
    }

    #[test]
    fn an_unknown_name_gets_the_nearest() {
        assert!(Field::named("white_ello", Scope::Game).unwrap_err().contains("the nearest field is `white_elo`"));
        assert!(Field::named("san", Scope::Game).unwrap_err().contains("a field of a move"));
    }

    #[test]
    fn a_name_that_is_a_field_never_means_the_tag() {
        let game = game("[ECO \"A00\"]\n[c0 \"note\"]\n1. e4 c5 *");
        let read = |name| Field::named_or_tag(name, Scope::Game).text(&At::new(&game)).unwrap();
        assert_eq!(["eco", "ECO", "c0"].map(read), ["B20", "A00", "note"]);
    }

    #[test]
    fn a_test_of_a_tag_takes_the_field_only_where_the_tag_is_missing() {
        let (tagged, bare) = (game("[ECO \"A00\"]\n1. e4 c5 *"), game("1. e4 c5 *"));
        let eco = Field::tag_or_named("eco", Scope::Game);
        assert_eq!([eco.text(&At::new(&tagged)).unwrap(), eco.text(&At::new(&bare)).unwrap()], ["A00", "B20"]);
    }

    #[test]
    fn only_a_tag_that_no_game_had_is_warned_of() {
        let field = Field::tag_or_named("whte", Scope::Game);
        assert_eq!(field.warning(), None);
        field.text(&At::new(&game("1. e4 *")));
        assert!(field.warning().unwrap().contains("`whte`; the nearest field is `white`"));
        field.text(&At::new(&game("[Whte \"A\"]\n1. e4 *")));
        assert_eq!(field.warning(), None);
    }
}
