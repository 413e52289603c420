//! A test of a game and its positions. `--where` takes one as text, and every other selector is made into one.

use std::str::FromStr;
use std::sync::Arc;

use super::check::Checker;
use super::context::Context;
use super::grammar::compile;
use super::plies::Plies;
use super::text::{Comparison, Test};
use super::tree::{GameTest, Number, Predicate, Uses};
use crate::chess::game::{Game, Needs};
use crate::chess::rules::Color;
use crate::query::classify::{Name, tags};
use crate::query::fields::{Field, Scope};

#[derive(Clone, Debug)]
pub(crate) struct Query {
    pub(super) predicate: Predicate,
    pub(super) uses: Uses,
    /// If any are named, only their sides are tried as us.
    players: Vec<Name>,
}

impl FromStr for Query {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut checker = Checker::new(Scope::Move);
        let predicate = compile(text, |syntax| checker.predicate(syntax))?;
        Ok(Self::new(predicate, checker.uses))
    }
}

impl Query {
    pub(super) fn new(predicate: Predicate, uses: Uses) -> Self {
        Self { predicate, uses, players: Vec::new() }
    }

    /// The same query, in which "us" and a side's fields stand for one of these players.
    pub fn about(self, players: &[Name]) -> Self {
        Self { players: players.into(), ..self }
    }

    fn settled(predicate: Predicate, uses: Uses) -> Self {
        Self::new(uses.settle(predicate), uses)
    }

    /// Holds where a field's text passes a test.
    pub fn of_text(field: Field, test: Test) -> Self {
        let uses = Uses::of(&field);
        Self::settled(Predicate::Text(field.into(), test), uses)
    }

    /// Holds where a field is known, and compares so with a number.
    pub fn of_number(field: Field, comparison: Comparison, number: f64) -> Self {
        let uses = Uses::of(&field);
        Self::settled(Predicate::Compare(comparison, Number::Field(field.into()), Number::Constant(number)), uses)
    }

    /// Holds where a Boolean field is true.
    pub fn of_boolean(field: Field) -> Self {
        let uses = Uses::of(&field);
        Self::settled(Predicate::Field(field.into()), uses)
    }

    /// Holds for a game that passes a test, which looks at no more of it than `needs` says.
    pub fn of_game(needs: Needs, test: impl Fn(&Game) -> bool + Send + Sync + 'static) -> Self {
        Self::settled(Predicate::Game(GameTest(Arc::new(test))), Uses { needs, ..Uses::NOTHING })
    }

    pub fn negated(self) -> Self {
        Self::settled(Predicate::Not(self.predicate.into()), self.uses)
    }

    /// Both, at the same position and for the same side.
    pub fn and(mut self, other: Self) -> Self {
        self.uses.add(other.uses);
        Self { predicate: Predicate::And(self.predicate.into(), other.predicate.into()), ..self }
    }

    pub fn or(mut self, other: Self) -> Self {
        self.uses.add(other.uses);
        Self::settled(Predicate::Or(self.predicate.into(), other.predicate.into()), self.uses)
    }

    /// Parts it into the tests that the tags decide, and what is left for after the replay.
    pub fn split(self) -> (Vec<Self>, Option<Self>) {
        let mut early = Vec::new();
        let late = take_early_tests(self.predicate, &mut early).map(|predicate| Self { predicate, ..self });
        (early.into_iter().map(|predicate| Self::new(predicate, Uses::NOTHING)).collect(), late)
    }

