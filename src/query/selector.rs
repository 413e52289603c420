//! The one selector of every command.

use std::io;
use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::by_tags::any_of;
use super::duplicates::{Duplicates, Traces};
use super::{ByPlay, ByTags, Fates, Policy};
use crate::classify::annotation::Annotation;
use crate::classify::{Name, opening, tags};
use crate::expression::{Query, Scene};
use crate::fields::Field;
use crate::game::{Game, Kind, Needs};
use crate::pgn::Key;
use crate::rules::Color;

#[derive(Clone, Debug, Default)]
pub(crate) struct ByPlace {
    /// Numbers within each file.
    pub games: Vec<RangeInclusive<u64>>,
    /// A share of the games, and a seed.
    pub sample: Option<(f64, u64)>,
    pub unique: Option<Policy>,
    pub window: Window,
}

/// Counts the games that pass every other test.
#[derive(Clone, Copy, PartialEq, Debug, Default)]
pub(crate) struct Window {
    pub skip: u64,
    pub limit: Option<u64>,
}

impl Window {
    /// Whether no game after so many is wanted.
    pub fn is_full(self, games: u64) -> bool {
        self.limit.is_some_and(|limit| games >= limit.saturating_add(self.skip))
    }

    /// Whether the game after so many is wanted.
    pub fn shows(self, games: u64) -> bool {
        games >= self.skip && !self.is_full(games)
    }

    /// How many it leaves of some games.
    pub fn count(self, games: u64) -> u64 {
        games.saturating_sub(self.skip).min(self.limit.unwrap_or(u64::MAX))
    }
}

/// What a game must be like to be selected.
#[derive(Clone, Default)]
pub(crate) struct Criteria {
    pub tags: ByTags,
    pub play: ByPlay,
    pub place: ByPlace,
    pub conditions: Vec<Query>,
    pub query: Option<Query>,
    pub invert: bool,
}

impl Criteria {
    pub fn asks_for_mates(&self) -> bool {
        !self.play.mates.is_empty() || self.play.ends == ["checkmate"]
    }

    pub fn names_players(&self) -> bool {
        !self.tags.players.is_empty() && !self.invert
    }
}

#[derive(Default)]
pub(crate) struct Selector {
    tags: ByTags,
    play: ByPlay,
    place: ByPlace,
    conditions: Vec<Query>,
    query: Option<Query>,
    /// Selects exactly the games that would otherwise be left out.
    invert: bool,
    /// The subject of a profile, who must play whatever else is asked or inverted.
    pub subject: Option<Name>,
    /// Duplicates are marked and passed on, not dropped.
    pub keep_duplicates: bool,
    met: Mutex<Met>,
}

/// The games so far, in input order.
#[derive(Default)]
struct Met {
    duplicates: Duplicates,
    /// Those that were selected or skipped.
    count: u64,
}

/// What is known of a game before its turn comes.
struct Candidate {
    passes: bool,
    traces: Option<Traces>,
}

/// Moves the games that pass to the front, in their order, and gives them. The others keep their memory for the worker.
pub(crate) fn keep<'g, 'a>(games: &'g mut [Game<'a>], mut passes: impl FnMut(&mut Game) -> bool) -> &'g mut [Game<'a>] {
    let mut kept = 0;
    for index in 0..games.len() {
        if passes(&mut games[index]) {
            if kept < index {
                games.swap(kept, index);
            }
            kept += 1;
        }
    }
    &mut games[..kept]
}

impl Selector {
    pub fn new(Criteria { tags, play, place, conditions, query, invert }: Criteria) -> Self {
        let conditions = conditions.into_iter().map(|condition| condition.about(&tags.players)).collect();
        let query = query.map(|query| query.about(&tags.players));
        Self { tags, play, place, conditions, query, invert, ..Self::default() }
    }

