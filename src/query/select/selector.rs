//! The one selector of every command. Each of its tests is evaluated once: before a game's replay if the tags decide it,
//! and else after.

use std::io;
use std::sync::{Mutex, PoisonError};

use super::criteria::played_by;
use super::duplicates::{Duplicates, Traces};
use super::{Criteria, Decisions, Mark, Matches, Policy, Window};
use crate::chess::game::{Game, Needs};
use crate::chess::rules::Color;
use crate::query::classify::Name;
use crate::query::classify::annotation::Annotation;
use crate::query::expression::{Context, Query};
use crate::query::fields::Field;

/// Changes a game that has passed the tests.
pub(crate) type Edit<'a> = dyn Fn(&mut Game, &mut Mark) + Sync + 'a;

#[derive(Default)]
pub(crate) struct Selector {
    /// The tests that the tags decide, and the others.
    early: Vec<Query>,
    late: Vec<Query>,
    /// What is left of the criteria's query after its early tests.
    query: Option<Query>,
    /// A test of tags that holds whatever else is asked or inverted.
    required: Option<Query>,
    needs: Needs,
    fields: Vec<Field>,
    players: Vec<Name>,
    unique: Option<Policy>,
    window: Window,
    invert: bool,
    pub matches: Matches,
    /// Duplicates are marked and passed on, not dropped.
    pub keep_duplicates: bool,
    met: Mutex<Met>,
}

/// The games so far, in input order.
#[derive(Default)]
struct Met {
    duplicates: Duplicates,
    /// The number of games that were selected or skipped.
    count: u64,
}

/// What is known of a game before its turn comes.
struct Candidate {
    passes: bool,
    traces: Option<Traces>,
    mark: Mark,
}

/// The games of a block that stay.
pub(crate) struct Selected<'g, 'a> {
    pub games: &'g mut [Game<'a>],
    pub marks: Vec<Mark>,
    /// No later game can be wanted.
    pub is_final: bool,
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

/// Keeps the games for which `mark_of` gives a mark.
fn keep_marked<'g, 'a>(
    games: &'g mut [Game<'a>],
    mut mark_of: impl FnMut(&mut Game) -> Option<Mark>,
) -> Selected<'g, 'a> {
    let (mut marks, mut kept) = (Vec::new(), 0);
    let games = keep(games, |game| {
        let Some(mark) = mark_of(game) else { return false };
        if !mark.is_blank() {
            marks.resize_with(kept, Mark::default);
            marks.push(mark);
        }
        kept += 1;
        true
    });
    Selected { games, marks, is_final: false }
}

impl Selector {
    pub fn new(criteria: &Criteria) -> Self {
        let mut selector = Self {
            players: criteria.players.clone(),
            unique: criteria.unique.map(Policy::new),
            window: criteria.window,
            invert: criteria.invert,
            ..Self::default()
        };
        for test in criteria.tests() {
            let late = selector.add(test);
            selector.late.extend(late);
        }
        selector.query = criteria.query.clone().and_then(|query| selector.add(query.about(&criteria.players)));
        selector
    }

    /// Takes a query's early tests, and gives what is left of it.
    fn add(&mut self, query: Query) -> Option<Query> {
        self.needs = self.needs | query.needs();
        self.fields.extend(query.fields().cloned());
        let (early, late) = query.split();
        self.early.extend(early);
        late
    }

    /// Has only the games of one person selected, even where the rest is inverted.
    pub fn require_player(&mut self, name: Name) {
        self.required = played_by(&[name], &Color::BOTH);
        self.needs = self.needs | Needs::TAGS;
    }

