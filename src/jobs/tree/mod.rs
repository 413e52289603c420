//! `tree`: the moves of the games that reach a position.

pub(crate) mod page;
pub(crate) mod rows;
pub(crate) mod screen;

use std::io;

use super::copy::within_limits;
use crate::classify::{Name, tags};
use crate::game::{Game, Layout, Needs, Verdict};
use crate::pgn::Key;
use crate::pipeline::Job;
use crate::rules::Color;
use crate::tree::{self, Outline, Played, Reach, Visit};

/// The best-rated games that are named.
const BEST: usize = 5;

pub(crate) struct Gather {
    pub reach: Reach,
    /// Whose scores count, in place of the mover's.
    pub players: Vec<Name>,
}

/// A game at the root.
pub(crate) struct Example {
    /// The sum of the players'.
    rating: u32,
    cells: [String; 6],
}

#[derive(Default)]
pub(crate) struct Totals {
    /// The games that reach the root, and those of them that have an error.
    pub games: u64,
    pub invalid: u64,
    pub best: Vec<Example>,
}

impl Totals {
    /// Adds those of later games.
    pub fn absorb(&mut self, later: Self) {
        self.games += later.games;
        self.invalid += later.invalid;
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
    type Part = (Vec<Played>, Totals);

    fn needs(&self) -> Needs {
        Needs::TAGS | Needs::MOVES
    }

    fn work(&self, (): &mut (), games: &mut [Game]) -> io::Result<Self::Part> {
        let (mut moves, mut totals, mut met) = (Vec::new(), Totals::default(), Vec::new());
        for game in games {
            let (header, arrival, mut known) = (game.header(), self.reach.arrival(game), None);
            let ratings = || Color::BOTH.map(|color| tags::rating(header, color));
            self.reach.each_move(game, arrival, &mut met, |position, mover, ply| {
                let (visit, side) = *known.get_or_insert_with(|| {
                    let side = Color::BOTH
                        .into_iter()
                        .find(|&color| self.players.iter().any(|name| tags::plays(header, color, name)));
                    (Visit::new(game.result, ratings(), header.date().map_or(0, |date| date.year)), side)
                });
                moves.push(Played::new(position, ply, visit.seen_by(side.unwrap_or(mover))));
            });
            let Some((plies, _)) = arrival else { continue };
            totals.games += 1;
            totals.invalid += u64::from(game.verdict == Verdict::Invalid);
            let rating = ratings().into_iter().flatten().sum();
            if totals.place(rating) < BEST {
                totals.add(Example { rating, cells: example(game, plies) });
            }
        }
        Ok((moves, totals))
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

/// The tree as PGN, after the moves of a game that ends at its root.
pub(crate) fn pgn(outline: &Outline, mut game: Game, title: &str) -> io::Result<String> {
    let mut text = String::new();
    tree::graft(outline, &mut game);
    game.set_tag(Key::Event.name(), title);
    game.standardise();
    game.write_pgn(Some(Layout::STANDARD), &mut text);
    within_limits(&game, &text).map_err(|_| {
        io::Error::other("the tree is over the limits of one game; give a lesser --depth or more --min-games")
    })?;
    Ok(text)
}