    pub fn needs(&self) -> Needs {
        self.uses.needs
    }

    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.uses.fields.iter()
    }

    /// The sides that are tried as us.
    fn sides(&self, game: &Game) -> &'static [Color] {
        if self.uses.is_relative { tags::sides_of(game.header(), &self.players) } else { &[Color::White] }
    }

    /// Whether some of its tests of tags depend on who "we" are, so that [`Query::may_hold`] can rule games out.
    pub fn has_early_tests(&self) -> bool {
        has_early_tests(&self.predicate)
    }

    /// Whether a game of which only the tags are known may match.
    pub fn may_hold(&self, context: &mut Context) -> bool {
        self.sides(context.game).iter().any(|&us| {
            context.us = us;
            passes_early_tests(&self.predicate, context)
        })
    }

    /// The sides of which one must pass for a game to match.
    fn deciding_sides(&self, game: &Game) -> &'static [Color] {
        if self.uses.scope == Scope::Side { tags::sides_of(game.header(), &self.players) } else { self.sides(game) }
    }

    /// Whether it holds anywhere in the game, for either side.
    pub fn holds(&self, context: &mut Context) -> bool {
        self.deciding_sides(context.game).iter().any(|&side| self.holds_for(context, side))
    }

    /// Whether the query holds with White as us, and with Black. `None` if the game does not match.
    pub fn matching_sides(&self, context: &mut Context) -> Option<[bool; 2]> {
        if !self.uses.is_relative && self.uses.scope != Scope::Side {
            return self.holds(context).then_some([true; 2]);
        }
        let sides = Color::BOTH.map(|side| self.holds_for(context, side));
        self.deciding_sides(context.game).iter().any(|&side| sides[side as usize]).then_some(sides)
    }

    /// The plies at which the query holds. `None` if the game does not match.
    pub fn matching_plies(&self, context: &mut Context) -> Option<Plies> {
        match self.uses.scope {
            Scope::Move => Some(self.plies(context)).filter(|plies| !plies.is_empty()),
            Scope::Game | Scope::Side => self.holds(context).then(|| self.plies(context)),
        }
    }

    /// Whether it holds anywhere with one side as us. In a query that looks at no move, `elo` is that side's too.
    pub fn holds_for(&self, context: &mut Context, side: Color) -> bool {
        context.us = if self.uses.is_relative { side } else { Color::White };
        context.player = (self.uses.scope < Scope::Move).then_some(side);
        match self.uses.scope {
            Scope::Game | Scope::Side => context.holds(&self.predicate, 0),
            Scope::Move => !context.plies(&self.predicate, &context.all_plies()).is_empty(),
        }
    }

    /// Where it holds, for either side.
    pub fn plies(&self, context: &mut Context) -> Plies {
        let all = context.all_plies();
        context.player = None;
        self.sides(context.game).iter().fold(all.emptied(), |found, &us| {
            context.us = us;
            found.or(&context.plies(&self.predicate, &all.except(&found)))
        })
    }
}

/// Takes out the tests of tags that the whole depends on and that are the same for both sides, and gives what is left.
fn take_early_tests(predicate: Predicate, early: &mut Vec<Predicate>) -> Option<Predicate> {
    match predicate {
        Predicate::PerGame { predicate, is_early: true, is_relative: false } => {
            early.push(*predicate);
            None
        }
        Predicate::PerGame { predicate, is_early: false, is_relative } => Some(Predicate::PerGame {
            predicate: take_early_tests(*predicate, early)?.into(),
            is_early: false,
            is_relative,
        }),
        Predicate::And(first, second) => match (take_early_tests(*first, early), take_early_tests(*second, early)) {
            (Some(first), Some(second)) => Some(Predicate::And(first.into(), second.into())),
            (first, second) => first.or(second),
        },
        other => Some(other),
    }
}

fn has_early_tests(predicate: &Predicate) -> bool {
    match predicate {
        Predicate::PerGame { is_early: true, .. } => true,
        Predicate::PerGame { predicate, .. } | Predicate::For(predicate, _) => has_early_tests(predicate),
        Predicate::And(first, second) | Predicate::Within(first, _, second) => {
            has_early_tests(first) || has_early_tests(second)
        }
        _ => false,
    }
}

