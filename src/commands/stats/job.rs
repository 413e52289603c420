//! How `stats` counts each game.

use std::collections::BTreeMap;
use std::io;

use crate::analysis::stats::{Buffers, Census, Grouping, Groups, Merge, Tally};
use crate::chess::game::{Game, Needs};
use crate::chess::rules::Color;
use crate::query::classify::annotation::Annotation;
use crate::query::classify::{Name, tags};
use crate::query::expression::Expression;
use crate::query::fields::{Field, Scope};
use crate::query::select::{Mark, Marks};
use crate::run::pipeline::Job;

/// A worker hands its groups over once it has so many, which bounds the memory for those that several workers hold.
const MOST_OWN_GROUPS: usize = 1 << 16;

pub(crate) struct Stats {
    census: Census,
    subject: Option<Name>,
    /// If any are named, only their sides and moves count.
    players: Vec<Name>,
}

/// Totals stay with the workers until the end, since merging them would cost as much as counting a block.
#[derive(Default)]
pub(crate) struct Tallies {
    all: Option<Tally>,
    /// A profile's tallies, by the spelling of the name: who is meant shows only when all spellings are known.
    by_name: BTreeMap<String, Tally>,
    buffers: Buffers,
}

impl Job for Stats {
    type State = Tallies;
    type Part = Groups;

    fn needs(&self) -> Needs {
        let of_totals = if self.census.has_totals { Needs::MOVES } else { Needs::VERDICT };
        let of_rows = if self.census.grouping.scope == Scope::Move { Needs::MOVES } else { Needs::VERDICT };
        Needs::TAGS | of_totals | of_rows | self.expressions().map(Expression::needs).collect()
    }

    fn fields(&self) -> Vec<&Field> {
        self.expressions().flat_map(Expression::fields).collect()
    }

    /// A profile leaves out the charts that it has no figures for.
    fn annotations(&self) -> Vec<Annotation> {
        self.census.grouping.expressions().flat_map(Expression::fields).filter_map(Field::annotation).collect()
    }

    fn work(&self, tallies: &mut Tallies, games: &mut [Game], marks: Marks) -> io::Result<Groups> {
        let all = tallies.all.get_or_insert_with(|| self.census.tally());
        for (game, mark) in games.iter().zip(marks.iter()) {
            match &self.subject {
                None => {
                    self.census.add(all, game, mark, tags::sides_of(game.header(), &self.players), &mut tallies.buffers)
                }
                Some(subject) => self.add_to_profiles(game, mark, subject, &mut tallies.by_name, &mut tallies.buffers),
            }
        }
        Ok(if all.groups.len() > MOST_OWN_GROUPS { all.take_groups() } else { Groups::default() })
    }

    fn prints(_: &Groups) -> bool {
        false
    }
}

impl Stats {
    /// `players` are those of `--player`. A table of players also has their opponents.
    pub fn new(census: Census, players: Vec<Name>) -> Self {
        let players = if census.grouping.is_by_player { Vec::new() } else { players };
        Self { subject: census.grouping.plan.profile.as_deref().map(Name::new), census, players }
    }

    fn expressions(&self) -> impl Iterator<Item = &Expression> {
        self.census.groupings().flat_map(Grouping::expressions)
    }

    fn add_to_profiles(
        &self,
        game: &Game,
        mark: &Mark,
        subject: &Name,
        by_name: &mut BTreeMap<String, Tally>,
        buffers: &mut Buffers,
    ) {
        let name = |side| game.header().get(tags::player_key(side));
        for sides in Color::BOTH.chunk_by(|&white, &black| name(white) == name(black)) {
            if let Some(name) = name(sides[0]).filter(|name| subject.matches(name)) {
                let tally = by_name.entry(name.into()).or_insert_with(|| self.census.tally());
                self.census.add(tally, game, mark, sides, buffers);
            }
        }
    }

    /// Adds up the workers' tallies and the groups that they have handed over. Also gives the other players that a profile's name matched.
    pub fn finish(&self, workers: Vec<Tallies>, groups: Groups) -> (Tally, Vec<String>) {
        let mut total = self.census.tally();
        let mut by_name = BTreeMap::<String, Tally>::new();
        total.groups = groups;
        for worker in workers {
            total.absorb(worker.all.unwrap_or_default());
            for (name, tally) in worker.by_name {
                by_name.entry(name).or_default().absorb(tally);
            }
        }
        let mut spellings: Vec<(String, Tally)> = by_name.into_iter().collect();
        spellings.sort_by_key(|(_, tally)| std::cmp::Reverse(tally.totals.games));
        let names: Vec<&str> = spellings.iter().map(|(name, _)| name.as_str()).collect();
        let chosen = self.subject.as_ref().map(|subject| subject.choose(&names)).unwrap_or_default();
        let mut others = Vec::new();
        for ((name, tally), is_meant) in spellings.into_iter().zip(chosen) {
            if is_meant { total.absorb(tally) } else { others.push(name) }
        }
        (total, others)
    }
}
