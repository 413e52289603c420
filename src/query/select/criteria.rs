//! What a game must be like to be selected, and the query that each of those wishes is.

use std::ops::RangeInclusive;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{EcoRange, Lines, Material, Pattern, Sameness, Window};
use crate::chess::game::{Code, Game, Needs, Setup};
use crate::chess::pgn::{Date, Key, Outcome};
use crate::chess::rules::{Color, End, Move};
use crate::query::classify::{Name, fold, opening, tags};
use crate::query::expression::{Comparison, Query, Test};
use crate::query::fields::{Field, Scope};

/// A game must meet all that is given. Within a list any one item will do, except in `conditions` and `features`.
#[derive(Clone, Default)]
pub(crate) struct Criteria {
    pub players: Vec<Name>,
    pub white: Vec<Name>,
    pub black: Vec<Name>,
    pub results: Vec<Outcome>,
    pub min_elo: Option<u32>,
    pub max_elo: Option<u32>,
    /// One player within those bounds is enough.
    pub either: bool,
    pub since: Option<Date>,
    pub until: Option<Date>,
    pub rounds: Vec<RangeInclusive<u64>>,
    pub eco: Vec<EcoRange>,
    pub openings: Vec<String>,
    pub speeds: Vec<String>,
    pub conditions: Vec<Query>,

    /// Unlike the others, it also chooses among a game's sides and moves.
    pub query: Option<Query>,
    pub min_plies: Option<u32>,
    pub max_plies: Option<u32>,
    pub ends: Vec<String>,
    pub mates: Vec<String>,
    pub moves: Vec<Vec<Move>>,
    /// Openings to take, and to leave.
    pub lines: Lines,
    pub not_lines: Lines,
    pub positions: Vec<Pattern>,
    pub materials: Vec<Material>,
    /// Boolean fields, each of which must be true somewhere.
    pub features: Vec<Field>,
    pub verdicts: Vec<String>,
    pub findings: Vec<Code>,

    /// Numbers within each file.
    pub games: Vec<RangeInclusive<u64>>,
    /// A share of the games, and a seed.
    pub sample: Option<(f64, u64)>,
    pub unique: Option<Sameness>,
    pub window: Window,
    /// Exactly the games that would otherwise be left out are selected.
    pub invert: bool,
}

fn field(name: &str) -> Field {
    Field::named(name, Scope::Game).expect("the registry has this field")
}

fn has_word(name: &str, words: &[String]) -> Option<Query> {
    (!words.is_empty()).then(|| Query::of_text(field(name), Test::AnyWord(words.into())))
}

fn within(name: &str, least: Option<u32>, most: Option<u32>) -> Option<Query> {
    let bound = |number: Option<u32>, comparison| Some(Query::of_number(field(name), comparison, number?.into()));
    [bound(least, Comparison::AT_LEAST), bound(most, Comparison::AT_MOST)].into_iter().flatten().reduce(Query::and)
}

/// Holds for a game that passes a test with one of some items, if there are any.
fn any_of<T: Clone + Send + Sync + 'static>(
    items: &[T],
    needs: Needs,
    test: impl Fn(&T, &Game) -> bool + Send + Sync + 'static,
) -> Option<Query> {
    let items = Some(items.to_vec()).filter(|items| !items.is_empty())?;
    Some(Query::of_game(needs, move |game| items.iter().any(|item| test(item, game))))
}

/// Holds for a game in which one of some people plays one of some sides.
pub(super) fn played_by(names: &[Name], sides: &'static [Color]) -> Option<Query> {
    any_of(names, Needs::TAGS, |name, game| sides.iter().any(|&side| tags::plays(game.header(), side, name)))
}

impl Criteria {
    pub fn asks_for_mates(&self) -> bool {
        !self.mates.is_empty() || self.asks_only_for_checkmate()
    }

    fn asks_only_for_checkmate(&self) -> bool {
        self.ends == [End::Checkmate.name()]
    }

    pub fn names_players(&self) -> bool {
        !self.players.is_empty() && !self.invert
    }

    /// All that a game must meet by itself, but for `query`. The cheaper tests come first.
    pub(super) fn tests(&self) -> impl Iterator<Item = Query> {
        let conditions = self.conditions.iter().map(|condition| condition.clone().about(&self.players));
        let features = self.features.iter().cloned().map(Query::of_boolean);
        self.tests_of_tags().into_iter().chain(self.tests_of_play()).flatten().chain(features).chain(conditions)
    }