    pub fn needs(&self) -> Needs {
        self.unique.map_or(self.needs, |policy| self.needs | policy.needs())
    }

    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter()
    }

    /// The clocks or evaluations that it asks about.
    pub fn annotations(&self) -> impl Iterator<Item = Annotation> {
        self.fields().filter_map(Field::annotation)
    }

    /// The query whose matches a game's mark has. The games that are selected by inverting have none.
    pub fn matching(&self) -> Option<&Query> {
        self.query.as_ref().filter(|_| !self.invert)
    }

    /// Whether every game is selected.
    pub fn is_empty(&self) -> bool {
        let has_tests =
            !self.early.is_empty() || !self.late.is_empty() || self.query.is_some() || self.required.is_some();
        !has_tests && !self.is_ordered() && !self.invert
    }

    /// Whether a game's selection depends on the games before it.
    pub fn is_ordered(&self) -> bool {
        self.unique.is_some() || self.has_window()
    }

    /// The policy, for a command that does more with duplicates than leave them out. If it has the policy wait, it gets
    /// every game that may be selected, and must hold them back until it can ask [`Selector::take_decisions`].
    pub fn duplicates(&mut self) -> Option<&mut Policy> {
        self.unique.as_mut()
    }

    pub fn inverts(&self) -> bool {
        self.invert
    }

    pub fn has_window(&self) -> bool {
        self.window != Window::default()
    }

    /// The players whose games are asked for.
    pub fn players(&self) -> Vec<Name> {
        self.players.iter().filter(|_| !self.invert).cloned().collect()
    }

    pub fn take_decisions(&mut self) -> Decisions {
        std::mem::take(&mut self.met.get_mut().unwrap_or_else(PoisonError::into_inner).duplicates).decisions
    }

    /// Hands the window over, for a command that counts the games itself, in another order.
    pub fn take_window(&mut self) -> Window {
        std::mem::take(&mut self.window)
    }

    /// Whether [`Selector::screen`] can refuse any game.
    pub fn screens(&self) -> bool {
        let has_early_tests = !self.early.is_empty() || self.query.as_ref().is_some_and(Query::has_early_tests);
        self.required.is_some() || has_early_tests && !self.invert
    }

    /// Whether a game, of which only the tags, the result and the number are known, may be wanted.
    pub fn screen(&self, game: &Game) -> bool {
        let context = &mut Context::new(game);
        let may_match = |context: &mut Context| self.query.as_ref().is_none_or(|query| query.may_hold(context));
        self.required.as_ref().is_none_or(|test| test.holds(context))
            && (self.invert || self.passes_early(context) && may_match(context))
    }

    fn passes_early(&self, context: &mut Context) -> bool {
        self.early.iter().all(|test| test.holds(context))
    }

    /// The mark of a game that passes the tests which its screening has left open.
    fn test(&self, game: &Game) -> Option<Mark> {
        if !self.invert && self.late.is_empty() && self.query.is_none() {
            return Some(Mark::default());
        }
        let context = &mut Context::new(game);
        ((!self.invert || self.passes_early(context)) && self.late.iter().all(|test| test.holds(context)))
            .then_some(())?;
        let Some(query) = &self.query else { return Some(Mark::default()) };
        match if self.invert { Matches::Nothing } else { self.matches } {
            Matches::Nothing => query.holds(context).then(Mark::default),
            Matches::Sides => query.matching_sides(context).map(|sides| Mark { sides: Some(sides), ..Mark::default() }),
            Matches::Plies => query.matching_plies(context).map(|plies| Mark { plies: Some(plies), ..Mark::default() }),
        }
    }

    /// Narrows the games that have passed [`Selector::screen`], and has any `edit` change those that stay. `in_turn` must
    /// call its argument after the games before have had theirs.
    ///
    /// Tests see a game as it was read, and the search for duplicates sees it edited. Stray lines always pass.
    pub fn select<'g, 'a>(
        &self,
        games: &'g mut [Game<'a>],
        edit: Option<&Edit>,
        in_turn: impl FnOnce(&mut dyn FnMut()),
    ) -> io::Result<Selected<'g, 'a>> {
        if self.is_empty() && edit.is_none() {
            return Ok(Selected { games, marks: Vec::new(), is_final: false });
        }
        if !self.is_ordered() {
            return Ok(keep_marked(games, |game| {
                let Candidate { passes, mark, .. } = self.candidate(game, edit);
                (passes != self.invert || !game.is_chess()).then_some(mark)
            }));
        }
        let mut candidates: Vec<Candidate> = games.iter_mut().map(|game| self.candidate(game, edit)).collect();
        let (mut admitted, mut is_final) = (Ok(Vec::new()), false);
        in_turn(&mut || {
            let met = &mut *self.met.lock().unwrap_or_else(PoisonError::into_inner);
            admitted =
                games.iter().zip(&mut candidates).map(|(game, candidate)| self.admit(game, candidate, met)).collect();
            is_final = self.window.is_full(met.count) && !self.invert;
        });
        let mut marks =
            admitted?.into_iter().zip(candidates).map(|(is_admitted, it): (bool, _)| is_admitted.then_some(it.mark));
        Ok(Selected { is_final, ..keep_marked(games, |_| marks.next().flatten()) })
    }

    /// Tests a game, and edits it if it may be selected.
    #[inline]
    fn candidate(&self, game: &mut Game, edit: Option<&Edit>) -> Candidate {
        let tested = game.is_chess().then(|| self.test(game)).flatten();
        let passes = tested.is_some();
        let mut mark = tested.unwrap_or_default();
        let may_stay = if self.invert { game.is_chess() && (!passes || self.is_ordered()) } else { passes };
        if let Some(edit) = edit.filter(|_| may_stay) {
            edit(game, &mut mark);
        }
        Candidate { passes, traces: self.unique.filter(|_| passes).map(|policy| policy.traces(game)), mark }
    }

    fn admit(&self, game: &Game, candidate: &mut Candidate, met: &mut Met) -> io::Result<bool> {
        let is_full = self.window.is_full(met.count);
        if !game.is_chess() {
            return Ok(self.invert || !is_full);
        }
        if !candidate.passes || is_full {
            return Ok(self.invert);
        }
        if let Some((policy, traces)) = self.unique.zip(candidate.traces.as_ref()) {
            let (is_kept, serial) = met.duplicates.admit(policy, game, traces)?;
            candidate.mark.serial = serial;
            if !is_kept {
                candidate.mark.is_duplicate = self.keep_duplicates;
                return Ok(self.keep_duplicates || self.invert);
            }
        }
        let is_shown = self.window.shows(met.count);
        met.count += 1;
        let may_yet_be_dropped = self.unique.is_some_and(|policy| policy.waits);
        Ok(is_shown != self.invert || may_yet_be_dropped)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

    use super::*;
    use crate::chess::replay::game;

    #[test]
    fn each_test_is_evaluated_once_and_the_matches_are_handed_on() {
        for invert in [false, true] {
            let calls = Arc::new(AtomicU32::new(0));
            let counted = |needs| {
                let calls = Arc::clone(&calls);
                Query::of_game(needs, move |_| calls.fetch_add(1, Relaxed) < u32::MAX)
            };
            let query = counted(Needs::TAGS).and(counted(Needs::MOVES)).and("capture".parse().unwrap());
            let mut selector = Selector::new(&Criteria { query: Some(query), invert, ..Criteria::default() });
            selector.matches = Matches::Plies;
            let mut games = [game("1. e4 e5 *"), game("1. e4 d5 2. exd5 *")];
            assert!(games.iter().all(|game| selector.screen(game)));
            let Selected { games, marks, .. } = selector.select(&mut games, None, |_| ()).unwrap();
            let plies: Vec<usize> = marks.iter().flat_map(|mark| mark.plies.as_ref().unwrap().iter()).collect();
            assert_eq!((games.len(), games[0].plies, plies), if invert { (1, 2, vec![]) } else { (1, 3, vec![3]) });
            assert_eq!(calls.load(Relaxed), 4);
        }
    }

    #[test]
    fn a_feature_is_any_boolean_field() {
        let has = |wanted: &str, text: &str| {
            let features = Field::features().filter(|(name, _)| name == wanted).map(|(_, field)| field).collect();
            let selector = Selector::new(&Criteria { features, ..Criteria::default() });
            selector.screen(&game(text)) && selector.test(&game(text)).is_some()
        };
        let knight = "[FEN \"8/P7/8/8/8/8/7p/K1k5 w - - 0 1\"]\n1. a8=N *";
        for name in ["underpromotion", "promotion", "fen"] {
            assert!(has(name, knight) && !has(name, "1. e4 *"), "{name}");
        }
        assert!(has("null-move", "1. e4 -- *") && has("check", "1. e4 f5 2. Qh5+ g6 *") && !has("check", "1. e4 *"));
    }
}
