//! Which rows of a game are counted, and for what.

use super::grouping::{Buffers, Grouping, Per, Plan};
use super::saved::Tally;
use crate::chess::game::{Game, Verdict};
use crate::chess::rules::Color;
use crate::query::expression::{Context, Subject};
use crate::query::fields::Scope;
use crate::query::select::{Mark, Matches};

/// What a profile shows beside its groups, in this order. A change needs a new version of the saved format.
#[derive(Clone, Copy)]
pub(crate) enum Section {
    Openings,
    Form,
    Phases,
    Clocks,
}

impl Section {
    const ALL: [Self; 4] = [Self::Openings, Self::Form, Self::Phases, Self::Clocks];

    pub fn grouping(self) -> Grouping {
        let errors = "judged=sum(accuracy >= 0);errors=100 * (share(mistake) + share(blunder))";
        let (per, by, columns) = match self {
            Self::Openings => (Per::Player, "color;opening_family", ""),
            Self::Form => (Per::Player, "month", ""),
            Self::Phases => (Per::Move, "phase", errors),
            Self::Clocks => (Per::Move, "clock_band", errors),
        };
        let list = |items: &str| items.split_terminator(';').map(String::from).collect();
        let plan = Plan { by: list(by), columns: list(columns), per: Some(per), profile: None };
        Grouping::new(&plan).unwrap_or_else(|mistake| unreachable!("{mistake}"))
    }
}

pub(crate) struct Census {
    pub grouping: Grouping,
    pub include_invalid: bool,
    /// Whether anybody will see the totals. If not, only the games are counted beside the groups.
    pub has_totals: bool,
    sections: Vec<Grouping>,
}

impl Census {
    pub fn new(grouping: Grouping, include_invalid: bool) -> Self {
        let sections = Section::ALL.into_iter().filter(|_| grouping.is_profile()).map(Section::grouping).collect();
        Self { has_totals: !grouping.is_custom(), grouping, include_invalid, sections }
    }

    /// The query that has chosen the games also chooses among their sides or moves, where those are counted.
    pub fn matches(&self) -> Matches {
        match self.grouping.scope {
            Scope::Game => Matches::Nothing,
            Scope::Side => Matches::Sides,
            Scope::Move => Matches::Plies,
        }
    }

    pub fn groupings(&self) -> impl Iterator<Item = &Grouping> {
        [&self.grouping].into_iter().chain(&self.sections)
    }

    pub fn tally(&self) -> Tally {
        Tally::new(&self.grouping, self.include_invalid, self.sections.len())
    }

    /// Counts a game once in the totals, and in the groups for those of `sides` that the query holds for.
    pub fn add(&self, tally: &mut Tally, game: &Game, mark: &Mark, sides: &[Color], buffers: &mut Buffers) {
        if game.verdict != Verdict::Valid && !(self.include_invalid && game.verdict == Verdict::Invalid) {
            tally.totals.skipped += 1;
            return;
        }
        let context = &mut Context::new(game);
        let sides: arrayvec::ArrayVec<Color, 2> =
            sides.iter().copied().filter(|&side| mark.matches_side(side)).collect();
        if sides.is_empty() {
            return;
        }
        if self.has_totals {
            tally.totals.add(&context.at);
            tally.counter.add(&context.at);
        } else {
            tally.totals.count(game);
        }
        for &side in sides.iter().filter(|_| self.grouping.is_profile()) {
            tally.lessons.add(game, side, context.at.all_notes());
        }
        let all_groups = [&mut tally.groups].into_iter().chain(&mut tally.sections).zip(&mut tally.recent);
        for (grouping, groups) in self.groupings().zip(all_groups) {
            match grouping.scope {
                Scope::Game => grouping.add(groups, context, [Subject::Game].into_iter(), buffers),
                Scope::Side => grouping.add(groups, context, sides.iter().copied().map(Subject::Side), buffers),
                Scope::Move if mark.plies.is_none() && sides.is_full() => {
                    grouping.add(groups, context, (1..game.line.len() + 1).map(Subject::Move), buffers)
                }
                Scope::Move => {
                    let plies = mark.matching_plies(game);
                    let moves =
                        plies.moves().filter(|&ply| sides.is_full() || sides.contains(&game.turn_after(ply - 1)));
                    grouping.add(groups, context, moves.map(Subject::Move), buffers);
                }
            }
        }
    }
}