    fn tests_of_tags(&self) -> [Option<Query>; 12] {
        let results: Vec<String> = self.results.iter().map(|result| result.text().into()).collect();
        let rated = ["white_elo", "black_elo"].into_iter().filter_map(|name| within(name, self.min_elo, self.max_elo));
        let date = |game: &Game| game.header().date();
        [
            any_of(&self.games, Needs::PLACE, |range, game| range.contains(&game.place.game)),
            played_by(&self.players, &Color::BOTH),
            played_by(&self.white, &[Color::White]),
            played_by(&self.black, &[Color::Black]),
            has_word("result", &results),
            rated.reduce(if self.either { Query::or } else { Query::and }),
            any_of(self.since.as_slice(), Needs::TAGS, move |&since, game| {
                date(game).is_some_and(|it| first_day(it) >= first_day(since))
            }),
            any_of(self.until.as_slice(), Needs::TAGS, move |&until, game| {
                date(game).is_some_and(|it| last_day(it) <= last_day(until))
            }),
            any_of(&self.rounds, Needs::TAGS, |range, game| {
                tags::round_number(game.header()).is_some_and(|round| range.contains(&round.into()))
            }),
            // A game without the tag is tested by its moves.
            any_of(&self.eco, Needs::TAGS, |range, game| {
                game.header().known(Key::Eco).is_none_or(|code| range.contains(&code))
            }),
            has_word("speed", &self.speeds),
            any_of(self.sample.as_slice(), Needs::TAGS, |&(share, seed), game| is_drawn(game, share, seed)),
        ]
    }

    fn tests_of_play(&self) -> [Option<Query>; 12] {
        let with_tags = Needs::MOVES | Needs::TAGS;
        let starts_with = |lines: &Lines| {
            Some(lines.clone())
                .filter(|lines| !lines.is_empty())
                .map(|lines| Query::of_game(Needs::MOVES, move |game| lines.open(game)))
        };
        // Mate is known at once, while the other ends take a look at the whole line.
        let ends = if self.asks_only_for_checkmate() {
            Some(Query::of_boolean(field("checkmate")))
        } else {
            has_word("end", &self.ends)
        };
        [
            within("plies", self.min_plies, self.max_plies),
            has_word("verdict", &self.verdicts),
            any_of(&self.moves, Needs::MOVES, |moves, game| {
                game.moves().take(moves.len()).eq(moves.iter().copied()) && game.has_usual_start()
            }),
            any_of(&self.findings, Needs::VERDICT, |&code, game| {
                game.findings.iter().any(|finding| finding.code == code)
            }),
            starts_with(&self.lines),
            starts_with(&self.not_lines).map(Query::negated),
            has_word("mate_pattern", &self.mates),
            ends,
            any_of(&self.materials, Needs::MOVES, |material, game| {
                game.setup != Setup::Unknown && material.is_reached_in(game)
            }),
            any_of(&self.positions, Needs::MOVES, |pattern, game| {
                game.setup != Setup::Unknown && pattern.is_reached_in(game)
            }),
            any_of(&self.eco, with_tags, |range, game| {
                game.header().known(Key::Eco).is_some()
                    || opening::of(game).is_some_and(|opening| range.contains(opening.eco))
            }),
            any_of(&self.openings, with_tags, |name, game| has_opening(game, name)),
        ]
    }
}

fn is_drawn(game: &Game, share: f64, seed: u64) -> bool {
    let hash = xxh3_64_with_seed(game.text.as_bytes(), seed.rotate_left(32) ^ game.place.game);
    (hash >> 11) as f64 / ((1u64 << 53) as f64) < share
}

fn first_day(date: Date) -> (u16, u8, u8) {
    (date.year, date.month.max(1), date.day.max(1))
}

fn last_day(date: Date) -> (u16, u8, u8) {
    let month = if date.month == 0 { 12 } else { date.month };
    (date.year, month, if date.day == 0 { Date { month, ..date }.days_in_month() } else { date.day })
}

/// Whether a game has an opening, by the `Opening` and `Variation` tags, or by the name of the position.
fn has_opening(game: &Game, wanted: &str) -> bool {
    let plain = |name: &str| fold(name).to_ascii_lowercase().replace("defence", "defense").replace('\'', "");
    let (wanted, header) = (plain(wanted), game.header());
    let mut tagged = [Key::Opening, Key::Variation].into_iter().filter_map(|key| header.get(key));
    tagged.any(|name| plain(&name).contains(&wanted))
        || opening::of(game).is_some_and(|opening| plain(opening.name).contains(&wanted))
}