/// Tries the tests of tags that the whole depends on.
fn passes_early_tests(predicate: &Predicate, context: &mut Context) -> bool {
    match predicate {
        Predicate::PerGame { predicate, is_early: true, .. } => context.holds(predicate, 0),
        Predicate::PerGame { predicate, .. } | Predicate::For(predicate, _) => passes_early_tests(predicate, context),
        Predicate::And(first, second) | Predicate::Within(first, _, second) => {
            passes_early_tests(first, context) && passes_early_tests(second, context)
        }
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::{Context, Query};
    use crate::chess::replay::game;

    const GAME: &str = "[White \"Tal, M\"][WhiteElo \"2700\"][BlackElo \"2400\"][Date \"1960.03.09\"][Round \"1.10\"]\n\
        1. e4 e5 2. Bc4 {[%clk 0:00:09]} Nc6 3. Qh5 Nf6?? 4. Qxf7# 1-0";

    fn plies(query: &str) -> Vec<usize> {
        query.parse::<Query>().unwrap().plies(&mut Context::new(&game(GAME))).iter().collect()
    }

    #[test]
    fn a_word_is_a_field_or_pieces_by_its_place() {
        assert_eq!(plies("white = \"tal, m\" and white queen on f7"), [7]);
        assert_eq!(plies("piece = \"knight\" and count(piece) = 32 and material(white) = 39"), [4, 6]);
    }

    #[test]
    fn a_side_has_its_own_fields_and_a_mirrored_board() {
        assert_eq!(plies("we play e4"), [1, 2]);
        assert_eq!(plies("we play e4 and our_elo - their_elo > 200 and our_score = 1"), [1]);
        assert_eq!(plies("elo < 2500 and ply < 4"), [2]);
        assert_eq!(plies("white_clock = 9"), [3, 4]);
    }

    #[test]
    fn a_named_player_is_us() {
        let holds = |query: &str| {
            let query = query.parse::<Query>().unwrap().about(&[super::Name::new("Tal")]);
            query.holds(&mut Context::new(&game(GAME)))
        };
        assert_eq!(["we play Qh5", "they play Qh5", "elo > 2600", "elo < 2600"].map(holds), [true, false, true, false]);
    }

    #[test]
    fn a_comparison_with_an_unknown_value_is_false() {
        assert_eq!(plies("clock != 1 or Event != \"x\" or Event !~ \"x\" or 1 / 0 > 1"), [3]);
        assert_eq!(plies("nags ~ \"\\$4\" and Round > 1.9 and date < 1961 and 2500 < WhiteElo"), [6]);
    }

    #[test]
    fn tags_rule_a_game_out_before_its_replay() {
        let may_hold = |query: &str| query.parse::<Query>().unwrap().may_hold(&mut Context::new(&game(GAME)));
        assert!(!may_hold("check then our_elo > 2800 and capture"));
        assert!(may_hold("our_elo > 2600 and plies > 99") && may_hold("check or our_elo > 2800"));
    }

    #[test]
    fn a_mistake_is_marked_and_gets_the_nearest_word() {
        let error = |query: &str| query.parse::<Query>().unwrap_err();
        assert!(error("white knigt on f5").ends_with("the nearest is `knight`\n\n  white knigt on f5\n        ^^^^^"));
        for (query, advice) in [
            ("our_ello > 1", "`our_elo`"),
            ("piece = knight", "double quotes"),
            ("queens > 2", "count(queens)"),
            ("Nf3", "we play Nf3"),
            ("(check", "`)`"),
        ] {
            assert!(error(query).contains(advice), "{}", error(query));
        }
        assert!(error(&"(".repeat(10_000)).contains("2000 bytes") && error(&"(".repeat(99)).contains("32 deep"));
    }

    #[test]
    fn tests_of_tags_that_the_whole_depends_on_are_split_off() {
        let parts = |query: &str| {
            let (early, late) = query.parse::<Query>().unwrap().split();
            (early.len(), late.is_some())
        };
        assert_eq!(parts("white_elo > 2000 and year < 1990"), (1, false));
        assert_eq!(parts("white_elo > 2000 and we play e4 and (plies > 9 and year < 1990)"), (2, true));
        assert_eq!([parts("white_elo > 2000 or check"), parts("our_elo > 2000")], [(0, true); 2]);
    }
}