    pub fn needs(&self) -> Needs {
        let asked = [
            (!self.tags.is_empty() || self.place.sample.is_some() || self.subject.is_some(), Needs::TAGS),
            (!self.tags.eco.is_empty(), Needs::MOVES),
        ];
        asked
            .into_iter()
            .filter_map(|(is_asked, needs)| is_asked.then_some(needs))
            .chain(self.queries().map(Query::needs))
            .chain(self.place.unique.map(Policy::needs))
            .collect::<Needs>()
            | self.play.needs()
    }

    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.queries().flat_map(Query::fields)
    }

    /// The clocks or evaluations that it asks about.
    pub fn annotations(&self) -> impl Iterator<Item = Annotation> {
        let of_features = self.play.features.iter().filter_map(|feature| feature.annotation);
        self.fields().filter_map(Field::annotation).chain(of_features)
    }

    /// The query whose matches a command shows. The games that `invert` selects have none.
    pub fn matching(&self) -> Option<Query> {
        self.query.clone().filter(|_| !self.invert)
    }

    fn queries(&self) -> impl Iterator<Item = &Query> {
        self.conditions.iter().chain(&self.query)
    }

    /// Whether every game is selected.
    pub fn is_empty(&self) -> bool {
        self.needs() == Needs::PLACE
            && self.queries().next().is_none()
            && !self.is_ordered()
            && !self.invert
            && self.place.games.is_empty()
    }

    /// Whether a game's fate depends on the games before it.
    pub fn is_ordered(&self) -> bool {
        self.place.unique.is_some() || self.has_window()
    }

    /// For a command that does more with duplicates than leave them out. If it has the policy wait, it gets every game
    /// that may be selected, and must hold them back until it can ask [`Selector::take_fates`].
    pub fn duplicates(&mut self) -> Option<&mut Policy> {
        self.place.unique.as_mut()
    }

    pub fn inverts(&self) -> bool {
        self.invert
    }

    pub fn has_window(&self) -> bool {
        self.place.window != Window::default()
    }

    /// Those of `--player`.
    pub fn players(&self) -> Vec<Name> {
        self.tags.players.iter().filter(|_| !self.invert).cloned().collect()
    }

    pub fn take_fates(&mut self) -> Fates {
        std::mem::take(&mut self.met.get_mut().unwrap_or_else(PoisonError::into_inner).duplicates).fates
    }

    /// For a command that counts the games itself, in another order.
    pub fn take_window(&mut self) -> Window {
        std::mem::take(&mut self.place.window)
    }

    /// Whether a game, of which only the tags and the number are known, may be wanted.
    pub fn screen(&self, game: &Game) -> bool {
        let plays = |name: &Name| Color::BOTH.into_iter().any(|color| tags::plays(game.header(), color, name));
        self.subject.as_ref().is_none_or(plays) && (self.invert || self.before_replay(game))
    }

    fn before_replay(&self, game: &Game) -> bool {
        let drawn = |(share, seed): (f64, u64)| {
            let hash = xxh3_64_with_seed(game.text.as_bytes(), seed.rotate_left(32) ^ game.place.game);
            (hash >> 11) as f64 / ((1u64 << 53) as f64) < share
        };
        any_of(&self.place.games, |range| range.contains(&game.place.game))
            && self.tags.hold(game.header())
            && self.queries().all(|query| query.may_hold(game))
            && self.place.sample.is_none_or(drawn)
    }

    fn after_replay(&self, game: &Game) -> bool {
        let by_position =
            |range: &super::EcoRange| opening::of(game).is_some_and(|opening| range.contains(opening.eco));
        (!self.invert || self.before_replay(game))
            && any_of(&self.tags.results, |&result| result == game.result)
            && any_of(&self.tags.eco, |range| game.header().known(Key::Eco).is_some() || by_position(range))
            && self.play.hold(game)
            && self.queries().all(|query| query.holds(&mut Scene::new(game)))
    }

    /// Narrows the games that have passed [`Selector::screen`], and has `edit` change those that stay. Also says
    /// whether no later game can be wanted. `in_turn` must call its argument after the games before have had theirs.
    ///
    /// Tests see a game as it was read, and the search for duplicates sees it edited. Stray lines always pass.
    pub fn select<'g, 'a>(
        &self,
        games: &'g mut [Game<'a>],
        edit: &dyn Fn(&mut Game),
        in_turn: impl FnOnce(&mut dyn FnMut()),
    ) -> io::Result<(&'g mut [Game<'a>], bool)> {
        if !self.is_ordered() {
            let takes_all = self.is_empty();
            let games = keep(games, |game| takes_all || !game.is_chess() || self.after_replay(game) != self.invert);
            for game in games.iter_mut().filter(|game| game.is_chess()) {
                edit(game);
            }
            return Ok((games, false));
        }
        let mut candidates = Vec::with_capacity(games.len());
        for game in games.iter_mut() {
            let passes = game.is_chess() && self.after_replay(game);
            if passes || self.invert && game.is_chess() {
                edit(game);
            }
            let traces = self.place.unique.filter(|_| passes).map(|policy| policy.traces(game));
            candidates.push(Candidate { passes, traces });
        }
        let (mut admitted, mut is_final) = (Ok(Vec::new()), false);
        in_turn(&mut || {
            let met = &mut *self.met.lock().unwrap_or_else(PoisonError::into_inner);
            admitted =
                games.iter_mut().zip(&candidates).map(|(game, candidate)| self.admit(game, candidate, met)).collect();
            is_final = self.is_full(met) && !self.invert;
        });
        let mut admitted = admitted?.into_iter();
        Ok((keep(games, |_| admitted.next() == Some(true)), is_final))
    }

    fn is_full(&self, met: &Met) -> bool {
        self.place.window.is_full(met.count)
    }

    fn admit(&self, game: &mut Game, candidate: &Candidate, met: &mut Met) -> io::Result<bool> {
        if matches!(game.kind, Kind::Stray | Kind::Gap) {
            return Ok(self.invert || !self.is_full(met));
        }
        if !candidate.passes || self.is_full(met) {
            return Ok(self.invert);
        }
        if let Some((policy, traces)) = self.place.unique.zip(candidate.traces.as_ref())
            && !met.duplicates.admit(policy, game, traces)?
        {
            game.is_duplicate = self.keep_duplicates;
            return Ok(self.keep_duplicates || self.invert);
        }
        let is_shown = self.place.window.shows(met.count);
        met.count += 1;
        let may_yet_be_dropped = self.place.unique.is_some_and(|policy| policy.waits);
        Ok(is_shown != self.invert || may_yet_be_dropped)
    }
}
