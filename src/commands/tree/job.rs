//! The moves that each game adds to a tree.

use std::io;

use foldhash::HashSet;

use super::rows;
use crate::analysis::tree::{Played, Reach, TableBuilder, Visit};
use crate::chess::game::{Game, Kind, Needs, Verdict};
use crate::chess::pgn::Outcome;
use crate::chess::replay::{self, Options};
use crate::chess::rules::Color;
use crate::query::classify::{Name, tags};
use crate::query::select::Marks;
use crate::run::pipeline::Job;

/// The best-rated games that are named.
const BEST: usize = 5;

pub(crate) struct Gather {
    pub reach: Reach,
    /// Whose scores count, in place of the mover's.
    pub players: Vec<Name>,
    pub variations: Variations,
    pub table: TableBuilder,
}

/// The games whose variations count.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Variations {
    Never,
    /// Variations count in games without a result. Those are mostly repertoires and studies, where variations are as
    /// good as the main line.
    WithoutResult,
    Always,
}

impl Gather {
    fn follows_variations(&self, game: &Game) -> bool {
        let is_wanted = match self.variations {
            Variations::Never => false,
            Variations::WithoutResult => game.result == Outcome::Unknown,
            Variations::Always => true,
        };
        is_wanted && game.kind == Kind::Game && game.original().contains('(')
    }

    /// Adds the moves that only a game's variations make, and says whether they reach the root. Those of its main line
    /// stand from `first` on. Nobody played a variation, so it has no result and no ratings.
    fn add_variations(&self, game: &Game, moves: &mut Vec<Played>, first: usize) -> bool {
        // Few games come here, so the others are spared their trees.
        let whole = replay::read(game.original(), &Options::that_read(game));
        let visit = Visit::new(Outcome::Unknown, [None; 2], game.header().date().map_or(0, |date| date.year));
        let mut counted: HashSet<_> = moves[first..].iter().map(|played| played.identity()).collect();
        self.reach.each_move_of_variations(&whole, |position, ply| {
            let played = Played::new(position, ply, visit);
            if counted.insert(played.identity()) {
                moves.push(played);
            }
        })
    }
}

/// A game at the root.
pub(crate) struct Example {
    /// The sum of the players'.
    pub rating: u32,
    pub cells: [String; 6],
}

#[derive(Default)]
pub(crate) struct Totals {
    /// The games that reach the root, and those of them that have an error.
    pub games: u64,
    pub invalid: u64,
    /// The games of other variants than the root's.
    pub foreign: u64,
    pub best: Vec<Example>,
}

impl Totals {
    /// Adds those of later games.
    pub fn absorb(&mut self, later: Self) {
        self.games += later.games;
        self.invalid += later.invalid;
        self.foreign += later.foreign;
        later.best.into_iter().for_each(|example| self.add(example));
    }

    fn place(&self, rating: u32) -> usize {
        self.best.partition_point(|known| known.rating >= rating)
    }

    fn add(&mut self, example: Example) {
        self.best.insert(self.place(example.rating), example);
        self.best.truncate(BEST);
    }
}

impl Job for Gather {
    type State = ();
    type Part = Totals;

    fn needs(&self) -> Needs {
        Needs::TAGS | Needs::MOVES
    }

    fn work(&self, (): &mut (), games: &mut [Game], _: Marks) -> io::Result<Self::Part> {
        let (mut moves, mut totals, mut met) = (Vec::new(), Totals::default(), Vec::new());
        for game in games {
            if game.variant() != self.reach.variant() {
                totals.foreign += 1;
                continue;
            }
            let (header, arrival, mut known) = (game.header(), self.reach.arrival(game), None);
            let ratings = || Color::BOTH.map(|color| tags::rating(header, color));
            let first = moves.len();
            self.reach.each_move(game, arrival, &mut met, |position, mover, ply| {
                let (visit, side) = *known.get_or_insert_with(|| {
                    let side = tags::side_of(header, &self.players);
                    (Visit::new(game.result, ratings(), header.date().map_or(0, |date| date.year)), side)
                });
                moves.push(Played::new(position, ply, visit.seen_by(side.unwrap_or(mover))));
            });
            let arrives_in_variation = self.follows_variations(game) && self.add_variations(game, &mut moves, first);
            totals.games += u64::from(arrival.is_some() || arrives_in_variation);
            let Some((plies, _)) = arrival else { continue };
            totals.invalid += u64::from(game.verdict == Verdict::Invalid);
            let rating = ratings().into_iter().flatten().sum();
            if totals.place(rating) < BEST {
                totals.add(Example { rating, cells: example(game, plies) });
            }
        }
        self.table.add(&moves)?;
        Ok(totals)
    }

    fn prints(_: &Self::Part) -> bool {
        false
    }
}

fn example(game: &Game, plies: usize) -> [String; 6] {
    let header = game.header();
    let player = |color| {
        let rating = tags::rating(header, color).map(|rating| format!(" ({rating})"));
        format!("{}{}", header.known(tags::player_key(color)).unwrap_or("?".into()), rating.unwrap_or_default())
    };
    [
        game.line.get(plies).map(|&ply| rows::san(ply)).unwrap_or_default(),
        player(Color::White),
        player(Color::Black),
        game.result.text().into(),
        header.date().map(|date| date.year.to_string()).unwrap_or_default(),
        format!("{}, game {}", game.origin.name, game.place.game),
    ]
}
